"""Charts as a page and as rows of a table."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bjtrainer.game.cards import value_name
from bjtrainer.strategy.chart import UPCARDS, Section
from bjtrainer.ui.printing import Page
from bjtrainer.ui.strategy.chart.drawing import (
    PAPER,
    TITLES,
    Drawing,
    cell_rects,
    paint_cell,
    paint_heads,
    paint_legend,
)
from bjtrainer.ui.theme import Size, font
from bjtrainer.ui.widgets.painting import paint_text

CSV_HEADINGS = ["chart", "section", "hand", *map(value_name, UPCARDS)]

_LINE = 26
_GUTTER = 20
_TALLEST_ROW = 34


def chart_rows(drawings: Mapping[str, Drawing]) -> list[list[str]]:
    return [
        [name, section.value, hand, *codes.values()]
        for name, drawing in drawings.items()
        for section in Section
        for hand, codes in drawing.chart.table(section).items()
    ]


def chart_page(title: str, drawings: Mapping[str, Drawing]) -> Page:
    """``drawings`` are by their captions, and go one under another."""
    return Page(title, partial(_paint_page, title, drawings), landscape=True)


def _paint_page(
    title: str, drawings: Mapping[str, Drawing], painter: QPainter, page: QRectF
) -> None:
    line = QRectF(page.left(), page.top(), page.width(), _LINE)
    paint_text(painter, line, title, font(Size.TITLE, 700), PAPER.text)
    most_rows = max(len(drawing.rows[Section.HARD]) for drawing in drawings.values())
    room = (page.height() - 2.5 * _LINE) / len(drawings)
    height = min(room, 2 * _LINE + _TALLEST_ROW * (most_rows + 1))
    band = QRectF(page.left(), line.bottom() + 6, page.width(), height)
    for caption, drawing in drawings.items():
        line.moveTop(band.top())
        paint_text(painter, line, caption, font(Size.HEADING, 600), PAPER.text)
        _paint_sections(painter, band.adjusted(0, _LINE, 0, -6), drawing)
        band.translate(0, height)
    line.moveTop(band.top() + 6)
    paint_legend(painter, line, drawing, PAPER)


def _paint_sections(painter: QPainter, band: QRectF, drawing: Drawing) -> None:
    width = (band.width() - 2 * _GUTTER) / len(Section)
    row_height = (band.height() - Size.HEADING) / (len(drawing.rows[Section.HARD]) + 1)
    for place, section in enumerate(Section):
        title = QRectF(band.left() + place * (width + _GUTTER), band.top(), width, Size.HEADING)
        paint_text(painter, title, TITLES[section], font(Size.NOTE, 600), PAPER.faint)
        height = row_height * (len(drawing.rows[section]) + 1)
        rect = QRectF(title.left(), title.bottom(), width, height)
        boxes = dict(cell_rects(drawing, section, rect))
        paint_heads(painter, drawing, boxes, PAPER)
        for cell, box in boxes.items():
            marks = cell in drawing.changed, cell in drawing.dotted
            paint_cell(painter, box, drawing.chart.codes[cell], PAPER, *marks)
