"""The Trip tab."""
