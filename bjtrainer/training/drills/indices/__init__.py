"""Drills on index plays."""
