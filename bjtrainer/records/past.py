"""What the coach reads of a profile. The self-test's play is no part of it."""

from collections import defaultdict
from datetime import date, datetime
from sqlite3 import Connection

from bjtrainer.records import drills, exams
from bjtrainer.records.database import explained, reading
from bjtrainer.records.profile import Profile
from bjtrainer.records.reads import GRADE_COLUMNS, grade_from
from bjtrainer.training.coach.memory import Review
from bjtrainer.training.coach.past import Past
from bjtrainer.training.drills.results import DrillRun
from bjtrainer.training.history import Answer, Score

_REVIEWS_OF_A_FACT = 16
_TABLE_ANSWERS = 2000

_AT_THE_TABLE = "answers WHERE sitting NOT IN (SELECT number FROM sittings WHERE scripted)"
_IN_DRILLS = "drill_answers WHERE run NOT IN (SELECT number FROM drill_runs WHERE scripted)"


def read_past(profile: Profile) -> Past:
    with explained(profile.path, "read"), reading(profile.path) as connection:
        if connection is None:
            return Past()
        passed = any(report.passed for report in exams.read_exams(connection))
        runs, reviews = _runs(connection), _reviews(connection)
        return Past(runs, reviews, _answers(connection), _days(connection), passed)


def _runs(connection: Connection) -> list[DrillRun]:
    marks = connection.execute("SELECT scripted FROM drill_runs ORDER BY number")
    runs = zip(drills.runs(connection), marks, strict=True)
    return [run for run, (scripted,) in runs if not scripted]


def _reviews(connection: Connection) -> list[Review]:
    rows = connection.execute(
        "SELECT fact, at, verdict != 'wrong', seconds, given FROM drill_answers WHERE rowid IN ("
        " SELECT id FROM (SELECT rowid AS id,"
        "  row_number() OVER (PARTITION BY fact ORDER BY rowid DESC) AS age"
        f"  FROM {_IN_DRILLS} AND fact != '')"
        " WHERE age <= ?) ORDER BY rowid",
        (_REVIEWS_OF_A_FACT,),
    )
    return [
        Review(fact, datetime.fromisoformat(at), bool(right), seconds, given)
        for fact, at, right, seconds, given in rows
    ]


def _answers(connection: Connection) -> list[Answer]:
    rows = connection.execute(
        f"SELECT at, round, seconds, {GRADE_COLUMNS} FROM {_AT_THE_TABLE}"
        " ORDER BY rowid DESC LIMIT ?",
        (_TABLE_ANSWERS,),
    )
    return [
        Answer(datetime.fromisoformat(at), number, took, grade_from(*kept))
        for at, number, took, *kept in reversed(rows.fetchall())
    ]


def _days(connection: Connection) -> dict[date, Score]:
    """A time is stored as the user's clock showed it, so it starts with their own date."""
    days: dict[date, Score] = defaultdict(Score)
    for source in (_AT_THE_TABLE, _IN_DRILLS):
        for day, right, close, wrong, seconds in connection.execute(
            "SELECT substr(at, 1, 10), sum(verdict = 'right'), sum(verdict = 'close'),"
            f" sum(verdict = 'wrong'), sum(seconds) FROM {source} GROUP BY 1"
        ):
            days[date.fromisoformat(day)] += Score(right, close, wrong, seconds=seconds)
    return dict(days)
