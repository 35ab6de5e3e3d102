"""The settings that an exam is sat under."""

from dataclasses import replace

from bjtrainer.training.exam.report import syllabus
from bjtrainer.training.settings import Settings


def exam_settings(settings: Settings) -> Settings:
    """The user's own game. Ace steps and payout checks are left out, as each tells its answer."""
    return replace(
        settings,
        quizzes=frozenset(syllabus().skills),
        counting=replace(settings.counting, ask_every=syllabus().ask_every),
        conditions=replace(settings.conditions, payout_errors=False),
    ).in_play
