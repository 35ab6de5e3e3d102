"""The sheets that explain: why a grade is what it is, and the ramp."""

from PySide6.QtWidgets import QWidget

from bjtrainer.game.money import dollars
from bjtrainer.training.grade import Grade
from bjtrainer.training.outlook import outlook
from bjtrainer.training.turn import Status
from bjtrainer.ui.ramp_table import RampTable
from bjtrainer.ui.sheet import Sheet
from bjtrainer.ui.table.grade_view import bars_of
from bjtrainer.ui.widgets.bars import Bars
from bjtrainer.ui.widgets.text import caption


def why_sheet(over: QWidget, grade: Grade) -> Sheet:
    parts: list[QWidget | str] = [f"{grade.detail}.", *grade.why]
    for figures in filter(None, (grade.figures, grade.why_figures)):
        bars = Bars()
        bars.set_bars(bars_of(figures, grade.verdict))
        parts += [caption(figures.title), bars]
    return Sheet(over, grade.headline, parts)


def ramp_sheet(over: QWidget, status: Status) -> Sheet:
    ramp, betting = status.ramp, status.settings.betting
    table = RampTable()
    table.set_ramp(ramp)
    sized_to = dollars(round(ramp.kelly_bankroll / betting.kelly_fraction))
    basis = (
        f"Bets are {betting.kelly_name} of {sized_to}, within a spread of 1 to "
        f"{betting.spread}. They are resized to your bankroll at each shuffle."
    )
    if betting.own_ramp:
        basis = "This is your own ramp, which the Bankroll screen edits."
    return Sheet(over, "Your ramp", [basis, table, outlook(ramp, status.settings)])
