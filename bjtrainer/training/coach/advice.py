"""What the coach has to say today. Nothing here needs the engine."""

from typing import NamedTuple

from bjtrainer.training.coach.attendance import Attendance
from bjtrainer.training.coach.leaks import Leak
from bjtrainer.training.coach.path import Progress
from bjtrainer.training.coach.routine import Part
from bjtrainer.training.drills.drill import Request
from bjtrainer.training.history import Score


class Remedy(NamedTuple):
    leak: Leak
    request: Request


class Advice(NamedTuple):
    """``practice`` has, for each stage of the ``path``, the drills to follow its lesson."""

    title: str
    reason: str
    parts: tuple[Part, ...]
    path: tuple[Progress, ...]
    practice: tuple[tuple[Request, ...], ...]
    exam_passed: bool
    remedies: tuple[Remedy, ...]
    attendance: Attendance
    week: Score
