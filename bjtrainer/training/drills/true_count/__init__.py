"""Drills of the true count, or of the key counts that an unbalanced system has instead."""
