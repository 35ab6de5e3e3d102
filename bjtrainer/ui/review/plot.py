"""The bankroll plot, for a sitting of any length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bjtrainer.training.curve import CurvePoint
from bjtrainer.ui.plots.bankroll import BankrollPlot

Rounds = NDArray[np.float64]


def as_rounds(curve: Sequence[CurvePoint]) -> Rounds:
    """A row for each round from round 0. The loop is Python's, so that it shares the GIL."""
    figures = (figure for point in (CurvePoint(), *curve) for figure in point)
    return np.fromiter(figures, float).reshape(len(curve) + 1, -1)


class SittingPlot(BankrollPlot):
    """Takes rows that a job has made. It draws a few hundred of them, and exports them all."""

    def set_rounds(self, rounds: Rounds) -> None:
        self._show(rounds)
