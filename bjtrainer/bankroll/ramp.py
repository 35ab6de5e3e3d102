"""A bet for each true count, and what those bets earn."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, takewhile
from typing import NamedTuple

from bjtrainer.bankroll.kelly import Prospect, certain_worth, kelly_bet
from bjtrainer.errors import whole_number


class BetLimits(NamedTuple):
    """Whole dollars. Bets between the two limits are multiples of ``chip``."""

    lowest: int
    highest: int
    chip: int


@dataclass(frozen=True)
class OwnStep:
    """From this count up to the next step's, whole dollars on each of one or two hands.

    A bet of 0 sits out. The lowest step also stands for every count below it.
    """

    count: int
    bet: int
    hands: int = 1

    def __post_init__(self) -> None:
        whole_number("A step's count", self.count, -200, 200)
        whole_number("A step's bet", self.bet, 0, 10**9)
        whole_number("A step's hands", self.hands, 1, 2)


class RampStep(NamedTuple):
    share: float  # Of all rounds.
    prospect: Prospect
    bet: Decimal  # On each box.


class RampRun(NamedTuple):
    """Neighbouring counts with one bet, and their average edge."""

    counts: tuple[int, ...]
    share: float
    edge: float
    bet: Decimal


@dataclass(frozen=True)
class Ramp:
    """``steps`` covers a run of true counts, whose two ends stand for all counts beyond."""

    steps: Mapping[int, RampStep]
    kelly_bankroll: float
    boxes: int

    def at(self, count: int) -> RampStep:
        return self.steps[min(max(count, min(self.steps)), max(self.steps))]

    @property
    def bets(self) -> list[Decimal]:
        """The different bets, smallest first."""
        return sorted({step.bet for step in self.steps.values()})

    def runs(self) -> list[RampRun]:
        """A run for each count, but one for all with no edge and one for the closing top bets."""
        counts = sorted(self.steps)
        waiting = list(takewhile(lambda count: self.steps[count].prospect.edge <= 0, counts))
        rising = counts[len(waiting) :]
        top_bet = self.steps[counts[-1]].bet
        top = sorted(takewhile(lambda count: self.steps[count].bet == top_bet, reversed(rising)))
        groups = [waiting, *([count] for count in rising if count not in top), top]
        return [self._run(group) for group in groups if group]

    def _run(self, counts: list[int]) -> RampRun:
        steps = [self.steps[count] for count in counts]
        share = sum(step.share for step in steps)
        weighted = sum(step.share * step.prospect.edge for step in steps)
        edge = weighted / share if share else steps[0].prospect.edge
        return RampRun(tuple(counts), share, edge, steps[0].bet)

    def shortfall(self, count: int, bet: Decimal, instead_of: Decimal) -> float:
        """What a bet gives up against another at this count, with risk priced as Kelly does."""
        prospect = self.at(count).prospect
        better, worse = (
            certain_worth(prospect, float(amount), self.kelly_bankroll, self.boxes)
            for amount in (instead_of, bet)
        )
        return max(better - worse, 0.0)

    @property
    def waiting_share(self) -> float:
        """The share of rounds with no edge."""
        return sum(step.share for step in self.steps.values() if step.prospect.edge <= 0)

    @property
    def waiting_cost(self) -> float:
        """What the rounds with no edge take from an average round."""
        return -sum(min(self._win(step), 0.0) for step in self.steps.values())

    @property
    def win_per_round(self) -> float:
        return sum(self._win(step) for step in self.steps.values())

    def _win(self, step: RampStep) -> float:
        return step.share * step.prospect.edge * float(step.bet) * self.boxes


def kelly_ramp(
    counts: Mapping[int, tuple[float, Prospect]],
    kelly_bankroll: float,
    limits: BetLimits,
    boxes: int,
) -> Ramp:
    """Kelly's bet for each count's share and prospect, rounded to chips and held to the limits."""

    def bet(prospect: Prospect) -> Decimal:
        chips = math.floor(kelly_bet(prospect, kelly_bankroll, boxes) / limits.chip + 0.5)
        return Decimal(min(max(chips * limits.chip, limits.lowest), limits.highest))

    # Coarse deck estimates can leave an edge a hair under the one before it. Bets never fall.
    rising = accumulate((bet(counts[count][1]) for count in sorted(counts)), max)
    steps = {n: RampStep(*counts[n], bet) for n, bet in zip(sorted(counts), rising, strict=True)}
    return Ramp(steps, kelly_bankroll, boxes)
