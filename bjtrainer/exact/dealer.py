"""The chance of each dealer's total, for a block of sixteen shoes at once."""

from typing import NamedTuple

import numpy as np

from bjtrainer.exact.dealer_hands import STANDING_TOTALS, DealerHands
from bjtrainer.exact.hands import EMPTY, RANKS, Floats, Hands
from bjtrainer.exact.lanes import LANES, larger, load, minus, over, plus, spread, store, times
from bjtrainer.jit import helper

_LINE = 64  # The bytes in a cache line.


class Block(NamedTuple):
    """Room to work in. Each array has a column for each shoe."""

    shoes: Floats  # [rank]
    parts: Floats
    per_order: Floats  # [cards drawn]: one over the falling factorial of the shoe's size.
    odds: Floats  # [total − 17]


def new_block(dealer: DealerHands) -> Block:
    """A vector that straddles two cache lines is slow to load, so the rows start on one."""
    parts_at = RANKS
    per_order_at = parts_at + len(dealer.parts)
    odds_at = per_order_at + dealer.longest + 1
    size = (odds_at + STANDING_TOTALS) * LANES
    room = np.zeros(size + _LINE // 8)
    start = -room.ctypes.data % _LINE // 8
    rows = room[start : start + size].reshape(-1, LANES)
    return Block(
        rows[:parts_at], rows[parts_at:per_order_at], rows[per_order_at:odds_at], rows[odds_at:]
    )


@helper
def _multiply_out(dealer: DealerHands, block: Block) -> None:
    shoes, parts, per_order, _ = block
    store(parts, 0, spread(1.0))
    for part in range(1, len(dealer.parts)):
        factor = minus(load(shoes, dealer.parts[part, 1]), spread(dealer.parts[part, 2]))
        store(parts, part, times(load(parts, dealer.parts[part, 0]), factor))
    size = spread(0.0)
    for rank in range(RANKS):
        size = plus(size, load(shoes, rank))
    store(per_order, 0, spread(1.0))
    for drawn in range(dealer.longest):
        # Past the shoe's end every product is zero already, so any divisor but zero will do.
        left = larger(minus(size, spread(drawn)), spread(1.0))
        store(per_order, drawn + 1, over(load(per_order, drawn), left))


@helper
def finish_dealer(dealer: DealerHands, block: Block, lowest: int) -> None:
    """Fill ``block.odds`` for the totals from ``lowest`` up, as far as the shoes' cards last."""
    _multiply_out(dealer, block)
    _, parts, per_order, odds = block
    for row in range(STANDING_TOTALS):
        store(odds, row, spread(0.0))
    start = np.uint16(0)
    for group in range(len(dealer.groups)):
        total, end = dealer.groups[group, 0], dealer.groups[group, 2]
        if total < lowest:
            break
        ways = spread(0.0)
        for term in range(start, end):
            product = times(load(parts, dealer.terms[term, 0]), load(parts, dealer.terms[term, 1]))
            ways = plus(ways, times(product, spread(dealer.orders[term])))
        chance = times(ways, load(per_order, dealer.groups[group, 1]))
        store(odds, total - 17, plus(load(odds, total - 17), chance))
        start = end


@helper
def finish_on_fresh_cards(hands: Hands, dealer: DealerHands, block: Block, lane: int) -> None:
    """Add the finishes of a dealer who empties this lane's shoe and still has to draw."""
    rest = np.uint16(EMPTY)
    for rank in range(RANKS):
        for _ in range(int(block.shoes[rank, lane])):
            if hands.hard[rest] + rank >= 21:
                return
            rest = hands.children[rest, rank]
    for row in range(STANDING_TOTALS):
        block.odds[row, lane] += dealer.overrun[rest, row]
