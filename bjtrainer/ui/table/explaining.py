"""Which sheet explains what is on the table now."""

from PySide6.QtWidgets import QWidget

from bjtrainer.training.prompts import ExamOver
from bjtrainer.training.turn import Turn
from bjtrainer.ui.sheet import Sheet
from bjtrainer.ui.table.exam_sheet import exam_sheet
from bjtrainer.ui.table.felt_page import FeltPage
from bjtrainer.ui.table.replay.sheet import ReplaySheet
from bjtrainer.ui.table.sheets import ramp_sheet, why_sheet


def why(over: QWidget, page: FeltPage, turn: Turn) -> Sheet | None:
    if isinstance(turn.prompt, ExamOver):
        return exam_sheet(over, turn.prompt.report)
    grade = page.column.feedback.grade
    if grade and grade.diagnosis:
        return ReplaySheet(over, grade, grade.diagnosis)
    return why_sheet(over, grade) if grade else None


def how(over: QWidget, page: FeltPage, turn: Turn) -> Sheet | None:
    question = page.area.question
    is_offered = question.asking.how and question.isVisible() and not turn.status.exam
    return Sheet(over, "How it is done", question.asking.how) if is_offered else None


def ramp(over: QWidget, page: FeltPage, turn: Turn) -> Sheet | None:
    return None if turn.status.exam else ramp_sheet(over, turn.status)
