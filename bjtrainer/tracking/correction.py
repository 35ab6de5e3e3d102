"""A curve from the quick odds to how often the aces really came."""

import numpy as np

from bjtrainer.sequencing.kernels import Chances
from bjtrainer.tracking.kernel import Log
from bjtrainer.tracking.setup import BOXES

# The curve is straight between these. They are closest where most odds fall.
KNOTS = np.array([0, 0.03, 0.05, 0.07, 0.09, 0.12, 0.16, 0.22, 0.3, 0.42, 0.6, 0.8, 1])
# The boxes' first cards have one curve, and the cards after them another.
GROUPS = (slice(BOXES), slice(BOXES, None))
_STEPS = 200
# As if this many cards at each knot had borne the odds out, which steadies a knot that has few.
_TRUST = 30


def outcomes(log: Log) -> Chances:
    """By group and by small step of the odds: the cards, the sum of their odds, and the aces."""
    return np.array([sums_by_odds(log.chances[:, at], log.aces[:, at], _STEPS) for at in GROUPS])


def sums_by_odds(chances: Chances, aces: np.ndarray, steps: int) -> Chances:
    step = np.minimum(chances * steps, steps - 1).astype(np.int64).ravel()
    return np.array([np.bincount(step, by, steps) for by in (None, chances.ravel(), aces.ravel())])


def fitted_curve(sums: Chances) -> Chances:
    """The heights at the ``KNOTS``, by least squares."""
    cards, expected, aces = sums
    odds = expected / np.maximum(cards, 1)
    pulls = np.array([np.interp(odds, KNOTS, one_knot) for one_knot in np.eye(len(KNOTS))])
    normal = (pulls * cards) @ pulls.T + _TRUST * np.eye(len(KNOTS))
    heights: Chances = KNOTS + np.linalg.solve(normal, pulls @ (aces - expected))
    return heights.clip(0, 1)


def corrected(chances: Chances, curves: Chances) -> Chances:
    groups = zip(GROUPS, curves, strict=True)
    return np.hstack([np.interp(chances[:, at], KNOTS, curve) for at, curve in groups])
