"""Where the parts of the lying pack go in the scene."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPolygonF

# From the front of the pack to its back.
DEPTH = QPointF(44, -28)
PILL_ROW = 80


@dataclass(frozen=True)
class PackLayout:
    scene: QSizeF
    cards: int

    @property
    def face(self) -> QRectF:
        """The long side that faces the player, with the top of the pack on the left."""
        height = self.scene.height() * 0.225
        return QRectF(62, self.scene.height() - 76 - height, self.scene.width() - 132, height)

    @property
    def chart(self) -> QRectF:
        face = self.face
        return QRectF(QPointF(face.left(), PILL_ROW + 20), face.topRight() + QPointF(0, -42))

    def x(self, cards_in_front: float) -> float:
        face = self.face
        return face.left() + face.width() * cards_in_front / self.cards

    def cards_in_front_of(self, x: float) -> float:
        face = self.face
        return (x - face.left()) / face.width() * self.cards

    def front(self, cards: range) -> QRectF:
        face = self.face
        face.setLeft(self.x(cards.start))
        face.setRight(self.x(cards.stop))
        return face

    def kept_inside(self, rect: QRectF) -> QRectF:
        left = min(max(rect.left(), 16), self.scene.width() - 16 - rect.width())
        return rect.translated(left - rect.left(), 0)


def receding(start: QPointF, end: QPointF) -> QPolygonF:
    """The surface that runs back from an edge of the front."""
    return QPolygonF([start, end, end + DEPTH, start + DEPTH])
