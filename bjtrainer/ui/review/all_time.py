"""The totals of every sitting."""

from PySide6.QtWidgets import QGridLayout

from bjtrainer.game.money import dollars
from bjtrainer.records.profile import Totals
from bjtrainer.training.history import Score
from bjtrainer.ui.review import words
from bjtrainer.ui.review.parts import Stat, heading
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.text import label

_FIGURE = 20


class AllTime(Panel):
    def __init__(self) -> None:
        super().__init__("All time")
        self._sittings = label(size=Size.NOTE, colour=COLOURS.muted)
        self._rounds = Stat("rounds", _FIGURE, "Rounds dealt, with those that you sat out.")
        self._accuracy = Stat("accuracy", _FIGURE, words.ACCURACY_TIP)
        self._net = Stat("result", _FIGURE, "Won or lost in all, over every bankroll.")
        self._cost = Stat("cost of mistakes", _FIGURE, words.COST_TIP)
        grid = QGridLayout()
        grid.setVerticalSpacing(10)
        for index, stat in enumerate((self._rounds, self._accuracy, self._net, self._cost)):
            grid.addWidget(stat, *divmod(index, 2))
        self.body.addLayout(heading("All time", self._sittings))
        self.body.addLayout(grid)

    def set_totals(self, totals: Totals) -> None:
        score = sum(totals.scores.values(), Score())
        sittings = words.counted(totals.sessions, "sitting")
        self._sittings.setText(f"{sittings} · {words.counted(totals.answers, 'answer')}")
        self._rounds.set_figure(f"{totals.rounds:,}")
        self._accuracy.set_figure(words.accuracy(score))
        self._net.set_figure(dollars(totals.net, signed=True), words.result_colour(totals.net))
        self._cost.set_figure(words.cost(score.cost))
