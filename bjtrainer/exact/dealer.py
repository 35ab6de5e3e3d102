"""The dealer's odds, and what standing returns, for a block of sixteen hands at once."""

from typing import NamedTuple

import numpy as np

from bjtrainer.exact.dealer_hands import (
    BLACKJACK,
    MOST_DRAWN,
    MOST_PARTS,
    MOST_SHAPES,
    NO_RANK,
    STANDING_TOTALS,
    DealerHands,
)
from bjtrainer.exact.hands import EMPTY, RANKS, Floats, Hands, Indices
from bjtrainer.exact.lanes import LANES, Lanes, larger, load, smaller, spread, store
from bjtrainer.jit import helper

MOST_GONE = 4  # The pair cards, beyond the first two, in a split to four hands.

# A block is an array with a lane for each hand, and these rows. The first ten are the lane's shoe.
_SIZE = RANKS  # The cards in that shoe.
_POINTS = _SIZE + 1  # The hand's total.
RETURNED = _POINTS + 1
ODDS = RETURNED + 1  # The chances of 17 to 21, and of a blackjack.
WEIGHTS = ODDS + BLACKJACK + 1  # By pair cards gone.
_PER_ORDER = WEIGHTS + MOST_GONE + 1  # By cards drawn: one over the size's falling factorial.
_SHAPES = _PER_ORDER + MOST_DRAWN + MOST_GONE + 1
_PARTS = _SHAPES + MOST_SHAPES

_LINE = 64  # The bytes in a cache line.


class Deal(NamedTuple):
    """What a hand is up against."""

    dealer: DealerHands
    shoe: Floats  # Without the upcard, but with the hand's own cards.
    loses_raises: bool  # Whether a dealer's blackjack takes doubles and splits too.
    may_empty: bool  # Whether a hand could leave the dealer too little to finish.


def new_block() -> Floats:
    """A vector that straddles two cache lines is slow to load, so the rows start on one."""
    size = (_PARTS + MOST_PARTS) * LANES
    room = np.zeros(size + _LINE // 8)
    start = -room.ctypes.data % _LINE // 8
    return room[start : start + size].reshape(-1, LANES)


@helper
def seat_hands(hands: Hands, shoe: Floats, listed: Indices, block: Floats) -> int:
    """Give the first hands listed a lane each, and return their lowest total.

    If they are too few, the last of them fills the other lanes.
    """
    lowest = 21
    for lane in range(LANES):
        hand = listed[min(lane, len(listed) - 1)]
        lowest = min(lowest, hands.total[hand])
        block[_POINTS, lane] = hands.total[hand]
        for rank in range(RANKS):
            block[rank, lane] = hands.counts[hand, rank]
    size = spread(0.0)
    for rank in range(RANKS):
        copies = shoe[rank] - load(block, rank)
        store(block, rank, copies)
        size = size + copies
    store(block, _SIZE, size)
    return lowest


@helper
def _cards_left(size: Lanes) -> Lanes:
    """A divisor. Past the shoe's end every product is zero already, so any but zero will do."""
    return larger(size, 1.0)


@helper
def _multiply_out(dealer: DealerHands, block: Floats) -> None:
    store(block, _PARTS, spread(1.0))
    for part in range(1, len(dealer.parts)):
        factor = load(block, dealer.parts[part, 1]) - dealer.parts[part, 2]
        store(block, _PARTS + part, load(block, _PARTS + dealer.parts[part, 0]) * factor)


@helper
def _weigh_shapes(dealer: DealerHands, block: Floats, rank: int, most_gone: int) -> None:
    """Sum, over the pair cards gone, all that a term's chance owes to its shape alone."""
    size, orders = load(block, _SIZE), spread(1.0)
    for drawn in range(dealer.longest + most_gone):
        orders = orders * _cards_left(size - drawn)
    # Division is slow, so the shorter draws get their divisors by multiplying back.
    per_order = 1.0 / orders
    for drawn in range(dealer.longest + most_gone, 0, -1):
        store(block, _PER_ORDER + drawn, per_order)
        per_order = per_order * _cards_left(size - (drawn - 1))
    store(block, _PER_ORDER, spread(1.0))
    for shape in range(MOST_SHAPES):
        length = dealer.shapes[rank, shape, 0]
        if shape and not length:
            break
        copies, weight = load(block, rank) - dealer.shapes[rank, shape, 1], spread(0.0)
        for gone in range(most_gone, -1, -1):
            last = load(block, WEIGHTS + gone) * load(block, _PER_ORDER + length + gone)
            weight = last + weight * (copies - gone)
        store(block, _SHAPES + shape, weight)


@helper
def _finish_dealer(dealer: DealerHands, block: Floats, rank: int, lowest: int) -> None:
    """Fill in the odds of the totals from ``lowest`` up, as far as the shoes' cards last."""
    for row in range(STANDING_TOTALS):
        chance = spread(0.0)
        if 17 + row >= lowest:
            for term in range(dealer.starts[row], dealer.starts[row + 1]):
                low = load(block, _PARTS + dealer.terms[term, 0])
                high = load(block, _PARTS + dealer.terms[term, 1])
                weight = load(block, _SHAPES + dealer.terms[term, np.uint16(2 + rank)])
                chance = chance + low * high * (weight * dealer.orders[term])
        store(block, ODDS + row, chance)
    chance = spread(0.0)
    if dealer.blackjack_rank != NO_RANK:
        one_card = _SHAPES + 1 + (rank == dealer.blackjack_rank)
        chance = load(block, dealer.blackjack_rank) * load(block, one_card)
    store(block, ODDS + BLACKJACK, chance)


@helper
def _finish_on_fresh_cards(hands: Hands, dealer: DealerHands, block: Floats, lane: int) -> None:
    """Add the finishes of a dealer who empties this lane's shoe and still has to draw."""
    rest = np.uint16(EMPTY)
    for rank in range(hands.counts.shape[1]):  # Unlike RANKS, this is not unrolled at length.
        for _ in range(int(block[rank, lane])):
            if hands.hard[rest] + rank >= 21:
                return
            rest = hands.children[rest, rank]
    for row in range(BLACKJACK + 1):
        block[ODDS + row, lane] += block[WEIGHTS, lane] * dealer.overrun[rest, row]


@helper
def value_standing(
    hands: Hands, deal: Deal, block: Floats, lowest: int, rank: int, most_gone: int
) -> None:
    """Fill in what each lane's hand returns by standing.

    It is a sum over 0 to ``most_gone`` more cards of this rank leaving first: the lane's weight,
    times the chance of that, times the return. Every dealer's total under ``lowest`` loses alike,
    so it need not be worked out.
    """
    _multiply_out(deal.dealer, block)
    _weigh_shapes(deal.dealer, block, rank, most_gone)
    _finish_dealer(deal.dealer, block, rank, lowest)
    if deal.may_empty:
        for lane in range(LANES):
            _finish_on_fresh_cards(hands, deal.dealer, block, lane)
    returned = 2.0 * (load(block, _SHAPES) - load(block, ODDS + BLACKJACK))
    for row in range(STANDING_TOTALS):
        # Against a win's return, a push forgoes 1 and a loss 2.
        forgone = smaller(larger(18 + row - load(block, _POINTS), 0.0), 2.0)
        returned = returned - forgone * load(block, ODDS + row)
    store(block, RETURNED, returned)
