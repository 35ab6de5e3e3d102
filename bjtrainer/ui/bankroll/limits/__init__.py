"""The Limits tab."""
