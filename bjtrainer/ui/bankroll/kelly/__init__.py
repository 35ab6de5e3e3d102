"""The Kelly tab."""
