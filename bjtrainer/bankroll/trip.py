"""Hours at several games, taken together."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from bjtrainer.bankroll.risk import cash_for_risk, chance_below, trip_ruin
from bjtrainer.errors import InputError


class Leg(NamedTuple):
    """Hours at one game. ``win`` and ``sd`` are a round's."""

    hours: float
    rounds_per_hour: int
    win: float
    sd: float

    @property
    def expected(self) -> float:
        return self.hours * self.rounds_per_hour * self.win

    @property
    def spread(self) -> float:
        return math.sqrt(self.hours * self.rounds_per_hour) * self.sd


@dataclass(frozen=True)
class Trip:
    """The games are taken to be mixed evenly through it, so that it runs as one long round."""

    hours: float
    expected: float
    spread: float

    @property
    def chance_ahead(self) -> float:
        return chance_below(self.expected / self.spread)

    def ruin(self, cash: float) -> float:
        return trip_ruin(self.expected, self.spread, cash, 1)

    def cash_to_bring(self, risk: float) -> int:
        return math.ceil(cash_for_risk(self.expected, self.spread, risk, 1))

    def result_after(self, hours: float, chance: float) -> float:
        """After these hours, the result is below this amount with that chance."""
        done = hours / self.hours
        return self.expected * done + NormalDist().inv_cdf(chance) * self.spread * math.sqrt(done)


def trip_of(legs: Iterable[Leg]) -> Trip:
    legs = list(legs)
    spread = math.hypot(*(leg.spread for leg in legs))
    if not spread:
        raise InputError("Give some hours to a game that you bet in")
    return Trip(sum(leg.hours for leg in legs), sum(leg.expected for leg in legs), spread)
