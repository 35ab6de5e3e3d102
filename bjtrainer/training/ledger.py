"""The money of a sitting: what was won, and what the bets and plays were worth."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.training.curve import CurvePoint


class Stake(NamedTuple):
    """The bet on one box, and its edge."""

    bet: Decimal
    edge: float

    @property
    def worth(self) -> float:
        return float(self.bet) * self.edge


class Ledger:
    def __init__(self, bankroll: Decimal) -> None:
        self.bankroll = bankroll
        self.net = Decimal(0)
        self.curve = CurvePoint()

    def place_bets(self, risk: Prospect, stakes: Sequence[Stake], perfect: Sequence[Stake]) -> None:
        """Add what the user's stakes are expected to earn, beside what the right ones would."""
        bets = [float(stake.bet) for stake in stakes]
        own = sum(bet**2 for bet in bets)
        variance = own * risk.variance + (sum(bets) ** 2 - own) * risk.covariance
        self.curve = self.curve._replace(
            expected=self.curve.expected + sum(stake.worth for stake in stakes),
            perfect=self.curve.perfect + sum(stake.worth for stake in perfect),
            variance=self.curve.variance + variance,
        )

    def charge_play(self, cost: Decimal) -> None:
        self.curve = self.curve._replace(expected=self.curve.expected - float(cost))

    def settle(self, net: Decimal) -> None:
        self.bankroll += net
        self.net += net
        self.curve = self.curve._replace(actual=float(self.net))
