"""Charts, counting and indices."""
