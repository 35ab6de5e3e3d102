"""The casino conditions, each of which can be chosen alone."""

from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True)
class Conditions:
    full_table: bool = False
    real_pace: bool = False
    swept: bool = False
    hidden_totals: bool = False
    pitch: bool = False
    interruptions: bool = False
    payout_errors: bool = False

    @classmethod
    def every(cls) -> Self:
        return cls(**{condition.name: True for condition in fields(cls)})


# For each condition, its name and what it does.
DESCRIPTIONS = {
    "full_table": ("A full table", "Computer players fill all seven boxes."),
    "real_pace": (
        "A dealer’s real pace",
        "A little over two cards a second, and the other players stop to think.",
    ),
    "swept": (
        "Cards swept away promptly",
        "Busts and blackjacks go at once, and the rest a moment after they are paid.",
    ),
    "hidden_totals": ("Hand totals hidden", "You add up each hand yourself."),
    "pitch": (
        "Face-down pitch game",
        "Other players’ first two cards, and every double’s card, are dealt face down.",
    ),
    "interruptions": ("Interruptions", "People talk to you, and wait for an answer."),
    "payout_errors": (
        "Payout errors to catch",
        "Now and then you are asked whether you were paid correctly. Your bankroll always is.",
    ),
}
