"""Chips. One is drawn 44 wide, about the centre of its face."""

from decimal import Decimal

from PySide6.QtGui import QPainter

from bjtrainer.ui.art.drawing import draw_svg, lettering, placed
from bjtrainer.ui.theme import tint

CHIP_RADIUS = 22
CHIP_THICKNESS = 4.5

_IVORY = "#F7F3E8"
# Each denomination's clay, edge spots and figure, highest first.
_COLOURS = {
    1000: ("#E8A824", "#3A2A08", "#6B4700"),
    500: ("#7650C2", _IVORY, "#4F3582"),
    100: ("#262B35", _IVORY, "#171C26"),
    25: ("#1FA06A", _IVORY, "#146B47"),
    5: ("#CF3340", _IVORY, "#8A222B"),
    1: ("#DDE3E8", "#3B74C9", "#24488F"),
}


def chips_for(amount: Decimal, most: int) -> tuple[int, ...]:
    """The fewest chips that make the whole dollars, from the bottom up, cut off at ``most``."""
    chips: list[int] = []
    left = max(int(amount), 1)
    for value in _COLOURS:
        count, left = divmod(left, value)
        chips += [value] * min(count, most)
    return tuple(chips[:most])


def draw_chip(painter: QPainter, value: int, mirrored: bool) -> None:
    """Mirror every other chip of a pile, and its edge spots do not line up."""
    clay, spots, figure = _COLOURS[value]
    with placed(painter):
        painter.scale(-1 if mirrored else 1, 1)
        draw_svg(painter, "chip", (("#CF3340", clay), (_IVORY, spots)))
    text = str(value).replace("000", "K")
    painter.fillPath(lettering(text, 12 if len(text) < 3 else 10, 19, 800), tint(figure))
