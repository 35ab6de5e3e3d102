"""Noted aces as small cards: the keys, then the ace."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.game.cards import face_name
from bjtrainer.sequencing.keys import NotedAce
from bjtrainer.training.reading import decks_text
from bjtrainer.ui.art.cards import paint_mini_card
from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.painting import CENTRE, paint_box, paint_text, painting, stroke

_CARD_SHAPE = 1.42
_NOTE_HEIGHT = 15


class AceTiles(QWidget):
    """A row of ``slots`` tiles. Each has a note, which by default is its depth in the tray."""

    def __init__(self, name: str, slots: int, when_empty: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._slots = slots
        self._when_empty = when_empty
        self.show_aces(())

    def show_aces(self, aces: Sequence[NotedAce], notes: Sequence[str] = ()) -> None:
        self._tiles = list(zip(aces, notes or [decks_text(a.depth) for a in aces], strict=True))
        spoken = (" then ".join(map(face_name, (*ace.keys, ace.ace))) for ace in aces)
        self._words = self._when_empty
        self.setAccessibleDescription("; ".join(spoken) or self._words)
        self.update()

    def say(self, words: str) -> None:
        """Show these in place of any aces."""
        self._tiles, self._words = [], words
        self.setAccessibleDescription(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with painting(self) as painter:
            if not self._tiles:
                paint_box(painter, area, 8, None, stroke(COLOURS.line, 1, (3, 3)))
                painter.setFont(font(Size.LABEL))
                painter.setPen(tint(COLOURS.muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area.adjusted(8, 0, -8, 0), centred, self._words)
            width = (area.width() + 4) / self._slots
            for slot, (ace, note) in enumerate(self._tiles):
                _paint_tile(painter, QRectF(slot * width, 0, width - 4, area.height()), ace, note)


def _paint_tile(painter: QPainter, tile: QRectF, noted: NotedAce, note: str) -> None:
    paint_box(painter, tile, 8, COLOURS.raised)
    width = int(min((tile.width() - 14) / 3.1, (tile.height() - _NOTE_HEIGHT - 6) / _CARD_SHAPE))
    gap = width / 10
    span = len(noted.keys) * (width + gap) + gap + width
    card = QRectF(0, 0, width, round(width * _CARD_SHAPE))
    top = tile.top() + (tile.height() - _NOTE_HEIGHT - card.height()) / 2 + 1
    card.moveTopLeft(QPointF(round(tile.center().x() - span / 2), round(top)))
    for key in noted.keys:
        paint_mini_card(painter, card, key)
        card.translate(round(width + gap), 0)
    card.translate(gap, 0)
    paint_box(painter, card, width / 7, tint(COLOURS.ace, 0.14), stroke(COLOURS.ace))
    face = font(round(width * 0.58), 700)
    for sign, shift in zip(face_name(noted.ace), (-0.2, 0.2), strict=True):
        place = card.translated(0, shift * card.height())
        paint_text(painter, place, sign, face, COLOURS.ace, CENTRE)
    line = QRectF(tile.left(), tile.bottom() - _NOTE_HEIGHT - 1, tile.width(), _NOTE_HEIGHT)
    paint_text(painter, line, note, font(Size.LABEL), COLOURS.muted, CENTRE)
