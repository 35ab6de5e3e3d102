"""What is kept of a drill, and how it stands against the pass mark and the user's best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import NamedTuple, Self

from bjtrainer.training.drills.drill import Level, PassMark, Request
from bjtrainer.training.grade import Grade, Verdict


@dataclass(frozen=True)
class DrillAnswer:
    drill: str
    level: Level
    at: datetime
    seconds: float
    grade: Grade
    fact: str = ""


@dataclass(frozen=True, kw_only=True)
class DrillRun:
    """``right`` includes close answers. A ``whole`` run was the usual drill, played to its end."""

    drill: str
    level: Level
    began: datetime
    ended: datetime
    answers: int
    right: int
    median_seconds: float
    total_seconds: float
    whole: bool
    passed: bool

    @classmethod
    def of(
        cls,
        request: Request,
        mark: PassMark,
        length: int,
        began: datetime,
        answers: Sequence[DrillAnswer],
    ) -> Self:
        """The run so far, of at least one answer out of ``length``."""
        times = [answer.seconds for answer in answers]
        slips = sum(answer.grade.verdict is Verdict.WRONG for answer in answers)
        whole = request.is_whole and len(answers) == length
        limits = ((median(times), mark.seconds), (sum(times), mark.total_seconds))
        in_time = all(limit is None or taken <= limit for taken, limit in limits)
        meets_mark = in_time and slips <= mark.slips_allowed(length)
        return cls(
            drill=request.drill,
            level=request.level,
            began=began,
            ended=answers[-1].at,
            answers=len(answers),
            right=len(answers) - slips,
            median_seconds=median(times),
            total_seconds=sum(times),
            whole=whole,
            passed=whole and request.level is Level.CASINO and meets_mark,
        )

    @property
    def accuracy(self) -> float:
        return self.right / self.answers

    @property
    def merit(self) -> tuple[float, float]:
        """Accuracy first, then speed."""
        return self.accuracy, -self.median_seconds


class Standing(NamedTuple):
    """One drill's runs, oldest first."""

    runs: tuple[DrillRun, ...] = ()

    @property
    def passed(self) -> bool:
        return any(run.passed for run in self.runs)

    def best(self, level: Level) -> DrillRun | None:
        whole = (run for run in self.runs if run.whole and run.level is level)
        return max(whole, key=lambda run: run.merit, default=None)

    @property
    def highest_best(self) -> DrillRun | None:
        """The best at the hardest level that has one."""
        return next(filter(None, map(self.best, reversed(Level))), None)


def standing(runs: Iterable[DrillRun], drill: str) -> Standing:
    return Standing(tuple(run for run in runs if run.drill == drill))
