"""Cards, and the ways people write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bjtrainer.errors import InputError

DECK = 52
RANKS = "A23456789TJQK"
SUITS = "shdc"
ACES_PER_DECK = len(SUITS)
ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)

_SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_SUIT_OF_SIGN = str.maketrans("♠♥♦♣", SUITS)
_CARD = re.compile(r"(?P<rank>10|[2-9ATJQK])(?P<suit>[SHDC♠♥♦♣]?)|[^\s,;]", re.IGNORECASE)

# How many cards there are of A, 2 … 9, T.
Counts = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Card:
    """One physical card. ``copy`` tells apart the cards of a shoe that share a face."""

    rank: str
    suit: str = ""
    copy: int = 0
    spelling: str = field(default="", compare=False, repr=False)

    @property
    def value(self) -> int:
        """1 for an ace, up to 10."""
        return min(RANKS.index(self.rank) + 1, TEN)

    @property
    def face(self) -> str:
        """What a player sees of it, such as ``"Qd"``."""
        return self.rank + self.suit

    def __str__(self) -> str:
        return self.spelling or self.face


def new_pack(decks: int) -> list[Card]:
    return [Card(rank, suit, copy) for copy in range(decks) for suit in SUITS for rank in RANKS]


def full_counts(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def count_values(cards: Iterable[Card]) -> Counts:
    values = [card.value for card in cards]
    return tuple(values.count(value) for value in VALUES)


def value_name(value: int) -> str:
    """A value as charts head their columns: A, 2 … 9, T."""
    return RANKS[value - 1]


def face_name(face: str) -> str:
    """A face as a player reads it, such as ``"10♦"``."""
    return face[0].replace("T", "10") + _SUIT_SIGNS.get(face[1:], "")


def parse_cards(text: str) -> list[Card]:
    """Read cards such as ``"T6"``, ``"10, 6"`` or ``"5h Td"``, in either case."""
    if not isinstance(text, str):
        raise InputError(f"Cards must be text such as 'T6' or '5h Td', not {text!r}")
    cards: list[Card] = []
    for match in _CARD.finditer(text):
        if not match["rank"]:
            raise InputError(
                f"{match[0]!r} in {text[:40]!r} is not a card: "
                "write A, 2 to 10, T, J, Q or K, then s, h, d or c for a suit"
            )
        rank = match["rank"].upper().replace("10", "T")
        suit = match["suit"].lower().translate(_SUIT_OF_SIGN)
        cards.append(Card(rank, suit, copy=len(cards), spelling=match[0]))
    return cards
