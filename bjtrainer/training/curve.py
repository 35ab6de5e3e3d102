"""The bankroll curve of a sitting."""

from typing import NamedTuple


class CurvePoint(NamedTuple):
    """Dollars since the sitting began, after one more round.

    ``expected`` is what the user's own bets and plays were worth, ``perfect`` what the ramp and
    the strategy were, and ``variance`` (in dollars squared) measures the luck between
    ``expected`` and ``actual``.
    """

    actual: float = 0.0
    expected: float = 0.0
    perfect: float = 0.0
    variance: float = 0.0
