"""Drills on the game itself."""
