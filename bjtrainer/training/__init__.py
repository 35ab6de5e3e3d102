"""A sitting at the table: its questions, their grades and the review figures."""
