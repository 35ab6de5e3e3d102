"""All that the coach knows of the user."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bjtrainer.training.coach.memory import Review
from bjtrainer.training.drills.results import DrillRun
from bjtrainer.training.history import Answer, Score


class Past(NamedTuple):
    """Each sequence is oldest first. ``days`` has the answers of each day, at drills and table.

    ``reviews`` are the latest drill answers to each fact, and ``answers`` the latest at the table.
    """

    runs: Sequence[DrillRun] = ()
    reviews: Sequence[Review] = ()
    answers: Sequence[Answer] = ()
    days: Mapping[date, Score] = {}
    exam_passed: bool = False
