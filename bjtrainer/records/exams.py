"""The reports of finished exams."""

from sqlite3 import Connection

import msgspec

from bjtrainer.records.writes import as_json
from bjtrainer.training.exam.report import ExamReport


def add_exam(connection: Connection, report: ExamReport) -> None:
    row = (report.at.isoformat(), report.passed, as_json(report))
    connection.execute("INSERT INTO exams (at, passed, report) VALUES (?, ?, ?)", row)


def read_exams(connection: Connection) -> list[ExamReport]:
    rows = connection.execute("SELECT report FROM exams ORDER BY number DESC")
    return [msgspec.json.decode(report, type=ExamReport) for (report,) in rows]
