"""The odds of a stretch of the stack: for the window that marks an ace, and for the cut."""

import numpy as np
from numpy.typing import NDArray

from bjtrainer.game.cards import DECK

Chances = NDArray[np.float64]


def window_width(cards: int) -> int:
    """One deck, or a quarter of a hand-held pack."""
    return min(DECK, cards // 4)


def window_odds(chances: Chances, width: int) -> Chances:
    """The odds of the window that starts at each place."""
    return np.convolve(chances, np.ones(width), mode="valid")


def cut_odds(chances: Chances, legal: range, reach: int) -> Chances:
    """For each legal cut, the odds that the ace is within ``reach`` cards of the burn card."""
    round_the_end = np.concatenate([chances, chances])
    return window_odds(round_the_end, reach)[legal.start + 1 : legal.stop + 1]


def cut_reach(chances: Chances, legal: range) -> int:
    """The fewest windows from the top that some legal cut gives the ace even odds to be in.

    A zone at either end of the stack cannot be cut to the very top, only towards it.
    """
    width = window_width(len(chances))
    reaches = range(width, len(chances), width)
    return next((n for n in reaches if cut_odds(chances, legal, n).max() >= 0.5), reaches[-1])
