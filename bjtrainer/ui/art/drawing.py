"""The few strokes that all the art is made of."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGradient, QImage, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtSvg import QSvgRenderer

from bjtrainer.bundled import resource
from bjtrainer.ui.theme import font

Drawing = Callable[[QPainter], None]
Recolouring = tuple[tuple[str, str], ...]

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


@contextmanager
def placed(
    painter: QPainter, x: float = 0, y: float = 0, angle: float = 0, scale: float = 1
) -> Iterator[None]:
    """Draw about another origin, and leave the painter as it was."""
    painter.save()
    painter.translate(x, y)
    painter.rotate(angle)
    painter.scale(scale, scale)
    try:
        yield
    finally:
        painter.restore()


def ink(
    painter: QPainter,
    fill: QColor | QGradient | None,
    line: QColor | None = None,
    width: float = 1,
) -> None:
    """Choose the fill and the outline of the next shapes."""
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    if line is None:
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        painter.setPen(QPen(line, width, c=Qt.PenCapStyle.RoundCap))


def draw_svg(painter: QPainter, name: str, recolouring: Recolouring = ()) -> None:
    """Draw a file of ``resources/art`` in its own coordinates, with some colours exchanged."""
    renderer = _renderer(name, recolouring)
    renderer.render(painter, renderer.viewBoxF())


def svg_bounds(name: str) -> QRectF:
    return _renderer(name, ()).viewBoxF()


@lru_cache(maxsize=64)
def _renderer(name: str, recolouring: Recolouring) -> QSvgRenderer:
    colours = dict(recolouring)
    text = resource(f"art/{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(re.sub(r"#\w{6}", lambda old: colours.get(old[0], old[0]), text).encode())


@lru_cache(maxsize=64)
def lettering(text: str, size: float, widest: float, weight: int = 700) -> QPainterPath:
    """The outline of a few characters about the origin, squeezed if wider than ``widest``."""
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    outline.addText(0, 36.4, font(100, weight), text)  # Inter's capitals are 72.8% of its size.
    box = outline.boundingRect()
    outline.translate(-box.center().x(), 0)
    return QTransform.fromScale(min(size / 100, widest / box.width()), size / 100).map(outline)


def picture(drawing: Drawing, bounds: QRectF, pixels: QSize) -> QImage:
    """What lies within ``bounds`` of a drawing, as an image that is quick to paint."""
    image = QImage(pixels.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(image.width() / bounds.width(), image.height() / bounds.height())
        painter.translate(-bounds.topLeft())
        drawing(painter)
    return image
