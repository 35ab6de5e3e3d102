"""Short drills: a frame that they share, and a folder of small files for each stage."""
