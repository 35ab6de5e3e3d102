"""A row of the ten values, to click, with how many of each are left."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from bjtrainer.game.cards import VALUES, Counts, value_name
from bjtrainer.ui.art.cards import CARD, paint_mini_card
from bjtrainer.ui.theme import COLOURS, Size, font
from bjtrainer.ui.widgets.painting import CENTRE, paint_text, painting
from bjtrainer.ui.widgets.pressable import Pressable

_MARGIN = 4
_FIGURE_HEIGHT = 20


class _Card(Pressable):
    def __init__(self, rank: str, suit: str) -> None:
        super().__init__(rank)
        self.setMinimumSize(44, 74)
        self.setMaximumHeight(130)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        # The cards can be typed, so Tab need not stop on each.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._face, self._left = rank + suit, ""

    def show_left(self, cards: int) -> None:
        self._left = str(cards)
        self.setAccessibleDescription(f"{cards} left")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_FIGURE_HEIGHT)
        card = QRectF(room)
        card.setSize(CARD.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        card.moveCenter(room.center())
        with painting(self) as painter:
            paint_mini_card(painter, card.translated(0, -3 * self.hovered), self._face)
            words = QRectF(0, card.bottom() + 3, self.width(), 16)
            paint_text(painter, words, self._left, font(Size.NOTE, 600), COLOURS.muted, CENTRE)


class CardRow(QWidget):
    clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Cards to add")
        self.setToolTip(
            "Click to add a card to the box with the cursor. Under each: how many are left"
        )
        self.cards = {value: _Card(value_name(value), "hs"[value % 2]) for value in VALUES}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for card in self.cards.values():
            card.clicked.connect(lambda _=False, card=card: self.clicked.emit(card.text()))
            row.addWidget(card)

    def show_left(self, unseen: Counts) -> None:
        for card, left in zip(self.cards.values(), unseen, strict=True):
            card.show_left(left)
