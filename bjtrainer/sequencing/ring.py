"""Sums round the ring of a shuffled stack, by bands of gaps."""

from functools import cache

import numpy as np

from bjtrainer.sequencing.kernels import Chances, Indices, sum_across_gaps

# Where each band of gaps starts. The last holds broken sequences, and keys that follow their ace.
BAND_STARTS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 24, 33, 65)
BANDS = len(BAND_STARTS)

LATER, EARLIER = 1, -1


@cache
def bands_of_gaps(cards: int) -> Indices:
    """The band of each gap. Three quarters of the way round the ring counts as behind."""
    gaps = np.arange(cards)
    bands = np.searchsorted(BAND_STARTS[1:], gaps, side="right")
    return np.where(gaps > cards * 3 // 4, BANDS - 1, bands)


def across_gaps(weights: Chances, gap_weights: Chances, direction: int) -> Chances:
    """For each band and position, the weights that lie a gap away, each times its gap's weight.

    ``weights`` is by position, or by band and position.
    """
    cards = len(gap_weights)
    rings = np.concatenate((weights, weights), axis=-1).reshape(-1, 2 * cards)
    sums = np.zeros((BANDS, cards))
    sum_across_gaps(rings, gap_weights, bands_of_gaps(cards), direction, sums)
    return sums


def gaps_between(upper: Chances, lower: Chances) -> Chances:
    """For each gap, the sum over positions of ``upper`` there times ``lower`` that gap later."""
    return np.correlate(np.concatenate((lower, lower[:-1])), upper)
