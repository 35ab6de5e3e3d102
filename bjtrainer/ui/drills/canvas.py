"""Where scenes are painted, and how each kind of scene finds its painter."""

from functools import singledispatch

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bjtrainer.training.drills.scenes import Scene

# The felt scales this as one piece. A scene's signs go down its left side.
CANVAS = QRectF(0, 0, 840, 440)
SIGNS_WIDTH = 170


def clear_of_signs(scene: Scene) -> QRectF:
    """The middle of the canvas, as wide as the scene's signs allow."""
    margin = SIGNS_WIDTH + 10 if scene.signs else 30
    return CANVAS.adjusted(margin, 0, -margin, 0)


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
