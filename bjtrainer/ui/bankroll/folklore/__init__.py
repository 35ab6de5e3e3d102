"""The Sayings tab."""
