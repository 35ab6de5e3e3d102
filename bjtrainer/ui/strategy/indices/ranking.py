"""The ranked list, as cells."""

from collections.abc import Sequence

from bjtrainer.strategy.index_list import Listed
from bjtrainer.strategy.index_play import YARDSTICK
from bjtrainer.ui.theme import COLOURS
from bjtrainer.ui.widgets.table import Cell, Column, words

COLUMNS = [
    Column("Rank", width=58),
    words("Hand", width=96),
    words("Play", "Made at the index or more, unless it says below", 96),
    Column("Yours", meaning="The index that the table grades by. A tick marks those in use"),
    Column("Derived", meaning="Worked out for your rules, system, habit and cut card"),
    Column("Published", meaning="Schlesinger’s Illustrious 18 and Fab 4: Hi-Lo, shoes, floored"),
    Column("Gain", meaning=YARDSTICK),
    Column("So far", meaning="This index and those above it, as a share of the gain of all"),
]


def ranking_rows(rows: Sequence[Listed]) -> list[list[Cell]]:
    return [_cells(rank, row) for rank, row in enumerate(rows, 1)]


def _cells(rank: int, row: Listed) -> list[Cell]:
    ink, derived = COLOURS.text if row.in_use else COLOURS.muted, row.derived
    yours = f"{row.play.brief}{'*' * row.edited}" if row.in_use or row.edited else ""
    return [
        Cell(str(rank) if derived else "", COLOURS.muted),
        Cell(row.play.subject, ink, bold=row.in_use),
        Cell(row.play.action.capitalize(), ink),
        Cell(f"{yours} ✓", COLOURS.gold, bold=True) if row.in_use else Cell(yours, ink),
        Cell(derived.brief if derived else "–", ink),
        Cell(row.published.brief if row.published else "", ink),
        Cell(_gain(derived.gain) if derived else "", ink),
        Cell(f"{row.share_so_far:.1%}" if derived else "", ink),
    ]


def _gain(gain: float) -> str:
    return f"{gain:.4f}" if round(gain, 4) else "< 0.0001"
