"""Kelly bets and ramps."""
