"""How often each true count comes up, and how rich the shoe is when it does."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from bjtrainer.exact.hands import Floats
from bjtrainer.game.cards import DECK, full_counts
from bjtrainer.strategy.counting import CountingHabit, CountingSystem

LOWEST_COUNT = -10
HIGHEST_COUNT = 12

# One player and the dealer use this many cards a round on average, and never under four.
_CARDS_PER_ROUND = 5.4
_SHORTEST_ROUND = 4
_BURNED = 1


class CountShare(NamedTuple):
    """A shoe's richness is the exact true count, less the drift of an unbalanced system."""

    share: float
    richness: float  # The mean at this count.
    # The variance of richness at this count, less what chance gives at the depths where it comes.
    extra_variance: float


def count_shares(
    decks: int, system: CountingSystem, habit: CountingHabit, cards_dealt: int
) -> dict[int, CountShare]:
    """Each count from the lowest to the highest that a round can start on."""
    pack = decks * DECK
    seen = np.arange(max(cards_dealt - _BURNED, 1))[:, None]
    running, chances = _running_counts(decks, system, len(seen))
    rounds = np.where(seen < _SHORTEST_ROUND, seen == 0, 1 / _CARDS_PER_ROUND)
    weights = chances * rounds / rounds.sum()
    mean_tag = np.average(system.tags, weights=full_counts(1))
    richness = (running - mean_tag * seen) * DECK / (pack - seen)
    by_chance = (chances * richness**2).sum(axis=1, keepdims=True)
    places = _true_counts(running, pack - seen.ravel(), habit).ravel() - LOWEST_COUNT
    share, first, second = (
        np.bincount(places, (weights * term).ravel())
        for term in (1, richness, richness**2 - by_chance)
    )
    met = np.flatnonzero(share)
    shares = {}
    for place in range(met[0], met[-1] + 1):
        count = place + LOWEST_COUNT
        if share[place]:
            mean = first.item(place) / share.item(place)
            extra = second.item(place) / share.item(place) - mean**2
            shares[count] = CountShare(share.item(place), mean, extra)
        else:
            shares[count] = CountShare(0.0, count, 0.0)
    return shares


def _running_counts(decks: int, system: CountingSystem, depths: int) -> tuple[np.ndarray, Floats]:
    """Every running count, and its exact chance after 0, 1, 2 … cards."""
    tags, counts = np.array(system.tags), np.array(full_counts(decks))
    running = np.arange(counts @ np.minimum(tags, 0), counts @ np.maximum(tags, 0) + 1)
    ways = np.zeros((depths, len(running)))
    ways[0, -running[0]] = 1
    for tag in np.unique(tags):
        cards = int(counts[tags == tag].sum())
        before, ways = ways, np.zeros_like(ways)
        for drawn in range(min(cards + 1, depths)):
            moved = np.roll(before[: depths - drawn], tag * drawn, axis=1)
            ways[drawn:] += float(comb(cards, drawn)) * moved
    return running, ways / ways.sum(axis=1, keepdims=True)


def _true_counts(running: np.ndarray, unseen: np.ndarray, habit: CountingHabit) -> np.ndarray:
    """``true_count`` for each number of cards unseen and each running count, held to the range."""
    cards = np.array([int(habit.estimate_decks(left) * DECK) for left in unseen.tolist()])[:, None]
    # Any rounding treats alike all that lies strictly between two halves, so a quarter will do.
    halves = 2 * DECK * running
    quarters = halves // cards - (-halves // cards)
    grid = range(4 * LOWEST_COUNT, 4 * HIGHEST_COUNT + 1)
    rounded = np.array([habit.round(Fraction(quarter, 4)) for quarter in grid])
    counts: np.ndarray = rounded.take(quarters - grid.start, mode="clip")
    return counts
