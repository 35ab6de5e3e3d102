"""The public door to the shuffles."""

import numpy as np
from numpy.typing import NDArray

from bjtrainer.errors import one_of, whole_number
from bjtrainer.shuffling.catalogue import dealers, procedures
from bjtrainer.shuffling.moves import shuffling_moves
from bjtrainer.shuffling.run import MOST_CARDS, orders_after
from bjtrainer.shuffling.steps import MOST_RIFFLES

MOST_POSITIONS = 500_000_000  # Trials times cards: a gigabyte.
LARGEST_SEED = 2**128 - 1


def shuffle_orders(
    procedure: str, *, dealer: str, riffles: int, cards: int, trials: int, seed: int
) -> NDArray[np.int16]:
    """Shuffle a pack ``trials`` times, with no plug and no player's cut.

    Each row gives, for each new position, top first, the card's position before.
    """
    house = procedures()[one_of("procedure", procedure, procedures())]
    hands = dealers()[one_of("dealer", dealer, dealers())]
    riffles = whole_number("riffles", riffles, 0, MOST_RIFFLES)
    cards = whole_number("cards", cards, 2, MOST_CARDS)
    trials = whole_number(f"trials of {cards:,} cards", trials, 1, MOST_POSITIONS // cards)
    rng = np.random.default_rng(whole_number("seed", seed, 0, LARGEST_SEED))
    return orders_after(shuffling_moves(house, riffles, cards), hands, 0, cards, trials, rng)
