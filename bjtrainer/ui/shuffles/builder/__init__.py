"""Writing a casino’s procedure."""
