"""Kelly's bet, and what another bet gives up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prospect:
    """A round's result per unit bet on one box. ``covariance`` is between two boxes."""

    edge: float
    variance: float
    covariance: float

    def variance_of(self, boxes: int) -> float:
        """The variance of a unit bet on each of several boxes."""
        return boxes * (self.variance + (boxes - 1) * self.covariance)


def kelly_bet(prospect: Prospect, kelly_bankroll: float, boxes: int = 1) -> float:
    """The bet on each box. ``kelly_bankroll`` is the bankroll times the fraction of Kelly."""
    return max(kelly_bankroll * boxes * prospect.edge / prospect.variance_of(boxes), 0.0)


def certain_worth(prospect: Prospect, bet: float, kelly_bankroll: float, boxes: int = 1) -> float:
    """A bet's expected win less the price of its risk. Kelly's bet makes this largest."""
    risk = bet**2 * prospect.variance_of(boxes)
    return boxes * bet * prospect.edge - risk / (2 * kelly_bankroll)
