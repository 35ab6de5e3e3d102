"""How far a long job has come, and the way to stop it."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from bjtrainer.ui.theme import COLOURS, GAP, Size, font
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.painting import paint_box, paint_text, painting

_HEIGHT = 34
_THICKNESS = 6


class Progress(QWidget):
    """It keeps its place when idle. While a job runs, Esc cancels it."""

    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(_HEIGHT)
        self.button = KeyButton("Cancel", "Esc")
        self.button.setFixedHeight(_HEIGHT)
        self.button.setShortcut("Esc")
        self.button.clicked.connect(self.cancelled)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        row.addWidget(self.button)
        self.finish()

    @property
    def running(self) -> bool:
        return self._share is not None

    def show_share(self, share: float, text: str) -> None:
        """A job is running, and has done this share of its work."""
        self._show(min(max(share, 0), 1), text)

    def finish(self, text: str = "") -> None:
        """No job is running. Only the text shows."""
        self._show(None, text)

    def _show(self, share: float | None, text: str) -> None:
        self._share, self.text = share, text
        self.button.setVisible(self.running)
        self.setAccessibleDescription(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        words = QRectF(self.rect())
        with painting(self) as painter:
            if self._share is not None:
                words = QRectF(0, 0, self.button.x() - GAP, _HEIGHT - 2 * _THICKNESS)
                track = QRectF(0, words.bottom() + 2, words.width(), _THICKNESS)
                paint_box(painter, track, _THICKNESS / 2, COLOURS.line)
                track.setWidth(max(track.width() * self._share, _THICKNESS))
                paint_box(painter, track, _THICKNESS / 2, COLOURS.gold)
            paint_text(painter, words, self.text, font(Size.NOTE), COLOURS.muted)
