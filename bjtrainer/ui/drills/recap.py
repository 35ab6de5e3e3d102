"""A small picture of the question that was missed, which stays beside its grade."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from bjtrainer.ui.widgets.painting import painting

_LOWEST = 70
_MARGIN = 8


class Recap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The question that you missed")
        self._felt: QPixmap | None = None

    def show_felt(self, felt: QPixmap | None) -> None:
        self._felt = felt
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._felt is None or self.height() < _LOWEST:
            return
        room, keep = (
            QSizeF(self.width(), self.height() - 2 * _MARGIN),
            Qt.AspectRatioMode.KeepAspectRatio,
        )
        rect = QRectF(0, 0, 0, 0)
        rect.setSize(QSizeF(self._felt.size()).scaled(room, keep))
        rect.translate((self.width() - rect.width()) / 2, _MARGIN)
        pixels = (rect.size() * self.devicePixelRatio()).toSize()
        small = self._felt.scaled(pixels, keep, Qt.TransformationMode.SmoothTransformation)
        corners = QPainterPath()
        corners.addRoundedRect(rect, 8, 8)
        with painting(self) as painter:
            painter.setClipPath(corners)
            painter.drawPixmap(rect.toRect(), small)
