"""The tab that sets skill against guessing."""
