"""Counters' shorthand for rules, such as ``6D H17 DAS LS``."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from bjtrainer.errors import InputError

_WORDS: dict[str, tuple[str, object]] = {
    "S17": ("hit_soft_17", False),
    "H17": ("hit_soft_17", True),
    "DAS": ("double_after_split", True),
    "NDAS": ("double_after_split", False),
    "D9": ("double_on", "9-11"),
    "D10": ("double_on", "10-11"),
    "LS": ("surrender", "late"),
    "ES": ("surrender", "early"),
    "ES10": ("surrender", "early-10"),
    "RSA": ("resplit_aces", True),
    "HSA": ("hit_split_aces", True),
    "ENHC": ("hole_card", "none"),
    "OBO": ("hole_card", "none-obo"),
}
# Read, but never written: other spellings, and defaults said aloud.
_ALSO_READ: dict[str, tuple[str, object]] = {
    "SD": ("decks", 1),
    "DD": ("decks", 2),
    "DOA": ("double_on", "any"),
    "DA2": ("double_on", "any"),
    "NS": ("surrender", "none"),
    "NRSA": ("resplit_aces", False),
    "NHSA": ("hit_split_aces", False),
    "PEEK": ("hole_card", "peek"),
}
# A number with a sign, point or colon stays whole, so that "-6D" and "1.5D" are refused.
_WORD = re.compile(r"(?<![^\s,])-\d\w*|\d+(?:\s*:\s*|\.)\d[^\W_]*|[^\W_]+")
_HELP = "write rules such as 6D H17 DAS LS, from " + " ".join([*_WORDS, "SP2", "6:5"])


def read_shorthand(text: str) -> dict[str, Any]:
    """The fields of ``Rules`` that the text sets."""
    words = _WORD.findall(text.upper())
    if not words:
        raise InputError(f"No rules given: {_HELP}")
    if "OBO" in words:  # "ENHC OBO" is how many write it.
        words = [word for word in words if word != "ENHC"]
    fields: dict[str, Any] = {}
    said_by: dict[str, str] = {}
    for word in words:
        name, value = _meaning(word)
        if fields.setdefault(name, value) != value:
            raise InputError(f"The rules {said_by[name]} and {word} contradict each other")
        said_by[name] = word
    return fields


def _meaning(word: str) -> tuple[str, object]:
    if known := _WORDS.get(word) or _ALSO_READ.get(word):
        return known
    if decks := re.fullmatch(r"(\d{1,3})D", word):
        return "decks", int(decks[1])
    if hands := re.fullmatch(r"SP(\d{1,3})", word):
        return "max_hands", int(hands[1])
    if pays := re.fullmatch(r"(\d{1,4})\s*:\s*([1-9]\d{0,3})", word):
        return "blackjack_pays", int(pays[1]) / int(pays[2])
    raise InputError(f"{word[:20]!r} is not a rule: {_HELP}")


def write_shorthand(fields: Mapping[str, Any]) -> str:
    words = [f"{fields['decks']}D"]
    words += [word for word, (name, value) in _WORDS.items() if fields[name] == value]
    if fields["max_hands"] != 4:
        words.append(f"SP{fields['max_hands']}")
    if fields["blackjack_pays"] != 1.5:
        words.append("{}:{}".format(*payout_ratio(fields["blackjack_pays"])))
    return " ".join(words)


def payout_ratio(pays: float) -> tuple[int, int]:
    """A payout as the felt prints it: 1.2 is 6 to 5."""
    return Fraction(pays).limit_denominator(1000).as_integer_ratio()
