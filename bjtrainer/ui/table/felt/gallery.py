"""Pictures of drawings, kept so that a frame is a few image copies."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QElapsedTimer, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from bjtrainer.ui.art.drawing import Drawing, picture

_MOST_BYTES = 32 * 2**20
_DRAWING_NANOSECONDS = 4_000_000
_SIZES_PER_DOUBLING = 3


class Gallery:
    """Rations new pictures, so that no frame is long.

    Once a frame's time for drawing is spent, a picture of another size stands in, and ``owed``
    gathers what the next frame must paint again.
    """

    def __init__(self) -> None:
        self.owed = QRegion()
        self._pictures: OrderedDict[Hashable, dict[int, QImage]] = OrderedDict()
        self._bytes = 0
        self._spent = 0
        self._rough = False

    def start_frame(self, *, rough: bool) -> None:
        """A rough frame draws nothing new."""
        self.owed = QRegion()
        self._spent = 0
        self._rough = rough

    def paint(
        self,
        painter: QPainter,
        bounds: QRectF,
        drawing: Callable[..., None],
        *details: Hashable,
        may_wait: bool = False,
    ) -> None:
        """Paint what ``drawing(painter, *details)`` would, which lies within ``bounds``.

        With ``may_wait``, it is left for the next frame if there is no time and no stand-in.
        """
        key = (drawing, details)
        sizes = self._pictures.setdefault(key, {})
        self._pictures.move_to_end(key)
        size = _size_for(painter)
        out_of_time = (sizes or may_wait) and self._spent > _DRAWING_NANOSECONDS
        if size not in sizes and (self._rough or out_of_time):
            self.owed += painter.transform().mapRect(bounds).toAlignedRect()
            size = max(sizes, default=size)
        elif size not in sizes:
            sizes[size] = self._draw(lambda fresh: drawing(fresh, *details), bounds, size)
        if size in sizes:
            painter.drawImage(bounds, sizes[size])

    def _draw(self, drawing: Drawing, bounds: QRectF, size: int) -> QImage:
        stopwatch = QElapsedTimer()
        stopwatch.start()
        pixels = (bounds.size() * 2 ** (size / _SIZES_PER_DOUBLING)).toSize()
        image = picture(drawing, bounds, pixels)
        self._spent += stopwatch.nsecsElapsed()
        self._bytes += image.sizeInBytes()
        while self._bytes > _MOST_BYTES and len(self._pictures) > 1:
            _, oldest = self._pictures.popitem(last=False)
            self._bytes -= sum(old.sizeInBytes() for old in oldest.values())
        return image


def _size_for(painter: QPainter) -> int:
    """Pictures come in steps of size. Spare pixels keep a small one sharp when it is tilted."""
    to_device = painter.deviceTransform()
    scale = math.hypot(to_device.m21(), to_device.m22())
    return math.ceil(_SIZES_PER_DOUBLING * math.log2(max(scale, min(scale * 1.6, 1.55))))
