"""The SVG icons, in any colour."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from bjtrainer.bundled import resource
from bjtrainer.ui.widgets.painting import painting


@lru_cache(maxsize=256)
def icon_pixmap(name: str, pixels: int, colour: str | None = None) -> QPixmap:
    """A square icon, recoloured unless ``colour`` is None."""
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with painting(pixmap) as painter:
        QSvgRenderer(resource(f"art/icons/{name}.svg").read_bytes()).render(painter)
        if colour:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(pixmap.rect(), QColor(colour))
    return pixmap


def paint_icon(
    painter: QPainter, centre: QPointF, size: float, name: str, colour: str | None = None
) -> None:
    """The icon is rendered for the device's own pixels, so it is sharp at any scale."""
    zoom = painter.deviceTransform().m11()
    pixmap = icon_pixmap(name, round(size * zoom), colour)
    target = QRectF(0, 0, pixmap.width() / zoom, pixmap.height() / zoom)
    target.moveCenter(centre)
    painter.drawPixmap(target, pixmap, QRectF(pixmap.rect()))
