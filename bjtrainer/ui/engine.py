"""The window's door to the engine, which is loaded after the window shows."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QObject, Signal

from bjtrainer.records.profile import Profile
from bjtrainer.training.kernels import compile_kernels, load_kernels
from bjtrainer.training.outlook import Appraisal
from bjtrainer.training.settings import Settings
from bjtrainer.ui.jobs import JobRunner, Lane


class Engine(QObject):
    compiling = Signal(float)

    def __init__(self, profile: Profile, jobs: JobRunner) -> None:
        super().__init__()
        self._profile = profile
        self._jobs = jobs
        self._loaded = False
        self._waiting: list[Callable[[], object]] = []

    def load(self) -> None:
        progress = self._jobs.relay(self.compiling.emit)

        def work() -> None:
            compile_kernels(progress, cancelled=lambda: self._jobs.closing)
            if not self._jobs.closing:
                load_kernels()

        self._jobs.run(Lane.TABLE, work, self._on_loaded)

    def when_loaded(self, callback: Callable[[], object]) -> None:
        if self._loaded:
            callback()
        else:
            self._waiting.append(callback)

    def appraise(self, settings: Settings, done: Callable[[Appraisal], object]) -> None:
        """Work out what these settings earn on the stored bankroll. A later call supersedes it."""

        def work(bankroll: Decimal) -> Appraisal:
            from bjtrainer.training.plan import appraise

            return appraise(settings, bankroll)

        def with_bankroll(bankroll: Decimal) -> None:
            self._jobs.run(Lane.LAB, lambda: work(bankroll), done, topic="appraisal")

        self.when_loaded(
            lambda: self._jobs.run(Lane.RECORDS, self._profile.bankroll, with_bankroll)
        )

    def _on_loaded(self, _: None) -> None:
        self._loaded = True
        while self._waiting:
            self._waiting.pop(0)()
