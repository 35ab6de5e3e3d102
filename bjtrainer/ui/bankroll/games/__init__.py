"""The Games tab: saved games, side by side."""
