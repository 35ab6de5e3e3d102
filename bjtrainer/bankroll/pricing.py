"""What a ramp earns, and how much it swings."""

import math
from dataclasses import dataclass

from bjtrainer.bankroll.ramp import Ramp


@dataclass(frozen=True)
class Performance:
    """``win`` and ``sd`` are dollars for each round dealt, whether it is played or sat out.

    ``average_bet`` is over the rounds ``played``, which is their share. Both it and ``top_bet``
    are the money on all hands together.
    """

    win: float
    sd: float
    average_bet: float
    top_bet: float
    played: float

    @property
    def n0(self) -> float:
        """The rounds until the expected win is one standard deviation; infinite with no win."""
        return (self.sd / self.win) ** 2 if self.win > 0 else math.inf

    @property
    def score(self) -> float:
        """The win in 100 rounds, with the bets scaled to Kelly's for $10,000."""
        return 1e6 / self.n0


def price(ramp: Ramp) -> Performance:
    steps = [step for step in ramp.steps.values() if step.bet]
    win = ramp.win_per_round
    # The square of a count's own edge is part of the swing, as counts differ from round to round.
    square = sum(
        step.share
        * float(step.bet) ** 2
        * (step.prospect.variance_of(step.hands) + (step.hands * step.prospect.edge) ** 2)
        for step in steps
    )
    played = sum(step.share for step in steps)
    staked = sum(step.share * float(step.wager.total) for step in steps)
    return Performance(
        win=win,
        sd=math.sqrt(max(square - win**2, 0.0)),
        average_bet=staked / played if played else 0.0,
        top_bet=max((float(step.wager.total) for step in steps if step.share), default=0.0),
        played=played,
    )
