"""The lessons on following an ace."""
