"""Whether a shuffle can be beaten: its shoes against those of a random shuffle."""

import math
from enum import Enum, auto
from typing import NamedTuple

from bjtrainer.tracking.tally import AceTally, Measured

ERRORS_TO_BE_SURE = 2


class Stakes(NamedTuple):
    """In dollars: the bet that waits on every box, and the one on the box picked."""

    waiting_bet: int
    ace_bet: int
    rounds_per_hour: int

    def win_per_hour(self, tally: AceTally) -> Measured:
        win, error = tally.win_per_round(self.waiting_bet, self.ace_bet)
        return Measured(win * self.rounds_per_hour, error * self.rounds_per_hour)


class Verdict(Enum):
    BEATEN = auto()
    EATEN_BY_WAITING = auto()
    TOO_CLOSE = auto()
    KEYS_ADD_NOTHING = auto()


def verdict_on(tally: AceTally, random: AceTally, stakes: Stakes) -> Verdict:
    keyed, counted = tally.gain_per_shoe, random.gain_per_shoe
    from_keys = Measured(keyed.value - counted.value, math.hypot(keyed.error, counted.error))
    win = _sure_sign(stakes.win_per_hour(tally))
    if _sure_sign(from_keys) <= 0:
        return Verdict.KEYS_ADD_NOTHING
    return {1: Verdict.BEATEN, 0: Verdict.TOO_CLOSE, -1: Verdict.EATEN_BY_WAITING}[win]


def _sure_sign(measured: Measured) -> int:
    """0 if luck could have put it on either side of nothing."""
    margin = ERRORS_TO_BE_SURE * measured.error
    return (measured.value > margin) - (measured.value < -margin)
