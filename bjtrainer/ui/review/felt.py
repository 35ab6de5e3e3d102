"""The two pieces of felt: a sitting's result, and the invitation to play a first one."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from bjtrainer.game.money import dollars
from bjtrainer.training.curve import CurvePoint
from bjtrainer.training.history import SittingSummary
from bjtrainer.ui.art.cards import paint_card
from bjtrainer.ui.review import words
from bjtrainer.ui.review.parts import Stat
from bjtrainer.ui.theme import COLOURS, MARGIN, PADDING, PANEL_RADIUS, Size, tint
from bjtrainer.ui.widgets.painting import paint_box, painting, stroke
from bjtrainer.ui.widgets.text import caption, label, set_colour

_EXPECTED_TIP = (
    "What your own bets and plays win on average, with the luck taken out.\n"
    "It goes by the count alone: a gain from a located ace shows as luck."
)
_LUCK_TIP = (
    "The result less what was expected. A swing is ordinary within one\n"
    "standard deviation, large within two, and rare beyond."
)
_CARD = QRectF(-41, -57.5, 82, 115)


class _Felt(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        lamp = QPointF(rect.width(), rect.height() / 2)
        glow = QRadialGradient(lamp, rect.width() * 0.8)
        glow.setColorAt(0, QColor(COLOURS.felt).darker(112))
        glow.setColorAt(1, QColor(COLOURS.felt_edge))
        with painting(self) as painter:
            paint_box(painter, rect, PANEL_RADIUS, glow, stroke(tint(COLOURS.felt, 0.7)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(stroke(tint(COLOURS.felt_print, 0.28), 1.2))
            for radius in (128, 146):
                painter.drawEllipse(QPointF(rect.width() + 30, -44), radius, radius)

    def _paint_blackjack(self, centre: QPointF, scale: float) -> None:
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for face, side in (("Ah", -1), ("Ts", 1)):
                painter.resetTransform()
                painter.translate(centre + QPointF(27 * side * scale, 0))
                painter.rotate(9 * side)
                paint_card(painter, QRectF(_CARD.topLeft() * scale, _CARD.size() * scale), face)


class Result(_Felt):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Result")
        self._title = caption("")
        set_colour(self._title, COLOURS.felt_print)
        pale = COLOURS.felt_text
        self._net = Stat("your result", Size.HERO, "Won or lost in this sitting.", pale)
        self._expected = Stat("expected from your play", Size.MONEY, _EXPECTED_TIP, pale)
        self._luck = Stat("luck", Size.MONEY, _LUCK_TIP, pale)
        self._account = label(colour=pale, wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(MARGIN, PADDING, MARGIN, PADDING)
        column.setSpacing(6)
        column.addWidget(self._title)
        column.addLayout(self._sum())
        column.addSpacing(2)
        column.addWidget(self._account)

    def _sum(self) -> QHBoxLayout:
        equals, self._sign = (label(sign, Size.MONEY, COLOURS.felt_print, 400) for sign in "=+")
        row = QHBoxLayout()
        row.setSpacing(MARGIN)
        for term in (self._net, equals, self._expected, self._sign, self._luck):
            row.addWidget(term, alignment=Qt.AlignmentFlag.AlignBottom)
        for sign in (equals, self._sign):
            sign.setContentsMargins(0, 0, 0, PADDING)
        row.addStretch()
        return row

    def set_sitting(self, sitting: SittingSummary, end: CurvePoint) -> None:
        played = f"{words.counted(sitting.rounds, 'round')} in {words.length(sitting)}"
        self._title.setText(f"{words.when(sitting.began)}  ·  {sitting.game}  ·  {played}")
        split = words.Split.of(end)
        self._net.set_figure(dollars(sitting.net, signed=True))
        self._expected.set_figure(dollars(split.expected, signed=True))
        self._sign.setText("−" if split.luck < 0 else "+")
        self._luck.set_name("bad luck" if split.luck < 0 else "good luck" if split.luck else "luck")
        self._luck.set_figure(dollars(abs(split.luck)))
        self._account.setText(str(split))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._paint_blackjack(QPointF(self.width() - 78, 51), 0.6)


class Invitation(_Felt):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("No sittings yet")
        self.setFixedSize(820, 270)
        kicker = caption("No sittings yet")
        set_colour(kicker, COLOURS.felt_print)
        advice = (
            "Open the Table from the side bar and deal. Each sitting is kept here, with your "
            "accuracy, your costliest mistakes, and how much of the result was luck."
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(36, 0, 330, 0)
        column.setSpacing(10)
        column.addStretch()
        column.addWidget(kicker)
        column.addWidget(label("Play a few rounds first", Size.HERO, weight=700))
        column.addWidget(label(advice, Size.HEADING, COLOURS.felt_text, 400, wrap=True))
        column.addStretch()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._paint_blackjack(QPointF(self.width() - 172, self.height() / 2), 1.4)
