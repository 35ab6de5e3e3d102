"""The table top as an image, which a large screen gets a strip at a time."""

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from bjtrainer.game.rules import Rules
from bjtrainer.ui.art.drawing import SMOOTH, picture
from bjtrainer.ui.table.felt.plan import Plan
from bjtrainer.ui.table.felt.table_top import draw_table_top

_STRIP_PIXELS = 240_000
_DRAFT_WIDTH = 304


class Backdrop:
    """Until every strip is drawn, a small draft is stretched over the rest."""

    def __init__(self, plan: Plan, rules: Rules, pixels: QSize) -> None:
        self.subject = (plan, rules, pixels)
        self._plan, self._rules = plan, rules
        self._image = QImage(pixels, QImage.Format.Format_RGB32)
        self._draft = self._drafted()
        self._rows_drawn = 0

    def paint(self, painter: QPainter, target: QRectF) -> None:
        done = self._rows_drawn / self._image.height()
        _paint_rows(painter, target, self._image, 0, done)
        _paint_rows(painter, target, self._draft, done, 1)

    def sharpen(self) -> QRectF:
        """Draw the next strip, if one is left, and return where it lies in the plan's units."""
        width = self._image.width()
        strip = QRect(0, self._rows_drawn, width, _STRIP_PIXELS // width + 1) & self._image.rect()
        if strip.isEmpty():
            return QRectF()
        scale = width / self._plan.width
        with QPainter(self._image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setClipRect(strip)
            painter.scale(scale, scale)
            part = painter.transform().inverted()[0].mapRect(QRectF(strip.adjusted(-1, -1, 1, 1)))
            draw_table_top(painter, self._plan, self._rules, part)
        self._rows_drawn += strip.height()
        return part

    def _drafted(self) -> QImage:
        whole = QRectF(0, 0, self._plan.width, self._plan.height)
        pixels = (whole.size() * (_DRAFT_WIDTH / whole.width())).toSize()
        draft = picture(
            lambda painter: draw_table_top(painter, self._plan, self._rules, whole), whole, pixels
        )
        return draft.convertToFormat(QImage.Format.Format_RGB32)


def _paint_rows(
    painter: QPainter, target: QRectF, image: QImage, top: float, bottom: float
) -> None:
    """Paint the part of an image between two shares of its height."""

    def rows(rect: QRectF) -> QRectF:
        return QRectF(0, rect.height() * top, rect.width(), rect.height() * (bottom - top))

    if bottom > top:
        painter.drawImage(rows(target), image, rows(QRectF(image.rect())))
