"""What the ace cycle asks and shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bjtrainer.errors import InputError, whole_number
from bjtrainer.game.cards import Card, face_name, parse_cards
from bjtrainer.sequencing.keys import NotedAce
from bjtrainer.shuffling.trace import ShuffleStep
from bjtrainer.training.grade import Grade
from bjtrainer.training.ledger import Stake
from bjtrainer.training.prompts import Prompt, YesOrNo

MOST_ACES = 3
PASS = 0


@dataclass(frozen=True)
class KeyQuestion(Prompt[tuple[str, ...]]):
    """Takes the keys of an ace on the felt, in the order they will be dealt. None lets it go."""

    ace: Card
    keys_wanted: int

    def read(self, reply: object) -> tuple[str, ...]:
        if reply is None:
            return ()
        cards = parse_cards(str(reply))
        if not 1 <= len(cards) <= self.keys_wanted:
            wanted = "two cards, such as 7h Qs" if self.keys_wanted == 2 else "one card, such as 7h"
            raise InputError(f"Click or type {wanted}.")
        for card in cards:
            if not card.suit:
                name = face_name(card.face)
                raise InputError(f"Which {name}? Add its suit: s, h, d or c, as in {name}h.")
        return tuple(card.face for card in cards)


@dataclass(frozen=True)
class DepthQuestion(Prompt[int]):
    """Takes the number of cards beneath the ace that was just scooped."""

    ace: Card
    cards: int

    def read(self, reply: object) -> int:
        return whole_number("The depth", reply, 0, self.cards)


@dataclass(frozen=True)
class CutQuestion(Prompt[int]):
    """Takes the cut, after the shuffle's ``steps``. It is graded if there is a ``target``.

    ``zone`` is where the target was noted, in the stack before the shuffle, and ``reach`` the
    number of cards from the top that the cut should bring it within.
    """

    steps: tuple[ShuffleStep, ...]
    cards: int
    legal: range
    target: NotedAce | None = None
    zone: range = range(0)
    reach: int = 0

    def read(self, reply: object) -> int:
        return whole_number("The cut", reply, self.legal[0], self.legal[-1])


@dataclass(frozen=True)
class WindowQuestion(Prompt[int]):
    """Takes the first card of the stretch of the cut stack where an ace most likely lies."""

    noted: NotedAce
    cards: int
    width: int

    def read(self, reply: object) -> int:
        return whole_number("The window", reply, 0, self.cards - self.width)


@dataclass(frozen=True)
class Whereabouts:
    """The chance of an ace at each place in the cut stack, from what the user could know."""

    noted: NotedAce
    chances: tuple[float, ...]
    window: range
    best: range

    @property
    def window_chance(self) -> float:
        return sum(self.chances[self.window.start : self.window.stop])


@dataclass(frozen=True)
class WindowOdds(Prompt[None]):
    """Shows a window's odds. The cut's grade waits until now, since it gives them away."""

    whereabouts: Whereabouts
    grade: Grade
    cut_grade: Grade | None
    last: bool

    def read(self, reply: object) -> None:
        return None


@dataclass(frozen=True)
class Reveal:
    """Where a tracked ace really lay. ``position`` counts from 0 at the top of the shoe."""

    whereabouts: Whereabouts
    position: int
    lines: tuple[str, ...]


class KeyShownQuestion(YesOrNo):
    """Did the round just played show a key?"""


@dataclass(frozen=True)
class BoxQuestion(Prompt[int]):
    """Takes the box of the next round that the ace most likely opens, or ``PASS``."""

    boxes: int
    noted: NotedAce
    cards_since: int

    def read(self, reply: object) -> int:
        return whole_number("The box", reply, PASS, self.boxes)


@dataclass(frozen=True)
class BoxOdds:
    """The chance that each box's first card is an ace."""

    chances: Mapping[int, float]
    chosen: int


class AceBet(NamedTuple):
    """The user's bet on the box that they called, and the one that Kelly would have made."""

    box: int
    stake: Stake
    perfect: Stake


class Skipping(YesOrNo):
    """The table is playing on by itself towards the next key. Go on?"""
