"""The count at one moment, as the user's habit works it out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bjtrainer.game.cards import DECK
from bjtrainer.strategy.counting import Rounding, signed, true_count
from bjtrainer.training.settings import Counting

_QUARTERS = ("", "¼", "½", "¾")
_ROUNDED = {Rounding.FLOOR: "floored", Rounding.TRUNCATE: "truncated", Rounding.ROUND: "rounded"}


def decks_text(cards: int | Fraction) -> str:
    """Cards as decks: "1¾ decks" on a quarter, otherwise "1.83 decks"."""
    quarters, odd_cards = divmod(cards, DECK // 4)
    whole, part = divmod(int(quarters), 4)
    number = f"{float(cards) / DECK:.2f}" if odd_cards else f"{whole or ''}{_QUARTERS[part]}"
    return f"{number or 0} {'deck' if 0 < cards <= DECK else 'decks'}"


@dataclass(frozen=True)
class CountReading:
    running: int
    unseen_cards: int
    counting: Counting

    @property
    def decks(self) -> Fraction:
        return self.counting.habit.estimate_decks(self.unseen_cards)

    @property
    def true_count(self) -> int:
        return true_count(self.running, self.unseen_cards, self.counting.habit)

    @property
    def floored(self) -> int:
        """The count that the published indices are stated for, whatever the user's rounding."""
        return math.floor(self.running / self.decks)

    def close_counts(self, rounding: Callable[[Fraction], int] | None = None) -> range:
        """Every true count that follows from a reading of the tray within the tolerance."""
        actual = Fraction(max(self.unseen_cards, 1), DECK)
        tolerance = Fraction(self.counting.tolerance).limit_denominator(100)
        fewest = max(actual - tolerance, min(actual, Fraction(1, 4)))
        rounded = rounding or self.counting.habit.round
        ends = [rounded(self.running / decks) for decks in (fewest, actual + tolerance, self.decks)]
        return range(min(ends), max(ends) + 1)

    @property
    def bet_count(self) -> int:
        return self.true_count

    @property
    def close_bet_counts(self) -> range:
        return self.close_counts()

    @property
    def bet_working(self) -> str:
        return self.working

    @property
    def working(self) -> str:
        """Such as "+7 ÷ 2½ decks = +2.8, floored to +2"."""
        quotient = self.running / self.decks
        # Cut, not rounded, so that 2.996 is never shown as 3 and then floored to 2.
        shown = signed(math.trunc(quotient * 100) / 100)
        division = f"{signed(self.running)} ÷ {decks_text(self.decks * DECK)} = {shown}"
        if quotient == self.true_count:
            return division
        return f"{division}, {_ROUNDED[self.counting.habit.rounding]} to {signed(self.true_count)}"
