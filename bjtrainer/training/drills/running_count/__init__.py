"""Drills of the running count."""
