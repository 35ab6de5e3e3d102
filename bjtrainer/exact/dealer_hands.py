"""The ways a dealer can finish from an upcard, listed once and laid out for the kernel."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from bjtrainer.exact.hands import (
    EMPTY,
    HAND_COUNT,
    HANDS,
    PIPS,
    RANKS,
    Floats,
    Indices,
    find_hands,
)
from bjtrainer.game.cards import ACE, DECK, TEN, Counts, full_counts
from bjtrainer.game.hands import Total
from bjtrainer.game.rules import Rules, dealer_hits

STANDING_TOTALS = 5  # 17 to 21.
BLACKJACK = STANDING_TOTALS  # Its place after them.
NO_RANK = -1

# Over every upcard, with and without H17.
MOST_DRAWN = 12
MOST_PARTS = 241
MOST_SHAPES = 54

_FRESH = np.array(full_counts(1)) / DECK
_IS_LOW = PIPS <= 3
_FACTORIALS = np.array([math.factorial(n) for n in range(22)], dtype=float)


class DealerHands(NamedTuple):
    """Each multiset that the dealer can draw to 17–21 is a term: orders × low part × high part.

    A part is a product of falling factorials of rank counts. Part 0 is 1, and each later part is
    an earlier one times one more factor. A term's shape is its length, and how many of its cards
    have the rank that is split. Terms of one shape share a divisor.
    """

    parts: Indices  # [part]: the earlier part, the rank, and how many of it are already drawn.
    terms: Indices  # [term]: its low part, its high part, and its shape for each rank.
    orders: Floats  # [term]
    starts: Indices  # [total − 17]: the first term of that total.
    shapes: Indices  # [rank, shape]: see ``_list_shapes``.
    overrun: Floats  # [hand, total − 17 or BLACKJACK]: see ``_overruns``.
    longest: int
    blackjack_rank: int
    fresh_blackjack: float  # The chance of a blackjack if the shoe is empty.

    def blackjack_chance(self, unseen: Counts) -> float:
        if self.blackjack_rank == NO_RANK or not any(unseen):
            return self.fresh_blackjack
        return unseen[self.blackjack_rank] / sum(unseen)


@cache
def dealer_hands(up: int, hit_soft_17: bool) -> DealerHands:
    hard = HANDS.hard.astype(int) + up
    has_ace = (HANDS.counts[:, 0] > 0) | (up == ACE)
    total = np.where(has_ace & (hard <= 11), hard + 10, hard)
    draws = _drawing_states(hit_soft_17)[hard, has_ace.astype(int)]
    orders = _count_orders(draws)
    blackjack = (total == 21) & (HANDS.cards == 1)
    finals = np.flatnonzero((orders > 0) & ~draws & (total <= 21) & ~blackjack)
    finals = finals[np.lexsort((HANDS.cards[finals], total[finals]))]
    parts, halves = _split_into_parts(finals)
    shapes, shapes_of_terms = _list_shapes(finals)
    blackjack_rank = {ACE: TEN - 1, TEN: ACE - 1}.get(up, NO_RANK)
    fresh_blackjack = 0.0 if blackjack_rank == NO_RANK else float(_FRESH[blackjack_rank])
    overrun = _overruns(orders * draws, _fresh_finals(hit_soft_17)[hard, has_ace.astype(int)])
    overrun = np.pad(overrun, ((0, 0), (0, 1)))
    overrun[EMPTY, -2:] += -fresh_blackjack, fresh_blackjack  # It was counted as a plain 21.
    return DealerHands(
        parts,
        np.column_stack((halves, shapes_of_terms)),
        orders[finals],
        np.searchsorted(total[finals], range(17, 23)).astype(np.uint16),
        shapes,
        overrun,
        int(HANDS.cards[finals].max()),
        blackjack_rank,
        fresh_blackjack,
    )


def _total_of(hard: int, has_ace: int) -> Total:
    return Total(hard + 10, soft=True) if has_ace and hard <= 11 else Total(hard, soft=False)


@cache
def _drawing_states(hit_soft_17: bool) -> np.ndarray:
    """Whether the dealer draws, by hard total and by whether there is an ace."""
    rules = Rules(hit_soft_17=hit_soft_17)
    return np.array([[dealer_hits(rules, _total_of(h, ace)) for ace in (0, 1)] for h in range(32)])


def _count_orders(draws: np.ndarray) -> Floats:
    """In how many orders of ranks each multiset can be drawn without the dealer stopping first."""
    orders = np.zeros(HAND_COUNT)
    orders[EMPTY] = 1
    for cards in range(HANDS.cards[draws].max() + 1):
        hands = np.flatnonzero(draws & (HANDS.cards == cards))
        rows, ranks = np.nonzero(HANDS.hard[hands, None] + PIPS <= 21)
        np.add.at(orders, HANDS.children[hands[rows], ranks], orders[hands[rows]])
    return orders


def _split_into_parts(finals: np.ndarray) -> tuple[Indices, Indices]:
    counts = HANDS.counts[finals]
    halves = np.column_stack((find_hands(counts * _IS_LOW), find_hands(counts * ~_IS_LOW)))
    needed = np.union1d(halves, [EMPTY])
    while True:
        held = HANDS.counts[needed]
        rank = np.argmax(held > 0, axis=1)
        fewer = held - (held > 0) * np.eye(RANKS, dtype=np.uint8)[rank]
        parents = find_hands(fewer)
        if np.isin(parents, needed).all():
            break
        needed = np.union1d(needed, parents)
    drawn = fewer[np.arange(len(needed)), rank]
    parts = np.column_stack((np.searchsorted(needed, parents), rank, drawn))
    return parts.astype(np.uint16), np.searchsorted(needed, halves).astype(np.uint16)


def _list_shapes(finals: np.ndarray) -> tuple[Indices, Indices]:
    """Each rank's shapes, then zeros; and each term's place among them.

    Every list starts with no card at all, one card of another rank, and one card of this rank.
    """
    shapes = np.zeros((RANKS, MOST_SHAPES, 2), np.uint16)
    places = np.empty((len(finals), RANKS), np.uint16)
    base = MOST_DRAWN + 1
    for rank in range(RANKS):
        keys = HANDS.cards[finals].astype(int) * base + HANDS.counts[finals, rank]
        distinct = np.union1d(keys, [0, base, base + 1])
        shapes[rank, : len(distinct)] = np.column_stack(np.divmod(distinct, base))
        places[:, rank] = np.searchsorted(distinct, keys)
    return shapes, places


@cache
def _fresh_finals(hit_soft_17: bool) -> Floats:
    """The chances of 17–21 on cards in a full deck's proportions, from each state."""
    draws = _drawing_states(hit_soft_17)
    finals = np.zeros((*draws.shape, STANDING_TOTALS))
    for hard in range(21, 0, -1):
        for ace in (0, 1):
            if draws[hard, ace]:
                finals[hard, ace] = _FRESH @ finals[hard + PIPS, np.maximum(PIPS == ACE, ace)]
            else:
                finals[hard, ace, _total_of(hard, ace).points - 17] = 1
    return finals


def _overruns(unfinished_orders: Floats, fresh_finals: Floats) -> Floats:
    """If a shoe is just this hand: the chance of drawing it all, then reaching each total."""
    all_orders = _FACTORIALS[HANDS.cards] / _FACTORIALS[HANDS.counts].prod(axis=1)
    overruns: Floats = (unfinished_orders / all_orders)[:, None] * fresh_finals
    return overruns
