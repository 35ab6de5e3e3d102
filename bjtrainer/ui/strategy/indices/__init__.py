"""The tab that ranks, edits and chooses indices."""
