"""A ramp with the money behind it and the pace of its table."""

from dataclasses import dataclass
from functools import cached_property

from bjtrainer.bankroll.pricing import Performance, price
from bjtrainer.bankroll.ramp import Ramp
from bjtrainer.bankroll.trip import Leg
from bjtrainer.errors import InputError


@dataclass(frozen=True)
class Stakes:
    """Stakes that put nothing at risk cannot be constructed."""

    ramp: Ramp
    bankroll: float
    rounds_per_hour: int

    def __post_init__(self) -> None:
        if self.bankroll <= 0:
            raise InputError("Your bankroll is empty. Start a new one in Settings")
        if not self.performance.sd:
            raise InputError(
                "Your ramp sits out every round, so it neither wins nor risks anything"
            )

    @cached_property
    def performance(self) -> Performance:
        return price(self.ramp)

    @property
    def per_round(self) -> tuple[float, float]:
        """The win and the standard deviation."""
        return self.performance.win, self.performance.sd

    @property
    def loses(self) -> bool:
        return self.performance.win <= 0

    def in_top_bets(self, amount: float) -> float:
        return amount / self.performance.top_bet

    def leg(self, hours: float) -> Leg:
        return Leg(hours, self.rounds_per_hour, *self.per_round)
