"""A sitting's accuracy, quiz by quiz."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bjtrainer.game.money import dollars
from bjtrainer.training.grade import Quiz, Verdict
from bjtrainer.training.history import Score
from bjtrainer.ui.review import words
from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.painting import RIGHT, paint_box, paint_text, painting, stroke
from bjtrainer.ui.widgets.verdict import VERDICT_COLOURS

_COLUMNS = {"Accuracy": 42, "Right": 46, "Close": 42, "Wrong": 46, "Time": 50, "Cost": 70}
_NAME_WIDTH = 100
_HEAD = 20
_LEAST_ROW = 27
_BAR = 8
_LEAST_BAR = 36


def _cells(score: Score) -> tuple[str, ...]:
    tallies = (f"{tally:,}" for tally in (score.right, score.close, score.wrong))
    mean_time = f"{score.seconds / score.answers:.1f} s"
    return (words.accuracy(score), *tallies, mean_time, dollars(score.cost))


class ScoreTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Accuracy by quiz")
        self.setToolTip(
            "Accuracy is the share of answers that were right or close, and time is the mean.\n"
            "A cost below zero is a gain: a play off the chart was better on those very cards."
        )
        width = _NAME_WIDTH + _LEAST_BAR + sum(_COLUMNS.values())
        self.setMinimumSize(width, _HEAD + _LEAST_ROW * len(Quiz))
        self._scores: Mapping[Quiz, Score] = {}

    def set_scores(self, scores: Mapping[Quiz, Score]) -> None:
        self._scores = scores
        told = (
            f"{quiz.heading}: "
            + ", ".join(map(" ".join, zip(_COLUMNS, _cells(score), strict=True)))
            for quiz, score in scores.items()
        )
        self.setAccessibleDescription(". ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height = (self.height() - _HEAD) // len(Quiz)
        with painting(self) as painter:
            head = QRectF(0, 0, self.width(), _HEAD - 4)
            self._paint_cells(painter, head, list(_COLUMNS), font(Size.LABEL), COLOURS.muted)
            for index, quiz in enumerate(Quiz):
                row = QRectF(0, _HEAD + index * height, self.width(), height)
                painter.setPen(stroke(tint(COLOURS.line, 0.6)))
                painter.drawLine(QLineF(row.topLeft(), row.topRight()).translated(0, 0.5))
                self._paint_row(painter, row, quiz)

    def _paint_row(self, painter: QPainter, row: QRectF, quiz: Quiz) -> None:
        score = self._scores.get(quiz)
        ink = COLOURS.text if score else COLOURS.muted
        paint_text(painter, row, quiz.heading, font(Size.BODY, 600), ink)
        if not score:
            paint_text(painter, row, "Not asked", font(Size.NOTE, 400), COLOURS.muted, RIGHT)
            return
        self._paint_cells(painter, row, _cells(score), font(Size.NOTE, 600), COLOURS.text)
        room = row.width() - _NAME_WIDTH - sum(_COLUMNS.values()) * self._spread
        self._paint_bar(
            painter, QRectF(_NAME_WIDTH, row.center().y() - _BAR / 2, room, _BAR), score
        )

    @property
    def _spread(self) -> float:
        """The figures take a third of any spare width, and the bars the rest."""
        return 1 + (self.width() - self.minimumWidth()) / 3 / sum(_COLUMNS.values())

    def _paint_cells(
        self, painter: QPainter, row: QRectF, cells: Sequence[str], face: QFont, ink: str
    ) -> None:
        right = row.right()
        for text, width in reversed(list(zip(cells, _COLUMNS.values(), strict=True))):
            paint_text(painter, QRectF(0, row.top(), right, row.height()), text, face, ink, RIGHT)
            right -= width * self._spread

    def _paint_bar(self, painter: QPainter, track: QRectF, score: Score) -> None:
        """Each verdict's bar lies over the longer one of the next."""
        reaches = (score.right, score.right + score.close, score.answers)
        tallies = (score.right, score.close, score.wrong)
        for verdict, tally, reach in reversed(list(zip(Verdict, tallies, reaches, strict=True))):
            if tally:
                bar = track.adjusted(0, 0, -track.width() * (1 - reach / score.answers), 0)
                paint_box(painter, bar, _BAR / 2, VERDICT_COLOURS[verdict])
