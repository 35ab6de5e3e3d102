"""A key and the cards after it, and the box that its ace most likely opens."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bjtrainer.training.aces.levels import AceLevel
from bjtrainer.training.aces.prompts import PASS, BoxQuestion
from bjtrainer.training.drills.aces.key_scenes import (
    BOXES,
    KeyScene,
    needs_a_deep_game,
    some_key_scene,
)
from bjtrainer.training.drills.aces.shuffles import shuffle_to_follow
from bjtrainer.training.drills.asks import Choice
from bjtrainer.training.drills.drill import Level, Setup
from bjtrainer.training.drills.question import Question
from bjtrainer.training.grade import Grade, Verdict
from bjtrainer.training.grading.aces import grade_box

obstacle = needs_a_deep_game

_REPLIES = (*range(1, BOXES + 1), PASS)
_ASK = Choice(
    tuple(f"Box {box}" if box else "Pass" for box in _REPLIES), "".join(map(str, _REPLIES))
)
# A real dealer's ace favours the first boxes, so without passes one answer would serve for all.
_SHARE_OF_PASSES = 0.25


def questions(setup: Setup) -> Iterator[Question[int]]:
    learning = setup.level is Level.LEARN
    shuffle = AceLevel.LEARN_PERFECT.lesson_shuffle if learning else shuffle_to_follow(setup)
    while True:
        passes = not learning and setup.rng.random() < _SHARE_OF_PASSES
        scene = some_key_scene(setup, shuffle, partial(_suits, passes=passes))
        yield Question(
            prompt="Which box does the ace most likely open?",
            scene=scene.shown_at(setup.level),
            ask=_ASK,
            right=_REPLIES.index(PASS if passes else scene.odds.best),
            grade=partial(_grade, scene),
            reveal=scene.shown,
            hint="Two perfect riffles put the ace 4 after its key. Take away the cards since.",
        )


def _suits(scene: KeyScene, *, passes: bool) -> bool:
    return scene.is_a_clear_pass if passes else scene.is_a_clear_bet


def _grade(scene: KeyScene, choice: int) -> Grade:
    box = _REPLIES[choice]
    grade = grade_box(BoxQuestion(BOXES, scene.noted, scene.facts.cards_since), scene.odds, box)
    is_wasted = scene.is_a_clear_pass and box != PASS
    verdict = Verdict.WRONG if is_wasted else grade.verdict
    return replace(grade, verdict=verdict, reason=scene.in_words)
