"""When the count is asked, and which count."""

from numpy.random import Generator

from bjtrainer.training.dialogue import Dialogue, Script, ask
from bjtrainer.training.grade import Quiz
from bjtrainer.training.grading.bets import AffordableRamp
from bjtrainer.training.grading.counts import grade_running_count, grade_true_count
from bjtrainer.training.prompts import CountQuestion
from bjtrainer.training.reading import CountReading
from bjtrainer.training.settings import Settings

_COUNTS = (Quiz.RUNNING_COUNT, Quiz.TRUE_COUNT)


class CountQuiz:
    """Asks the two counts in turn, at gaps that vary so that the user cannot relax."""

    def __init__(self, rng: Generator, dialogue: Dialogue) -> None:
        self._rng = rng
        self._dialogue = dialogue
        self._asked = 0
        self._asked_after_round = 0
        self._stretch = 1.0
        self._slip = 0

    def forget_slip(self) -> None:
        self._slip = 0

    def is_due(self, settings: Settings) -> bool:
        waited = self._dialogue.round_number - self._asked_after_round
        gap = round(settings.counting.ask_every * self._stretch)
        return waited >= gap and not settings.quizzes.isdisjoint(_COUNTS)

    def ask(self, settings: Settings, count: CountReading, ramp: AffordableRamp) -> Script[None]:
        quizzes = [quiz for quiz in _COUNTS if quiz in settings.quizzes]
        quiz = quizzes[self._asked % len(quizzes)]
        answer = yield from ask(CountQuestion(quiz))
        if quiz is Quiz.RUNNING_COUNT:
            self._dialogue.score(grade_running_count(count, int(answer), self._slip, ramp))
            self._slip = int(answer) - count.running
        else:
            self._dialogue.score(grade_true_count(count, answer, self._slip, ramp))
        self._asked += 1
        self._asked_after_round = self._dialogue.round_number
        self._stretch = self._rng.uniform(0.55, 1.45)
