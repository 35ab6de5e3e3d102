"""A plot's legend, on one row where there is room and in columns where there is not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.painting import paint_box, paint_text, painting, stroke, text_width

_ROW = 17
_SAMPLE = 22
_GAP = 24


@dataclass(frozen=True)
class Series:
    name: str
    meaning: str
    colour: str
    dashes: tuple[float, ...] = ()
    is_band: bool = False
    opacity: float = 0.3  # Of a band.

    def pen(self) -> QPen:
        pen = stroke(self.colour, 1.8, self.dashes)
        pen.setCosmetic(True)
        return pen


class _Entry(QWidget):
    def __init__(self, series: Series, parent: QWidget) -> None:
        super().__init__(parent)
        self._series = series
        self.setAccessibleName(series.name)
        self.setToolTip(series.meaning)
        self.resize(_SAMPLE + ceil(text_width(series.name, font(Size.LABEL))), _ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = _ROW // 2
        with painting(self) as painter:
            if self._series.is_band:
                fill = tint(self._series.colour, self._series.opacity)
                paint_box(painter, QRectF(0, middle - 5, 16, 10), 2, fill)
            else:
                painter.setPen(self._series.pen())
                painter.drawLine(QLineF(1, middle, 15, middle))
            words = QRectF(self.rect()).adjusted(_SAMPLE, 0, 0, 0)
            paint_text(painter, words, self._series.name, font(Size.LABEL), COLOURS.muted)


class Legend(QWidget):
    def __init__(self, series: Sequence[Series]) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        self._series: Sequence[Series] | None = None
        self._entries: list[_Entry] = []
        self.set_series(series)

    def set_series(self, series: Sequence[Series]) -> None:
        if series == self._series:
            return
        for entry in self._entries:
            entry.hide()
            entry.deleteLater()
        self._series = series
        self._entries = [_Entry(one, self) for one in series]
        for entry in self._entries:
            entry.show()
        self._lay_out()
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(sum(self._widths(2)), _ROW)

    def _widths(self, columns: int) -> list[int]:
        stacks = (self._entries[column::columns] for column in range(columns))
        return [max(entry.width() for entry in stack) for stack in stacks if stack]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """In as few rows as fit. At the worst, two columns close up."""
        count = len(self._entries)
        tries = (ceil(count / rows) for rows in range(1, count // 2 + 1))
        columns = next((n for n in tries if self._spare(n) >= _GAP * (n - 1)), 2)
        gap = min(_GAP, self._spare(columns))
        margin = (self._spare(columns) - gap * (columns - 1)) // 2 if columns >= count else 0
        lefts = list(accumulate((width + gap for width in self._widths(columns)), initial=margin))
        for index, entry in enumerate(self._entries):
            entry.move(lefts[index % columns], _ROW * (index // columns))
        self.setFixedHeight(_ROW * ceil(count / columns))

    def _spare(self, columns: int) -> int:
        return self.width() - sum(self._widths(columns))
