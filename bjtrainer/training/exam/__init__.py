"""The exam: whole shoes without help, and the report on them."""
