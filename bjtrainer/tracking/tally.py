"""What a key-card player's shoes add up to."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Sums = NDArray[np.float64]

CALIBRATION_BINS = 50


class Measured(NamedTuple):
    """``error`` is one standard error."""

    value: float
    error: float


class Bin(NamedTuple):
    """The mean odds of an ace as first card in ``n`` boxes, and the share that got one."""

    predicted: float
    observed: float
    n: int

    @property
    def error(self) -> float:
        return math.sqrt(self.predicted * (1 - self.predicted) / self.n)


@dataclass(frozen=True, eq=False)
class AceTally:
    """A round has two results: of a unit on every box, and of a unit on the box picked, if any.

    ``wins`` sums them, and ``products`` their products. ``by_odds`` has three rows, by bin of the
    odds: the boxes, the sum of their odds, and the aces that came.
    """

    shoes: int = 0
    rounds: int = 0
    bets: int = 0
    hits: int = 0
    wins: Sums = field(default_factory=lambda: np.zeros(2))
    products: Sums = field(default_factory=lambda: np.zeros((2, 2)))
    by_odds: Sums = field(default_factory=lambda: np.zeros((3, CALIBRATION_BINS)))

    def __add__(self, other: "AceTally") -> "AceTally":
        return AceTally(**{name: ours + vars(other)[name] for name, ours in vars(self).items()})

    @property
    def hit_rate(self) -> Measured | None:
        return _mean(self.hits, self.hits, self.bets) if self.bets else None

    @property
    def edge(self) -> Measured | None:
        return _mean(self.wins.item(1), self.products.item(1, 1), self.bets) if self.bets else None

    @property
    def bets_per_shoe(self) -> float:
        return self.bets / self.shoes

    @property
    def gain_per_shoe(self) -> Measured:
        """The edge times the bets, in raised bets."""
        return _mean(self.wins.item(1), self.products.item(1, 1), self.shoes)

    def win_per_round(self, waiting_bet: float, ace_bet: float) -> Measured:
        """Every box has the waiting bet, but for the one picked."""
        stakes = np.array([waiting_bet, ace_bet - waiting_bet])
        return _mean(float(stakes @ self.wins), float(stakes @ self.products @ stakes), self.rounds)

    @property
    def calibration(self) -> list[Bin]:
        sums = self.by_odds.T.tolist()
        return [Bin(odds / n, aces / n, round(n)) for n, odds, aces in sums if n]


class Report(NamedTuple):
    """The share of the shuffle that has been ``learned``, and the shoes played since."""

    learned: float
    tally: AceTally


def _mean(total: float, squares: float, count: int) -> Measured:
    mean = total / count
    return Measured(mean, math.sqrt(max(squares / count - mean**2, 0) / count))
