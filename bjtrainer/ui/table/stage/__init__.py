"""The page for the shuffle, the cut and the ace’s whereabouts."""
