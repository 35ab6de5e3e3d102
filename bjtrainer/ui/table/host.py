"""Carries replies to the sitting on its worker thread, and its turns back by way of the records."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from bjtrainer.records.recorder import Recorder
from bjtrainer.training.exam.terms import exam_settings
from bjtrainer.training.prompts import BetweenRounds, ExamOver
from bjtrainer.training.settings import Settings
from bjtrainer.training.turn import News, Turn
from bjtrainer.ui.clock import now
from bjtrainer.ui.jobs import Job, Lane
from bjtrainer.ui.services import Services
from bjtrainer.ui.table.sound import Speaker

if TYPE_CHECKING:
    from bjtrainer.training.sitting import Sitting

_TOPIC = "sitting"


class Host(QObject):
    """A turn arrives only once its rounds and answers are on disk."""

    sat_down = Signal()
    turned = Signal(object)
    refused = Signal(str)
    deriving = Signal(float)

    def __init__(self, services: Services, *, seed: int | None, scripted: bool) -> None:
        super().__init__()
        preferences, _, self._jobs, self._profile, _ = services
        self._preferences = preferences
        self._seed = seed
        self._scripted = scripted
        self._seated = False
        self._exam_is_next = self.examining = False
        self.speaker = Speaker(preferences, self._jobs, self)
        self._recorder: Recorder | None = None

    @property
    def is_seated(self) -> bool:
        return self._seated

    def sit_exam(self) -> None:
        """At once, or else as soon as the table opens."""
        self._exam_is_next = True
        if self._seated:
            self.sit_down()

    def sit_down(self) -> None:
        """Begin a sitting with the settings in force and the stored bankroll."""
        self._seated = True
        self.save_what_is_owed()
        exam = self.examining = self._exam_is_next
        self._exam_is_next = False
        chosen = self._preferences.settings
        settings = exam_settings(chosen) if exam else chosen.in_play
        seed = secrets.randbits(63) if self._seed is None else self._seed
        self._seed = None

        def begin(bankroll: Decimal) -> tuple["Sitting", Turn]:
            from bjtrainer.training.exam.sitting import ExamSitting
            from bjtrainer.training.sitting import Sitting

            sitting = (ExamSitting if exam else Sitting)(settings, bankroll, seed, now)
            return sitting, sitting.begin()

        def begun(result: tuple["Sitting", Turn]) -> None:
            self._sitting, turn = result
            self._recorder = Recorder(self._profile, settings, seed, now(), scripted=self._scripted)
            self.sat_down.emit()
            self.turned.emit(turn)

        def with_bankroll(bankroll: Decimal) -> None:
            self._jobs.run(Lane.TABLE, partial(begin, bankroll), begun, topic=_TOPIC)

        fetch = partial(
            self._jobs.run, Lane.RECORDS, self._profile.bankroll, with_bankroll, topic=_TOPIC
        )
        self._once_prepared(settings, fetch)

    def reply(self, reply: object, seconds: float) -> None:
        work = partial(self._sitting.reply, reply, seconds)
        self._jobs.run(
            Lane.TABLE,
            work,
            self._record,
            refused=self.refused.emit,
            failed=self.sit_down,  # A sitting cannot go on from the middle of a failure.
            topic=_TOPIC,
        )

    def catch_up(self, turn: Turn) -> bool:
        """Between rounds, take up settings that have changed. True if a new turn is coming."""
        wanted, in_use = self._preferences.settings.in_play, turn.status.settings
        is_free = isinstance(turn.prompt, BetweenRounds) and not self.examining
        if not is_free or _play_alike(wanted, in_use):
            return False
        if wanted.shares_a_shoe_with(in_use):
            self._once_prepared(wanted, partial(self.reply, wanted, 0))
        else:
            self.sit_down()
        return True

    def new_bankroll(self) -> None:
        """Store one, for the next sitting."""
        bankroll = Decimal(self._preferences.settings.betting.starting_bankroll)
        self.save_what_is_owed()
        self._jobs.run(Lane.RECORDS, partial(self._profile.save_bankroll, bankroll))

    def save_what_is_owed(self) -> None:
        """One more try at anything that a failed write left unsaved."""
        if self._recorder:
            self._jobs.run(Lane.RECORDS, partial(self._recorder.record, News()))

    def _once_prepared(self, settings: Settings, go_on: Callable[[], object]) -> None:
        """Deriving indices takes seconds, so it shows progress and can be superseded."""

        def work() -> None:
            from bjtrainer.training.plan import prepare

            prepare(settings, *self._jobs.control(job, self.deriving.emit))

        if settings.counting.derives_indices:
            job = self._jobs.claim(_TOPIC, Job(lambda _: go_on()))
            self._jobs.start(Lane.TABLE, job, work)
        else:
            go_on()

    def _record(self, turn: Turn) -> None:
        recorder = self._recorder

        def show(_: object = None) -> None:
            if recorder is self._recorder:
                self.turned.emit(turn)

        def show_unsaved(message: str) -> None:
            self._jobs.failed.emit(f"{message} Play goes on, and saving is tried again.")
            show()

        if isinstance(turn.prompt, ExamOver):
            self._jobs.run(Lane.RECORDS, partial(self._profile.save_exam, turn.prompt.report))
        if recorder and (turn.news.answers or turn.news.rounds or turn.news.new_bankroll):
            work = partial(recorder.record, turn.news)
            self._jobs.run(Lane.RECORDS, work, show, refused=show_unsaved, failed=show)
        else:
            show()


def _play_alike(one: Settings, other: Settings) -> bool:
    return one == replace(other, speed=one.speed, sound=one.sound, saved_games=one.saved_games)
