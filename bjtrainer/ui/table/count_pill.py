"""The count, hidden unless it is peeked at."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent

from bjtrainer.game.cards import DECK
from bjtrainer.strategy.counting import signed
from bjtrainer.training.reading import CountReading, decks_text
from bjtrainer.ui.theme import COLOURS, Size, font
from bjtrainer.ui.widgets.keys import paint_key_cap
from bjtrainer.ui.widgets.painting import (
    CENTRE,
    RIGHT,
    paint_box,
    paint_dot,
    paint_text,
    painting,
    stroke,
)
from bjtrainer.ui.widgets.pressable import Pressable


def _parts(count: CountReading) -> list[str]:
    running, decks = signed(count.running), decks_text(count.decks * DECK)
    if not count.counting.system.balanced:
        return [f"Running count {running}"]
    true = f"True {signed(count.true_count)}"
    if count.unseen_aces is None:
        return [f"Count {running}", decks, true]
    return [running, true, f"{count.unseen_aces} A left", f"Bet {signed(count.bet_count)}"]


class CountPill(Pressable):
    def __init__(self) -> None:
        super().__init__("Count")
        self.setFixedSize(244, 34)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip("The running count, the decks unseen, and the true count: one ÷ the other")
        self.show_count(None)

    def show_count(self, count: CountReading | None) -> None:
        self.words = " · ".join(_parts(count)) if count else ""
        self.setAccessibleDescription(self.words or "Hidden. Hold C to peek.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pill = QRectF(self.rect())
        inner, middle = pill.adjusted(16, 0, -40, 0), pill.center().y()
        with painting(self) as painter:
            paint_box(painter, pill, middle, COLOURS.panel, stroke(COLOURS.line))
            if self.words:
                paint_text(painter, pill, self.words, font(Size.BODY, 700), COLOURS.gold, CENTRE)
                return
            paint_text(painter, inner, "Count", font(Size.BODY, 600), COLOURS.text)
            for dot in range(3):
                paint_dot(painter, QPointF(68 + 10 * dot, middle), 2.8, COLOURS.muted)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            paint_text(painter, inner, "Hold to peek", font(Size.NOTE), COLOURS.muted, RIGHT)
            paint_key_cap(painter, QPointF(pill.right() - 33, middle), "C")
