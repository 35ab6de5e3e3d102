"""Getting the exact engine ready before it is needed."""

from bjtrainer.exact.api import action_values, dealer_odds
from bjtrainer.game.rules import Rules


def warm_up() -> None:
    """Compile every kernel of the engine, or load it from the cache."""
    action_values(Rules(), "88", "T")
    dealer_odds(Rules(), "T")
