"""How Review writes its figures."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from bjtrainer.game.money import dollars, to_cents
from bjtrainer.training.curve import CurvePoint
from bjtrainer.training.grade import Quiz
from bjtrainer.training.history import Answer, Score, SittingSummary
from bjtrainer.ui.theme import COLOURS

NO_FIGURE = "–"
ACCURACY_TIP = "The share of answers that were right or close."
COST_TIP = (
    "What your mistakes give up on average, whichever cards then fell.\n"
    "A play off the chart can gain on those very cards, and then counts the other way."
)


class Split(NamedTuple):
    """A result as the sum of its two parts. ``swing`` is one standard deviation of the luck."""

    expected: Decimal
    luck: Decimal
    swing: float

    @classmethod
    def of(cls, end: CurvePoint) -> "Split":
        expected = to_cents(end.expected)
        return cls(expected, to_cents(end.actual) - expected, end.variance**0.5)

    def __str__(self) -> str:
        if not self.swing:
            return "You finished no round with a bet on it, so luck had no say."
        worth = f"Your bets and plays were worth {dollars(self.expected, signed=True)} on average."
        did = "added" if self.luck >= 0 else "took"
        swings = abs(float(self.luck)) / self.swing
        size = "an ordinary" if swings <= 1 else "a large" if swings <= 2 else "a rare"
        return f"{worth} Luck {did} {dollars(abs(self.luck))}, {size} swing for these bets."


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def when(moment: datetime) -> str:
    """By the clock of the place where it was played."""
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M}"


def length(sitting: SittingSummary) -> str:
    seconds = (sitting.ended - sitting.began).total_seconds()
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def accuracy(score: Score) -> str:
    """Rounded down, so that 100% means no wrong answer."""
    if not score.answers:
        return NO_FIGURE
    return f"{100 * (score.right + score.close) // score.answers}%"


def cost(amount: Decimal) -> str:
    return f"gained {dollars(-amount)}" if amount < 0 else dollars(amount)


def mistake(answer: Answer) -> tuple[str, str]:
    """What was right, and what the user did."""
    grade = answer.grade
    # At the table these two details are captions to a picture, which is not here.
    did = {
        "cut": f"You cut at {grade.given} for the {grade.subject}",
        "window": f"You marked the wrong part of the stack for the {grade.subject}",
    }.get(grade.step, grade.detail)
    at_count = f" at {grade.subject}" if grade.quiz is Quiz.BET else ""
    return grade.headline + at_count, did


def result_colour(amount: Decimal) -> str:
    return COLOURS.right if amount > 0 else COLOURS.wrong if amount < 0 else COLOURS.text
