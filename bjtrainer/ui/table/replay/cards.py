"""One round's cards in the order that they showed, with the count under each."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.game.cards import face_name
from bjtrainer.strategy.counting import signed
from bjtrainer.training.slips.causes import Slip
from bjtrainer.training.slips.trail import Shown, Stretch
from bjtrainer.ui.art.cards import paint_mini_card
from bjtrainer.ui.theme import COLOURS, Size, font
from bjtrainer.ui.widgets.painting import CENTRE, inset, paint_box, paint_text, painting, stroke

_HEIGHT = 236
_LARGEST_SCALE = 1.4
_LEGEND = 44
_CARD = (46, 62)
_PITCH = 52
_BETWEEN_STAGES = 14
_ROW = 118
_LINE = 17


class RoundCards(QWidget):
    def __init__(self, stretch: Stretch) -> None:
        super().__init__()
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("The round’s cards")
        self._stretch = stretch
        self._places: list[int] = []
        self.marked: tuple[int, ...] = ()

    def show_round(self, number: int, slip: Slip | None) -> None:
        stretch = self._stretch
        self._places = [n for n in range(len(stretch.cards)) if stretch.round_of(n) == number]
        self.marked = slip.places if slip else ()
        self.setAccessibleDescription(", ".join(map(self._describe, self._places)))
        self.update()

    def _describe(self, place: int) -> str:
        shown, suspect = self._stretch.cards[place], " (suspect)" * (place in self.marked)
        return f"{face_name(shown.card.face)}{suspect} makes {signed(shown.running)}"

    def _lay_out(self, width: float) -> Iterator[tuple[int, QRectF]]:
        """A stage starts a new row if it would fit there and not here."""
        x, y = _LEGEND, _LINE
        for _, run in groupby(self._places, lambda place: self._stretch.cards[place].stage):
            places = list(run)
            if x > _LEGEND and x + len(places) * _PITCH > width:
                x, y = _LEGEND, y + _ROW
            for place in places:
                yield place, QRectF(x, y, *_CARD)
                x += _PITCH
            x += _BETWEEN_STAGES

    def _fitted(self) -> tuple[float, list[tuple[int, QRectF]]]:
        """The largest scale at which the whole round is in view, and its cards at that scale."""
        scale = _LARGEST_SCALE
        while True:
            cards = list(self._lay_out(self.width() / scale))
            rows = len({rect.top() for _, rect in cards})
            widest = max((rect.right() for _, rect in cards), default=0) + _BETWEEN_STAGES
            if rows * _ROW * scale <= _HEIGHT and widest * scale <= self.width():
                return scale, cards
            scale *= 0.92

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, cards = self._fitted()
        with painting(self) as painter:
            painter.scale(scale, scale)
            stage = None
            for place, rect in cards:
                shown = self._stretch.cards[place]
                if shown.stage != stage:
                    stage = shown.stage
                    self._paint_heading(painter, rect, self._stretch.stages[stage].name)
                _paint_card(painter, rect, shown, marked=place in self.marked)

    def _paint_heading(self, painter: QPainter, card: QRectF, name: str) -> None:
        note = font(Size.LABEL, 600)
        above = QRectF(card.left(), card.top() - _LINE, _PITCH + _BETWEEN_STAGES, _LINE - 4)
        paint_text(painter, above, name, note, COLOURS.muted)
        if card.left() == _LEGEND:
            for line, legend in enumerate(("Tag", "Count")):
                beside = _line_under(card, line).translated(-_LEGEND, 0)
                paint_text(painter, beside, legend, note, COLOURS.muted)


def _paint_card(painter: QPainter, rect: QRectF, shown: Shown, *, marked: bool) -> None:
    paint_mini_card(painter, rect, shown.card.face)
    if marked:
        whole = rect.united(_line_under(rect, 1))
        paint_box(painter, inset(whole, -3), 7, None, stroke(COLOURS.wrong, 2))
    tag, count = _line_under(rect, 0), _line_under(rect, 1)
    paint_text(painter, tag, signed(shown.tag), font(Size.NOTE), COLOURS.muted, CENTRE)
    paint_text(painter, count, signed(shown.running), font(Size.HEADING, 700), COLOURS.gold, CENTRE)


def _line_under(card: QRectF, line: int) -> QRectF:
    return QRectF(card.left(), card.bottom() + line * (_LINE - 1), card.width(), _LINE)
