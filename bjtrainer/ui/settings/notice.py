"""A warning that cannot be missed."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from bjtrainer.ui.theme import COLOURS, Size, tint
from bjtrainer.ui.widgets.icons import paint_icon
from bjtrainer.ui.widgets.painting import paint_box, painting, stroke
from bjtrainer.ui.widgets.text import label


class Notice(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._words = label(size=Size.NOTE, wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(30, 7, 10, 7)
        column.addWidget(self._words)

    def say(self, text: str) -> None:
        self._words.setText(text)
        self.setAccessibleDescription(text)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            edge = stroke(tint(COLOURS.wrong, 0.6))
            paint_box(painter, QRectF(self.rect()), 8, tint(COLOURS.wrong, 0.13), edge)
            paint_icon(painter, QPointF(16, 14.5), 20, "wrong", COLOURS.wrong)
