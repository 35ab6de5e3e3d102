"""Stepping through a shuffle."""
