"""The Ramp tab: a bet for each count, priced as it is typed."""
