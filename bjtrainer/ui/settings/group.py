"""A panel of settings, with its advanced ones folded away."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.icons import paint_icon
from bjtrainer.ui.widgets.painting import paint_box, paint_text, painting
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.pressable import Pressable
from bjtrainer.ui.widgets.text import label


class _Fold(Pressable):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def sizeHint(self) -> QSize:
        return QSize(200, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        ink = COLOURS.text if self.hovered else COLOURS.muted
        with painting(self) as painter:
            paint_box(painter, rect, 8, tint(COLOURS.raised, 1 if self.hovered else 0.6))
            paint_text(painter, rect.adjusted(10, 0, -28, 0), self.text(), font(Size.NOTE), ink)
            arrow = "up" if self.isChecked() else "down"
            paint_icon(painter, QPointF(rect.right() - 15, rect.center().y()), 13, arrow, ink)
            self.paint_focus(painter, rect, 8)


class Group(Panel):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.body.addWidget(label(title, Size.HEADING, weight=700))
        self._fold: _Fold | None = None

    def fold_the_rest(self, summary: str) -> None:
        self._fold = _Fold(summary)
        self.body.addWidget(self._fold)

    def add(self, row: QWidget) -> None:
        self.body.addWidget(row)
        if self._fold:
            row.setVisible(self._fold.isChecked())
            self._fold.toggled.connect(row.setVisible)
