"""What the true-count drills share."""

from fractions import Fraction

from bjtrainer.strategy.counting import signed
from bjtrainer.training.settings import Settings


def needs_a_balanced_system(settings: Settings) -> str:
    system = settings.counting.system
    return "" if system.balanced else f"{system.name} needs no true count: drill its key counts."


def how_to_divide(settings: Settings) -> str:
    rounding = settings.counting.habit.rounding
    example = f"−2.5 is {rounding.done} to {signed(rounding.of(Fraction(-5, 2)))}"
    return f"Divide the running count by the decks left. {example}."
