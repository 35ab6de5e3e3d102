from datetime import UTC, datetime

import pytest

from bjtrainer.training.drills.catalogue import drills
from bjtrainer.training.drills.drill import Level, Request
from bjtrainer.training.drills.results import DrillAnswer, DrillRun, standing
from bjtrainer.training.grade import Grade, Quiz, verdict_of

NOW = datetime(2026, 1, 5, tzinfo=UTC)


def run(drill, length, slips=0, seconds=1.0, answered=None, level=Level.CASINO, **asked):
    def answer(place):
        words = dict.fromkeys(("step", "subject", "given", "correct", "headline"), "")
        grade = Grade(quiz=Quiz.STRATEGY, verdict=verdict_of(right=place >= slips), **words)
        return DrillAnswer(drill, level, NOW, seconds, grade)

    answers = [answer(place) for place in range(answered or length)]
    return DrillRun.of(Request(drill, level, **asked), drills()[drill].mark, length, NOW, answers)


@pytest.mark.parametrize(
    ("drill", "length", "forgiven"),
    [
        ("flash_cards", 100, 2),
        ("many_cards", 50, 1),
        ("hand_totals", 40, 0),
        ("payouts", 20, 1),
        ("fill_the_chart", 280, 0),
    ],
)
def test_a_perfect_score_forgives_one_slip_in_fifty(drill, length, forgiven):
    assert run(drill, length, forgiven, seconds=0.5).passed
    assert not run(drill, length, forgiven + 1, seconds=0.5).passed


def test_a_slow_run_does_not_pass():
    assert not run("flash_cards", 100, seconds=1.6).passed
    assert not run("fill_the_chart", 280, seconds=0.9).passed


def test_only_the_whole_drill_at_the_casino_level_passes():
    assert not run("flash_cards", 100, answered=99).passed
    assert not run("flash_cards", 100, level=Level.PRACTISE).passed
    assert not run("flash_cards", 100, variant="pairs").passed
    assert not run("flash_cards", 5, questions=5).passed


def test_a_best_is_the_most_accurate_whole_run_and_then_the_quickest():
    best = run("payouts", 20, seconds=3)
    others = [run("payouts", 20, 1), run("payouts", 20, seconds=5), run("payouts", 20, answered=2)]
    assert standing([*others, best], "payouts").best(Level.CASINO) is best
