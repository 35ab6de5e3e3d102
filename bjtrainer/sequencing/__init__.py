"""Key cards and ace odds."""
