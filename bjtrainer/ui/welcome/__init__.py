"""What a first launch asks and says."""
