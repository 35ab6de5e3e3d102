"""Get the key-card player's kernels ready before anyone waits for them."""

from numpy.random import SeedSequence

from bjtrainer.dealing.table import blank_chart
from bjtrainer.tracking.game import Game
from bjtrainer.tracking.setup import TrackingSetup


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    Game(TrackingSetup(), blank_chart()).survey(SeedSequence(0), shoes=1)
