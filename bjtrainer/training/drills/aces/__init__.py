"""Drills of ace location."""
