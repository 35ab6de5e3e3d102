"""A total-dependent strategy chart, and how a hand is read from it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bjtrainer.game.hands import Action, is_pair, total

# The actions of each code, in order of preference.
CODES = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "P": (Action.SPLIT,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
CODE_OF = {actions: code for code, actions in CODES.items()}


class Section(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Cell(NamedTuple):
    """``row`` is a total (hard 4 to 21, soft 12 to 21) or a pair's value; an ace's value is 1."""

    section: Section
    row: int
    up: int


def total_cell(values: Sequence[int], up: int) -> Cell:
    points, soft = total(values)
    return Cell(Section.SOFT if soft else Section.HARD, points, up)


def cells_for(values: Sequence[int], up: int) -> list[Cell]:
    """The cells that speak for a hand, first to last. A pair falls back on its total."""
    pair = [Cell(Section.PAIRS, values[0], up)] if is_pair(values) else []
    return [*pair, total_cell(values, up)]


@dataclass(frozen=True)
class Chart:
    codes: Mapping[Cell, str]

    def play(self, values: Sequence[int], up: int, legal: Collection[Action]) -> Action:
        """The chart's first choice among the legal actions."""
        wishes = [action for cell in cells_for(values, up) for action in CODES[self.codes[cell]]]
        # Split aces that may not draw can only stand.
        return next((action for action in wishes if action in legal), Action.STAND)
