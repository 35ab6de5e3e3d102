"""Strokes that the hand-painted widgets share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QLinearGradient,
    QPaintDevice,
    QPainter,
    QPen,
)

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value

Colour = str | QColor


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter


def stroke(colour: Colour, width: float = 1.0, dashes: Sequence[float] = ()) -> QPen:
    """A round-ended pen. Dashes and gaps are measured in its own width."""
    pen = QPen(QColor(colour), width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setDashPattern(list(dashes))
    return pen


def downward(rect: QRectF, top: Colour, bottom: Colour) -> QLinearGradient:
    gradient = QLinearGradient(rect.topLeft(), rect.bottomLeft())
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


def inset(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(margin, margin, -margin, -margin)


def paint_box(
    painter: QPainter,
    rect: QRectF,
    radius: float,
    fill: Colour | QGradient | None,
    border: QPen | None = None,
) -> None:
    """A rounded box whose border lies wholly inside ``rect``."""
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(QBrush(fill if isinstance(fill, QGradient) else QColor(fill)))
    painter.setPen(Qt.PenStyle.NoPen if border is None else border)
    painter.drawRoundedRect(inset(rect, border.widthF() / 2 if border else 0), radius, radius)


@lru_cache(maxsize=2048)
def text_width(text: str, face: QFont) -> float:
    return QFontMetricsF(face).horizontalAdvance(text)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    face: QFont,
    colour: Colour,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, centred in the height of ``rect`` and elided to its width."""
    if text_width(text, face) > rect.width() + 1:
        text = QFontMetricsF(face).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(face)
    painter.setPen(QColor(colour))
    painter.drawText(rect, align.value | _ONE_LINE, text)


def paint_dot(painter: QPainter, centre: QPointF, radius: float, colour: Colour) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, radius, radius)
