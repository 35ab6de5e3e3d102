"""The round badge beside a grade, a note or a question."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.ui.theme import COLOURS
from bjtrainer.ui.widgets.icons import paint_icon
from bjtrainer.ui.widgets.painting import paint_box, painting

VERDICT_COLOURS = {
    "right": COLOURS.right,
    "close": COLOURS.close,
    "wrong": COLOURS.wrong,
    "note": COLOURS.blue,
    "ask": COLOURS.gold,
}


class VerdictBadge(QWidget):
    """Each verdict has a sign of its own, so that none rests on colour alone."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(28, 28)
        self.set_verdict("note")

    def set_verdict(self, verdict: str) -> None:
        self._colour = VERDICT_COLOURS[verdict]
        self._verdict = verdict
        self.setAccessibleName("Question" if verdict == "ask" else verdict.capitalize())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        disc = QRectF(self.rect())
        with painting(self) as painter:
            paint_box(painter, disc, disc.width() / 2, self._colour)
            paint_icon(painter, disc.center(), disc.width() - 2, self._verdict, COLOURS.window)
