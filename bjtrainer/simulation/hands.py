"""Single rounds in their order of play, for following a bankroll through them."""

from itertools import count

import numpy as np

from bjtrainer.errors import whole_number
from bjtrainer.simulation.game import game_of
from bjtrainer.simulation.kernel import Log
from bjtrainer.simulation.setup import SimulationSetup

MOST_RESULTS = 50_000_000  # Rounds times played boxes: half a gigabyte.


def sample_rounds(setup: SimulationSetup, rounds: int, seed: int) -> Log:
    """The betting count before each round, and its result per unit bet, a column a played box.

    They are the very rounds that ``simulate`` tallies for this seed.
    """
    boxes = len(setup.played)
    rounds = whole_number("The number of rounds to keep", rounds, 1, MOST_RESULTS // boxes)
    counts, results = np.empty(rounds, np.int16), np.empty((rounds, boxes))
    game, numbers, done = game_of(setup), count(), 0
    while done < rounds:
        rest = Log(counts[done:], results[done:])
        done += game.play_slice(seed, next(numbers), rounds - done, rest).rounds
    return Log(counts, results)
