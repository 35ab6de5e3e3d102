"""Get the kernels of the ace odds ready before anyone waits for them."""

from bjtrainer.sequencing.keys import NotedAce
from bjtrainer.sequencing.odds import AceOdds
from bjtrainer.shuffling.shuffle import Shuffle


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    AceOdds(Shuffle(), decks=1).whereabouts(NotedAce("As", ("Ks",), depth=13), discards=26)
