"""The tab that compares, edits and chooses counting systems."""
