"""The Shuffles screen."""
