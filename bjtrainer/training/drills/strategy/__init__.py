"""Drills on basic strategy."""
