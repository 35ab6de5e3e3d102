"""A sitting's costliest mistakes, as many as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from bjtrainer.training.history import Answer
from bjtrainer.ui.review import words
from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.icons import paint_icon
from bjtrainer.ui.widgets.painting import (
    CENTRE,
    RIGHT,
    paint_dot,
    paint_text,
    painting,
    text_width,
)
from bjtrainer.ui.widgets.verdict import VERDICT_COLOURS

_LEAST_ROW = 40
_LINE = 17
_INDENT = 32


def _lines(answer: Answer) -> tuple[tuple[str, str], ...]:
    right_answer, given = words.mistake(answer)
    # Nothing is priced in the ace cycle, which is not to say that a slip there is free.
    cost = words.cost(answer.grade.cost) if answer.grade.cost else ""
    return (right_answer, cost), (given, f"round {answer.round_number:,}")


def _told(answer: Answer) -> str:
    (right_answer, cost), (given, round_name) = _lines(answer)
    return f"{round_name.capitalize()}: {given}. {right_answer}. {cost}".strip()


class MistakeList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Costliest mistakes")
        self.setMinimumSize(240, 4 * _LEAST_ROW)
        self._mistakes: Sequence[Answer] = ()
        self._if_none = ""

    def set_mistakes(self, mistakes: Sequence[Answer], *, asked: bool) -> None:
        self._mistakes = mistakes
        self._if_none = "None: every answer was right" if asked else "No questions were asked"
        self.setAccessibleDescription("\n".join(map(_told, mistakes)) or self._if_none)
        self.update()

    def _rows(self) -> list[tuple[QRectF, Answer]]:
        room = self.height() // _LEAST_ROW
        height = self.height() // room
        return [
            (QRectF(0, index * height, self.width(), height), answer)
            for index, answer in enumerate(self._mistakes[:room])
        ]

    def event(self, event: QEvent) -> bool:
        """A long line is cut short, so the tooltip gives it whole."""
        if isinstance(event, QHelpEvent):
            under = (_told(answer) for row, answer in self._rows() if row.contains(event.pos()))
            QToolTip.showText(event.globalPos(), next(under, ""), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for row, answer in self._rows():
                self._paint_row(painter, row, answer)
            if not self._mistakes:
                whole = QRectF(self.rect())
                paint_text(painter, whole, self._if_none, font(Size.BODY), COLOURS.muted, CENTRE)

    def _paint_row(self, painter: QPainter, row: QRectF, answer: Answer) -> None:
        verdict, middle = answer.grade.verdict, row.center().y()
        colour = VERDICT_COLOURS[verdict]
        paint_dot(painter, QPointF(11, middle), 11, tint(colour, 0.18))
        paint_icon(painter, QPointF(11, middle), 20, verdict, colour)
        line = QRectF(_INDENT, middle - _LINE, row.width() - _INDENT, _LINE)
        styles = (
            (font(Size.BODY, 600), COLOURS.text, words.result_colour(-answer.grade.cost)),
            (font(Size.NOTE, 400), COLOURS.muted, COLOURS.muted),
        )
        for (left, right), (face, left_ink, right_ink) in zip(_lines(answer), styles, strict=True):
            room = line.adjusted(0, 0, -text_width(right, face) - 8, 0)
            paint_text(painter, room, left, face, left_ink)
            paint_text(painter, line, right, face, right_ink, RIGHT)
            line.translate(0, _LINE)
