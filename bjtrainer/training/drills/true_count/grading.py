"""What the true-count drills share."""

from fractions import Fraction

from bjtrainer.strategy.counting import signed
from bjtrainer.training.grade import Grade, Quiz, Verdict, verdict_of
from bjtrainer.training.reading import CountReading
from bjtrainer.training.settings import Settings


def needs_a_balanced_system(settings: Settings) -> str:
    system = settings.counting.system
    return "" if system.balanced else f"{system.name} needs no true count: drill its key counts."


def how_to_divide(settings: Settings) -> str:
    rounding = settings.counting.habit.rounding
    example = f"−2.5 is {rounding.done} to {signed(rounding.of(Fraction(-5, 2)))}"
    return f"Divide the running count by the decks left. {example}."


def grade_division(count: CountReading, readings: list[CountReading], answer: Fraction) -> Grade:
    """An answer is close if it follows from one of the other ``readings`` of the tray."""
    said = count.counting.habit.round(answer)
    near = [reading.true_count for reading in readings]
    verdict = verdict_of(right=said == count.true_count, close=min(near) <= said <= max(near))
    excuse = " Yours follows from a reading within your tolerance." * (verdict is Verdict.CLOSE)
    return Grade(
        quiz=Quiz.TRUE_COUNT,
        step="true count",
        subject=f"{signed(count.running)} with {count.unseen_cards} cards unseen",
        given=f"{float(answer):g}",
        correct=str(count.true_count),
        verdict=verdict,
        headline=f"The true count is {signed(count.true_count)}",
        detail=f"You said {signed(float(answer))}",
        reason=f"{count.working}.{excuse}",
    )
