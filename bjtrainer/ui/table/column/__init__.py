"""The right column: feedback, ace keys and the bankroll."""
