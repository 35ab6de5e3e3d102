"""Where scenes are painted, and how each kind of scene finds its painter."""

from functools import singledispatch

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bjtrainer.training.drills.scenes import Scene

# The felt scales this as one piece. A scene's signs go down its left side, in the first 170.
CANVAS = QRectF(0, 0, 840, 440)


@singledispatch
def paint_scene(scene: Scene, painter: QPainter) -> None:
    """A bare ``Scene`` is the empty felt."""


@singledispatch
def paint_marker(scene: Scene, painter: QPainter, place: int) -> None:
    """Show where the answer to a ``Place`` stands."""


@singledispatch
def place_at(scene: Scene, point: QPointF) -> int | None:
    """The answer to a ``Place`` that the mouse points at."""
    return None
