"""Days of practice, by the user's own calendar."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

_DAY = timedelta(days=1)


class Attendance(NamedTuple):
    """``week`` says for Monday to Sunday whether there was practice. ``weekday`` is today's."""

    streak: int
    best: int
    week: tuple[bool, ...]
    weekday: int


def monday_of(day: date) -> date:
    return day - day.weekday() * _DAY


def attendance(days: Collection[date], today: date) -> Attendance:
    """A streak stands until a whole day has passed without practice."""
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - _DAY, 0) + 1
    streak = runs.get(today) or runs.get(today - _DAY, 0)
    week = tuple(monday_of(today) + later * _DAY in runs for later in range(7))
    return Attendance(streak, max(runs.values(), default=0), week, today.weekday())
