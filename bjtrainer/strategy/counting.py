"""Counting systems, and how a player turns a running count into a true count."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache

from bjtrainer.bundled import read_toml
from bjtrainer.game.cards import DECK, Card


@dataclass(frozen=True)
class CountingSystem:
    name: str
    tags: tuple[int, ...]  # For A, 2 … 9, T.

    def tag(self, card: Card) -> int:
        return self.tags[card.value - 1]


@cache
def hi_lo() -> CountingSystem:
    system = read_toml("systems.toml")["hi-lo"]
    return CountingSystem(system["name"], tuple(system["tags"]))


class DeckEstimate(StrEnum):
    EXACT = "exact"
    QUARTER = "quarter"
    HALF = "half"
    WHOLE = "whole"


class Rounding(StrEnum):
    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


_CARDS_PER_STEP = {
    DeckEstimate.EXACT: 1,
    DeckEstimate.QUARTER: DECK // 4,
    DeckEstimate.HALF: DECK // 2,
    DeckEstimate.WHOLE: DECK,
}


@dataclass(frozen=True)
class CountingHabit:
    """How finely a player reads the tray, and which way they round.

    Fractions keep a count that falls exactly on a whole number from landing a hair under it.
    """

    deck_estimate: DeckEstimate = DeckEstimate.HALF
    rounding: Rounding = Rounding.FLOOR

    def estimate_decks(self, unseen_cards: int) -> Fraction:
        """Halves round up, and the estimate is never zero."""
        step = _CARDS_PER_STEP[self.deck_estimate]
        return Fraction(max((2 * unseen_cards + step) // (2 * step), 1) * step, DECK)

    def round(self, count: Fraction) -> int:
        if self.rounding is Rounding.FLOOR:
            return math.floor(count)
        if self.rounding is Rounding.TRUNCATE:
            return math.trunc(count)
        return math.trunc(count + Fraction(1 if count > 0 else -1, 2))


def true_count(running: int, unseen_cards: int, habit: CountingHabit) -> int:
    """The true count as a player with this habit works it out."""
    return habit.round(running / habit.estimate_decks(unseen_cards))


def signed(count: float) -> str:
    """A count as it is written: +3, 0, −2."""
    return f"{count:+g}".replace("-", "−") if count else "0"
