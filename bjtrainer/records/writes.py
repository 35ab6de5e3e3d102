"""The rows that play adds. Each also goes into its sitting's running totals, which Review reads."""

from datetime import datetime
from sqlite3 import Connection
from typing import cast

import msgspec

from bjtrainer.records.schema import in_cents
from bjtrainer.training.grade import Grade
from bjtrainer.training.history import Answer, PlayedRound, Score
from bjtrainer.training.settings import Settings


def as_json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def add_sitting(
    connection: Connection, settings: Settings, seed: int, at: datetime, *, scripted: bool
) -> int:
    began, game = at.isoformat(), str(settings.table.rules)
    added = connection.execute(
        "INSERT INTO sittings (began, ended, game, settings, seed, scripted)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (began, began, game, as_json(settings), seed, scripted),
    )
    return cast(int, added.lastrowid)


def grade_row(grade: Grade) -> tuple[object, ...]:
    question = (grade.quiz, grade.step, grade.subject, grade.given, grade.correct)
    return (*question, grade.verdict, in_cents(grade.cost), grade.headline, grade.detail)


def add_answer(connection: Connection, sitting: int, answer: Answer) -> None:
    grade, score = answer.grade, Score.of(answer)
    when = (sitting, answer.round_number, answer.at.isoformat(), answer.seconds)
    insert(connection, "answers", (*when, *grade_row(grade)))
    tally = (score.right, score.close, score.wrong, in_cents(score.cost), score.seconds)
    connection.execute(
        """INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (sitting, quiz) DO UPDATE SET
            right_answers = right_answers + excluded.right_answers,
            close_answers = close_answers + excluded.close_answers,
            wrong_answers = wrong_answers + excluded.wrong_answers,
            cost = cost + excluded.cost,
            seconds = seconds + excluded.seconds""",
        (sitting, grade.quiz, *tally),
    )


def add_round(connection: Connection, sitting: int, played: PlayedRound) -> None:
    when = (sitting, played.number, played.at.isoformat(), played.shoe)
    count = (played.running_count, played.unseen_cards, played.true_count)
    bets = {str(box): in_cents(bet) for box, bet in played.bets.items()}
    play = (as_json(bets), as_json(played.user_boxes), played.cards, played.actions)
    money = (in_cents(played.net), in_cents(played.bankroll), *played.curve)
    insert(connection, "rounds", (*when, *count, *play, *money))
    connection.execute(
        "UPDATE sittings SET rounds = rounds + 1, net = net + ? WHERE number = ?",
        (in_cents(played.net), sitting),
    )


def set_ended(connection: Connection, sitting: int, at: datetime) -> None:
    connection.execute("UPDATE sittings SET ended = ? WHERE number = ?", (at.isoformat(), sitting))


def insert(connection: Connection, table: str, row: tuple[object, ...]) -> None:
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
