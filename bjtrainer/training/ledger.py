"""The money of a sitting: what was won, and what the bets and plays were worth."""

from decimal import Decimal

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.training.curve import CurvePoint


class Ledger:
    def __init__(self, bankroll: Decimal) -> None:
        self.bankroll = bankroll
        self.net = Decimal(0)
        self.curve = CurvePoint()

    def place_bets(
        self, prospect: Prospect, boxes: int, bet: Decimal, perfect_bet: Decimal
    ) -> None:
        """Add what a bet on each box is expected to earn, beside what the right one would."""
        self.curve = self.curve._replace(
            expected=self.curve.expected + boxes * float(bet) * prospect.edge,
            perfect=self.curve.perfect + boxes * float(perfect_bet) * prospect.edge,
            variance=self.curve.variance + float(bet) ** 2 * prospect.variance_of(boxes),
        )

    def charge_play(self, cost: Decimal) -> None:
        self.curve = self.curve._replace(expected=self.curve.expected - float(cost))

    def settle(self, net: Decimal) -> None:
        self.bankroll += net
        self.net += net
        self.curve = self.curve._replace(actual=float(self.net))
