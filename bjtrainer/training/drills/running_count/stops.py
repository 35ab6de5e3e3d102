"""Shoes dealt at a dealer's pace, and stopped at random moments for a question."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bjtrainer.game.cards import Card
from bjtrainer.strategy.counting import signed
from bjtrainer.training.drills.dealt_rounds import card_shown_by, dealt_shoe, frames_of
from bjtrainer.training.drills.drill import Setup
from bjtrainer.training.drills.felt_scenes import DealtTable
from bjtrainer.training.drills.question import Frame
from bjtrainer.training.drills.running_count.grading import count_of
from bjtrainer.training.drills.scenes import Words


class Stop(NamedTuple):
    """The count was ``start`` before the ``cards`` that showed since the last stop."""

    lead_in: tuple[Frame, ...]
    table: DealtTable
    start: float
    cards: list[Card]
    shoe_so_far: list[Card]


def stops_in_a_shoe(setup: Setup) -> int:
    return setup.by_level(10, 5, 4)


def stops(setup: Setup) -> Iterator[Stop]:
    while True:
        yield from _stops_of_one_shoe(setup)


def _stops_of_one_shoe(setup: Setup) -> Iterator[Stop]:
    system = setup.settings.counting.system
    steps = [step for dealt in dealt_shoe(setup, setup.by_level(2, 4, 6)) for step in dealt.steps()]
    count = system.start(setup.settings.table.rules.decks)
    opening = [Frame(Words(signed(count), "A new shoe starts at"), 2, "Get ready")]
    seen: list[Card] = []
    for first, last in pairwise([0, *_moments(setup, len(steps)), len(steps)]):
        watched = steps[first:last]
        cards = [card for step in watched if (card := card_shown_by(step.events[-1]))]
        seen = [*seen, *cards]
        frames = [frame for step in watched for frame in frames_of(step, setup)]
        lead_in = (*opening, *(frame._replace(prompt="Keep the count") for frame in frames))
        yield Stop(lead_in, watched[-1], count, cards, seen)
        count = float(count_of(system, cards, count))
        opening = [Frame(watched[-1], 1.5, f"Count on from {signed(count)}")]


def _moments(setup: Setup, steps: int) -> list[int]:
    """Each strays from an even spacing by less than half of it, so they stay in order."""
    wanted = min(stops_in_a_shoe(setup), steps // 4)
    return [round((n + setup.rng.uniform(-0.35, 0.35)) * steps / wanted) for n in range(1, wanted)]
