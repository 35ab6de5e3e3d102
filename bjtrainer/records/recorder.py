"""Writing a sitting or a drill down as it happens."""

from datetime import datetime
from functools import partial

from bjtrainer.records.profile import Profile
from bjtrainer.training.drills.results import DrillAnswer, DrillRun
from bjtrainer.training.history import Answer, PlayedRound
from bjtrainer.training.settings import Settings
from bjtrainer.training.turn import News


class Recorder:
    """A sitting enters the profile with its first round or answer.

    What a failed write could not store is kept, and goes in with the next one.
    """

    def __init__(
        self, profile: Profile, settings: Settings, seed: int, began: datetime, *, scripted: bool
    ) -> None:
        self._profile = profile
        self._begin = partial(profile.begin_sitting, settings, seed, began, scripted=scripted)
        self._sitting: int | None = None
        self._answers: list[Answer] = []
        self._rounds: list[PlayedRound] = []

    def record(self, news: News) -> None:
        self._answers += news.answers
        self._rounds += news.rounds
        if self._answers or self._rounds:
            if self._sitting is None:
                self._sitting = self._begin()
            self._profile.save(self._sitting, self._answers, self._rounds)
            self._answers, self._rounds = [], []
        if news.new_bankroll is not None:
            self._profile.save_bankroll(news.new_bankroll)


class DrillRecorder:
    """One run. It too keeps what a failed write could not store."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._number: int | None = None
        self._answers: list[DrillAnswer] = []

    def record(self, run: DrillRun, answer: DrillAnswer) -> None:
        self._answers.append(answer)
        self._number = self._profile.save_drill(self._number, run, self._answers)
        self._answers = []
