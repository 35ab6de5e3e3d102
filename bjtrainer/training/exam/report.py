"""What an exam asks for, and how one went."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache

import msgspec

from bjtrainer.bundled import read_toml
from bjtrainer.training.grade import Quiz
from bjtrainer.training.history import Score

# A wrong count costs only through the bets and plays that follow it, so it is not charged again.
PRICED = (Quiz.STRATEGY, Quiz.BET)


@dataclass(frozen=True)
class Standard:
    pass_mark: float
    least_answers: int


@dataclass(frozen=True)
class Syllabus:
    """Whole shoes are dealt until both ``shoes`` and ``rounds`` are reached."""

    shoes: int
    rounds: int
    ask_every: int
    skills: Mapping[Quiz, Standard]


@cache
def syllabus() -> Syllabus:
    return msgspec.convert(read_toml("exam.toml"), Syllabus)


@dataclass(frozen=True)
class Mark:
    quiz: Quiz
    score: Score
    standard: Standard

    @property
    def is_tested(self) -> bool:
        return self.score.answers >= self.standard.least_answers

    @property
    def passed(self) -> bool:
        not_wrong = self.score.right + self.score.close
        return self.is_tested and not_wrong / self.score.answers >= self.standard.pass_mark


@dataclass(frozen=True)
class Mistake:
    round_number: int
    words: str
    cost: Decimal


@dataclass(frozen=True, kw_only=True)
class ExamReport:
    """``mistakes`` are the dearest few."""

    at: datetime
    game: str
    shoes: int
    rounds: int
    marks: tuple[Mark, ...]
    mistakes: tuple[Mistake, ...]

    @property
    def passed(self) -> bool:
        return all(mark.passed for mark in self.marks)

    @property
    def cost(self) -> Decimal:
        return sum((mark.score.cost for mark in self.marks if mark.quiz in PRICED), Decimal(0))
