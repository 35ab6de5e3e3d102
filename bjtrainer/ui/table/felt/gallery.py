"""Pictures of drawings, kept so that a frame is a few image copies."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QDeadlineTimer, QRectF
from PySide6.QtGui import QImage, QPainter

from bjtrainer.ui.art.drawing import picture

_MOST_BYTES = 64 * 2**20
_DRAWING_MILLISECONDS = 6
_SIZES_PER_DOUBLING = 3


class Gallery:
    """Rations new pictures: when a frame's time is spent, one of another size stands in."""

    def __init__(self) -> None:
        self.owing = False
        self._pictures: OrderedDict[Hashable, dict[int, QImage]] = OrderedDict()
        self._bytes = 0
        self._deadline = QDeadlineTimer()

    def start_frame(self) -> None:
        self.owing = False
        self._deadline = QDeadlineTimer(_DRAWING_MILLISECONDS)

    def paint(
        self, painter: QPainter, bounds: QRectF, drawing: Callable[..., None], *details: Hashable
    ) -> None:
        """Paint what ``drawing(painter, *details)`` would, which lies within ``bounds``."""
        key = (drawing, details)
        sizes = self._pictures.setdefault(key, {})
        self._pictures.move_to_end(key)
        size = _size_for(painter)
        if size not in sizes and sizes and self._deadline.hasExpired():
            self.owing = True
            size = max(sizes)
        if size not in sizes:
            pixels = (bounds.size() * 2 ** (size / _SIZES_PER_DOUBLING)).toSize()
            sizes[size] = picture(lambda fresh: drawing(fresh, *details), bounds, pixels)
            self._make_room(sizes[size].sizeInBytes())
        painter.drawImage(bounds, sizes[size])

    def _make_room(self, added: int) -> None:
        self._bytes += added
        while self._bytes > _MOST_BYTES:
            _, oldest = self._pictures.popitem(last=False)
            self._bytes -= sum(image.sizeInBytes() for image in oldest.values())


def _size_for(painter: QPainter) -> int:
    """Pictures come in steps of size. Spare pixels keep a small one sharp when it is tilted."""
    to_device = painter.deviceTransform()
    scale = math.hypot(to_device.m21(), to_device.m22())
    return math.ceil(_SIZES_PER_DOUBLING * math.log2(max(scale, min(scale * 1.6, 2))))
