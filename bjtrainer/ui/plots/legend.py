"""A plot's legend, on one row where there is room and on two where there is not."""

from collections.abc import Sequence
from dataclasses import dataclass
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
                paint_box(painter, QRectF(0, middle - 5, 16, 10), 2, tint(self._series.colour, 0.3))
            else:
                painter.setPen(self._series.pen())
                painter.drawLine(QLineF(1, middle, 15, middle))
            words = QRectF(self.rect()).adjusted(_SAMPLE, 0, 0, 0)
            paint_text(painter, words, self._series.name, font(Size.LABEL), COLOURS.muted)


class Legend(QWidget):
    def __init__(self, series: Sequence[Series]) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        self._entries = [_Entry(one, self) for one in series]
        self.setFixedHeight(_ROW)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._column_width(0) + self._column_width(1), _ROW)

    def _column_width(self, column: int) -> int:
        return max(entry.width() for entry in self._entries[column::2])

    def resizeEvent(self, event: QResizeEvent) -> None:
        one_row = sum(entry.width() + _GAP for entry in self._entries) - _GAP
        if one_row <= self.width():
            self._lay_in_a_row((self.width() - one_row) // 2)
        else:
            self._lay_in_two_columns()

    def _lay_in_a_row(self, left: int) -> None:
        for entry in self._entries:
            entry.move(left, 0)
            left += entry.width() + _GAP
        self.setFixedHeight(_ROW)

    def _lay_in_two_columns(self) -> None:
        second = min(self._column_width(0) + _GAP, self.width() - self._column_width(1))
        for index, entry in enumerate(self._entries):
            entry.move(second * (index % 2), _ROW * (index // 2))
        self.setFixedHeight(_ROW * ceil(len(self._entries) / 2))
