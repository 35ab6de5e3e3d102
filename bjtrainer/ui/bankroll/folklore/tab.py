"""Rules of thumb about bets and risk, beside what the user's own game makes of them."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from bjtrainer.bankroll.limits import usual_session_bankroll
from bjtrainer.bankroll.stakes import Stakes
from bjtrainer.ui.bankroll.folklore.findings import Finding, by_formula, stop_at_half
from bjtrainer.ui.bankroll.many_days import Dealt, ManyDays
from bjtrainer.ui.bankroll.stakes_tab import StakesTab
from bjtrainer.ui.exporting import ask_to_save, write_csv
from bjtrainer.ui.services import Services
from bjtrainer.ui.widgets.sayings import Sayings


class SayingsTab(StakesTab):
    exports = True

    def __init__(self, services: Services, dealt: Dealt) -> None:
        super().__init__(services, "Sayings")
        self.sayings = Sayings()
        self.days = ManyDays(services.engine, dealt)
        self.days.dealt.connect(self._try_the_stop)
        self.days.stopped.connect(self._go_without_the_stop)
        self.setFocusProxy(self.sayings)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.sayings, 1)
        column.addWidget(self.days)

    def show_stakes(self, stakes: Stakes) -> None:
        deal = partial(self.days.deal, self.settings, stakes.ramp)
        self.filling.run(self.sayings.fill(by_formula(stakes)), deal)

    def show_nothing(self, reason: str) -> None:
        self.filling.stop()
        self.sayings.set_rows(())
        self.days.rest(reason)

    def export(self) -> None:
        shown = [(row.saying, row.computed, row.verdict) for row in self.sayings.rows]
        rows = [("The saying", "Computed for your game", "Verdict"), *shown]
        ask_to_save(self, "Export the sayings", "sayings", ["csv"], partial(write_csv, rows=rows))

    def _try_the_stop(self) -> None:
        if (stakes := self.stakes) and (rounds := self.days.rounds):
            cash = self.settings.betting.session_bankroll or usual_session_bankroll(stakes)
            work = partial(stop_at_half, stakes, cash, rounds)
            self.services.engine.compute(self.topic, work, partial(self._show_all, stakes))

    def _show_all(self, stakes: Stakes, stop: Finding) -> None:
        if stakes is self.stakes:
            self.filling.run(self.sayings.fill([*by_formula(stakes), stop]), self._finish)

    def _finish(self) -> None:
        self.days.rest("Each is worked out for the ramp that the table grades, and your bankroll.")
        self.ready = True

    def _go_without_the_stop(self, reason: str) -> None:
        self.days.progress.finish(f"{reason}: the saying about stopping needs the days dealt.")
        self.ready = True
