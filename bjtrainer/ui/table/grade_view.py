"""The parts that show a grade, wherever it appears."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from bjtrainer.training.grade import Figure, Figures
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.bars import Bar
from bjtrainer.ui.widgets.text import label
from bjtrainer.ui.widgets.verdict import VERDICT_COLOURS, VerdictBadge


class Headline(QWidget):
    """A verdict's badge beside a headline and a line of detail."""

    def __init__(self) -> None:
        super().__init__()
        self._badge = VerdictBadge()
        self._headline = label("", 16, weight=700)
        self._detail = label("", Size.NOTE, COLOURS.muted, wrap=True)
        self._headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self._headline)
        words.addWidget(self._detail)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(9)
        row.addWidget(self._badge)
        row.addLayout(words, stretch=1)

    def say(self, verdict: str, headline: str, detail: str) -> None:
        self._badge.set_verdict(verdict)
        self._headline.setText(headline)
        self._detail.setText(detail)
        self.setAccessibleName(f"{verdict}: {headline}. {detail}")


def bars_of(figures: Figures, verdict: str = "note") -> list[Bar]:
    """The right answer is ticked, and the one given takes the verdict's sign."""

    def bar(figure: Figure) -> Bar:
        mark = "right" if figure.correct else verdict if figure.given else ""
        colour = VERDICT_COLOURS.get(mark, COLOURS.muted)
        return Bar(figure.label, figure.value, figure.text, colour, mark)

    return [bar(figure) for figure in figures.rows]
