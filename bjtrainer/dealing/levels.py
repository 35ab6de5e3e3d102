"""What each reading of the running count and the cards unseen comes to, for the kernels to look up.

A count's level is the floor plus the ceiling of twice the count. No rounding and no index tells
apart two counts of one level.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from bjtrainer.dealing.layout import HALF_POINT, READINGS, RUNNING_ZERO

LEVELS = range(-512, 513)  # Those further out are taken as the ends.


def by_reading(
    by_level: NDArray[np.uint8], divisors: Sequence[Fraction], bonuses: Sequence[Fraction] = ()
) -> NDArray[np.uint8]:
    """An entry of ``by_level`` for each reading. The count is (running + bonus) ÷ divisor.

    ``divisors`` and ``bonuses`` are by the cards unseen.
    """
    halves = np.arange(-RUNNING_ZERO, RUNNING_ZERO)
    entries = np.zeros(READINGS, np.uint8)
    rows = entries[: len(halves) * HALF_POINT].reshape(-1, HALF_POINT)
    for unseen, divisor in enumerate(divisors):
        bonus = 2 * bonuses[unseen] if bonuses else Fraction(0)
        # Whole numbers keep a count that falls exactly on a boundary from landing a hair under it.
        above = (halves * bonus.denominator + bonus.numerator) * divisor.denominator
        below = bonus.denominator * divisor.numerator
        levels = above // below - -above // below
        rows[:, unseen] = by_level.take(levels - LEVELS.start, mode="clip")
    return entries
