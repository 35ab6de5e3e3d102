"""The menu that sets what the table asks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from bjtrainer.strategy.choice import IndexKind, has_published
from bjtrainer.training.aces.levels import AceLevel
from bjtrainer.training.casino.conditions import DESCRIPTIONS, Conditions
from bjtrainer.training.grade import Quiz
from bjtrainer.training.settings import Mode, Settings
from bjtrainer.ui.preferences import Preferences

_MODES = {
    Mode.STRATEGY: "Strategy: one box, plays only",
    Mode.COUNTING: "Counting: one box; plays, bets and counts",
    Mode.ACES: "Aces: four boxes, ace location only",
    Mode.EVERYTHING: "Everything: four boxes, all five quizzes",
}


def with_quiz_switched(settings: Settings, quiz: Quiz) -> Settings:
    return replace(settings, quizzes=settings.quizzes ^ {quiz})


class ModeMenu(QMenu):
    exam_wanted = Signal(bool)

    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Mode and quizzes")
        self._preferences = preferences
        self.examining = False
        self._last_set: IndexKind = "published"
        self._conditions = QMenu("Each c&ondition", self)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        if not self.examining:
            self._offer_quizzes(self._preferences.settings)
            self.addSeparator()
            self._offer_conditions(self._preferences.settings)
        exam = self.addAction("&Leave the exam" if self.examining else "Sit the &exam")
        exam.triggered.connect(lambda: self.exam_wanted.emit(not self.examining))

    def _offer_conditions(self, settings: Settings) -> None:
        all_on = settings.conditions == Conditions.every()
        switched = Conditions() if all_on else Conditions.every()
        self._add("&Casino conditions", all_on, partial(replace, settings, conditions=switched))
        self._conditions.clear()
        for condition, (name, _) in DESCRIPTIONS.items():
            on = getattr(settings.conditions, condition)
            switched = replace(settings.conditions, **{condition: not on})
            self._add(name, on, partial(replace, settings, conditions=switched), self._conditions)
        self.addMenu(self._conditions)
        self._add("&Sound", settings.sound, partial(replace, settings, sound=not settings.sound))

    def _offer_quizzes(self, settings: Settings) -> None:
        for number, (mode, text) in enumerate(_MODES.items(), start=1):
            self._add(f"&{number}  {text}", settings.mode is mode, partial(settings.in_mode, mode))
        self.addSeparator()
        for quiz in (Quiz.STRATEGY, Quiz.RUNNING_COUNT, Quiz.TRUE_COUNT, Quiz.ACE):
            switch = partial(with_quiz_switched, settings, quiz)
            self._add(f"Quiz {quiz.heading.lower()}", quiz in settings.quizzes, switch)
        self.addSeparator()
        for level in AceLevel:
            chosen = partial(
                replace, settings, ace_level=level, quizzes=settings.quizzes | {Quiz.ACE}
            )
            self._add(f"Aces: {level.heading}", settings.aces_at is level, chosen)
        self.addSeparator()
        switch = partial(with_quiz_switched, settings, Quiz.BET)
        self._add("Bet the ramp &automatically", Quiz.BET not in settings.quizzes, switch)
        self._offer_indices(settings)

    def _offer_indices(self, settings: Settings) -> None:
        """The switch goes back to the set last in use. The published set is stated for shoes."""
        choice = settings.counting.indices
        on = choice.kind != "none"
        self._last_set = choice.kind if on else self._last_set
        suits = has_published(settings.counting.system) and settings.table.rules.decks > 2
        kind: IndexKind = "best" if self._last_set == "published" and not suits else self._last_set
        switched = replace(choice, kind="none" if on else kind)
        counting = replace(settings.counting, indices=switched)
        published = (choice.kind if on else kind) == "published"
        name = "&Illustrious 18 and Fab 4" if published else "&Indices, as derived"
        self._add(name, on, partial(replace, settings, counting=counting))

    def _add(
        self, text: str, checked: bool, changed: "partial[Settings]", menu: QMenu | None = None
    ) -> None:
        action = (menu or self).addAction(text)
        action.setCheckable(True)
        action.setChecked(checked)
        action.triggered.connect(lambda: self._preferences.edit(changed))
