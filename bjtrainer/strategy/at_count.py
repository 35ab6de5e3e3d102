"""The chart and the edge at exactly a count, and the count at which an edge is reached."""

import math
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from bjtrainer.errors import InputError
from bjtrainer.exact.rounds import best_round_value
from bjtrainer.game.rules import Rules
from bjtrainer.strategy.counting import CountingSystem
from bjtrainer.strategy.edges import typical_shoe
from bjtrainer.strategy.matrix import ShoeChart
from bjtrainer.strategy.scale import CountScale, count_words, percent
from bjtrainer.strategy.shoe_chart import A_PAIR, shoe_chart

_LEAST_SHARE = 0.25  # Of each rank's cards, in the richest and the poorest shoe.
_STRIDES = 10
_REFINEMENTS = 5


def chart_at(rules: Rules, scale: CountScale, count: float) -> ShoeChart:
    """The best chart for a full-sized shoe in the mean proportions of this count."""
    lowest, highest = count_range(rules, scale)
    if not lowest <= count <= highest:
        raise InputError(
            f"A {scale.system.count_name} of {count_words(count)} leaves too few of some cards "
            f"for a chart: choose one from {count_words(lowest)} to {count_words(highest)}"
        )
    return _chart(rules, scale.system, scale.richness(count))


@lru_cache(maxsize=512)
def edge_at(rules: Rules, scale: CountScale, count: float) -> float:
    return best_round_value(rules, typical_shoe(rules, scale.system, scale.richness(count)))


def stops_in_range(rules: Rules, scale: CountScale) -> list[float]:
    lowest, highest = count_range(rules, scale)
    return [count for count in scale.stops if lowest <= count <= highest]


def count_range(rules: Rules, scale: CountScale) -> tuple[float, float]:
    """The counts at which each rank keeps a quarter of its cards, and a pair."""
    full = typical_shoe(rules, scale.system, 0)
    spare = full - np.maximum(full * _LEAST_SHARE, A_PAIR)
    used = (full - typical_shoe(rules, scale.system, 1)) / spare
    poorest, richest = (round(scale.count_at(1 / end), 6) for end in (used.min(), used.max()))
    return min(math.ceil(poorest), scale.neutral), max(math.floor(richest), scale.neutral)


def count_for_edge(rules: Rules, scale: CountScale, edge: float) -> float:
    """The count nearest to neutral with this edge. Far below zero the edge turns up again."""
    value = partial(edge_at, rules, scale)
    lowest, highest = count_range(rules, scale)
    rising = value(highest) > value(scale.neutral)
    end = highest if (edge >= value(scale.neutral)) == rising else lowest
    counts = np.linspace(scale.neutral, end, _STRIDES + 1).tolist()
    for near, far in pairwise(counts):
        if (value(near) - edge) * (value(far) - edge) <= 0:
            return _crossing(rules, scale, edge, near, far)
    best = min(map(value, counts), key=lambda reached: abs(reached - edge))
    raise InputError(
        f"No count gives an edge of {percent(edge)} in {rules}: from {count_words(lowest)} to "
        f"{count_words(highest)} the nearest is about {percent(best, 1)}"
    )


def _crossing(rules: Rules, scale: CountScale, edge: float, near: float, far: float) -> float:
    """False position. The edge is so nearly straight that a few steps find it."""
    for _ in range(_REFINEMENTS):
        short, over = (edge_at(rules, scale, count) - edge for count in (near, far))
        guess = near + (far - near) * short / (short - over) if short else near
        beyond = (edge_at(rules, scale, guess) - edge) * short <= 0
        near, far = (near, guess) if beyond else (guess, far)
    return guess


@lru_cache(maxsize=64)
def _chart(rules: Rules, system: CountingSystem, richness: float) -> ShoeChart:
    return shoe_chart(rules, typical_shoe(rules, system, richness))
