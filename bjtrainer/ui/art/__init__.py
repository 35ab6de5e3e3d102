"""Cards and chips, drawn from the vector art in ``resources/art``."""
