"""Drills on betting."""
