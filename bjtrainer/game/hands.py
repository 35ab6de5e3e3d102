"""What a hand of cards adds up to, and what can be done with it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from bjtrainer.game.cards import ACE, TEN, value_name


class Action(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"  # No insurance, or no early surrender.


ACTION_OF_LETTER = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
    "I": Action.INSURE,
    "N": Action.DECLINE,
}
LETTER_OF_ACTION = {action: letter for letter, action in ACTION_OF_LETTER.items()}


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft and self.points < 21 else str(self.points)


def total(values: Iterable[int]) -> Total:
    held = list(values)
    hard = sum(held)
    soft = ACE in held and hard <= 11
    return Total(hard + 10 if soft else hard, soft)


def is_pair(values: Sequence[int]) -> bool:
    return len(values) == 2 and values[0] == values[1]


def is_ace_and_ten(values: Sequence[int]) -> bool:
    return sorted(values) == [ACE, TEN]


def hand_name(values: Sequence[int]) -> str:
    """A hand as counters write it, such as ``"T,6"``."""
    return ",".join(value_name(value) for value in values)
