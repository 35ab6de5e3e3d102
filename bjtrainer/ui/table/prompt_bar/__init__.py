"""The bar along the bottom of the felt, where the user answers."""
