"""What each hand returns: one sweep forward to find the hands, and one back to value them.

A return is what comes back for a unit bet, so a bust returns 0, a push 1 and a win 2. A dealer's
blackjack returns nothing, which makes the peek one division at the end.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bjtrainer.exact.dealer import Block, finish_dealer, finish_on_fresh_cards, new_block
from bjtrainer.exact.dealer_hands import NO_RANK, STANDING_TOTALS, DealerHands
from bjtrainer.exact.hands import HAND_COUNT, RANKS, Floats, Hand, Hands, Indices, Small
from bjtrainer.exact.lanes import LANES
from bjtrainer.jit import helper, kernel

# ``plays`` holds these bits for each hand. A hand that has several takes the best.
STAND = 1
HIT = 2
DOUBLE = 4


class Deal(NamedTuple):
    """What a hand is up against."""

    dealer: DealerHands
    shoe: Floats  # Without the upcard, but with the hand's own cards.
    loses_raises: bool  # Whether a dealer's blackjack takes doubles and splits too.


class Sheet(NamedTuple):
    """The figures of each hand. Only those of the hands and plays reached mean anything."""

    reach: Floats  # The chance of having to play this hand, where each hand has one play.
    stands: NDArray[np.bool_]  # Whether play can end on this hand.
    stand: Floats
    hit: Floats
    double: Floats
    best: Floats
    played: Indices  # The hands reached, in order.
    stood: Indices  # The hands that play can end on, in order.
    block: Block


def new_sheet(dealer: DealerHands) -> Sheet:
    reach, stand, hit, double, best = (np.zeros(HAND_COUNT) for _ in range(5))
    played, stood = np.empty(HAND_COUNT, np.uint16), np.empty(HAND_COUNT, np.uint16)
    stands = np.empty(HAND_COUNT, np.bool_)
    return Sheet(reach, stands, stand, hit, double, best, played, stood, new_block(dealer))


@helper
def shoe_size(shoe: Floats) -> float:
    size = 0.0
    for rank in range(RANKS):
        size += shoe[rank]
    return size


@helper
def _safe_ranks(hard: int) -> int:
    """How many ranks, from the ace up, do not bust this hard total."""
    return min(RANKS, 21 - hard)


@helper
def _blackjack_chance(hands: Hands, deal: Deal, hand: Hand, left: float) -> float:
    """The chance of a dealer's blackjack, once the hand is out and ``left`` cards remain."""
    rank = deal.dealer.blackjack_rank
    if rank == NO_RANK or left == 0:
        return deal.dealer.fresh_blackjack
    chance: float = (deal.shoe[rank] - hands.counts[hand, rank]) / left
    return chance


@helper
def cost_of_raise(hands: Hands, deal: Deal, hand: Hand, left: float) -> float:
    """What one more bet on this hand costs, given that a blackjack may hand it back."""
    return 1.0 if deal.loses_raises else 1.0 - _blackjack_chance(hands, deal, hand, left)


@kernel
def reach_hands(
    hands: Hands, shoe: Floats, plays: Small, root: Hand, sheet: Sheet
) -> tuple[int, int]:
    """List the hands that play from the root reaches, and those it ends on, and count both."""
    reach, stands = sheet.reach, sheet.stands
    reach.fill(0.0)
    stands.fill(False)
    reach[root] = 1.0
    size = shoe_size(shoe)
    played = stood = 0
    for hand in range(root, Hand(HAND_COUNT)):
        if reach[hand] == 0 and not stands[hand]:
            continue
        if reach[hand] != 0:
            sheet.played[played] = hand
            played += 1
            play, left = plays[hand], size - hands.cards[hand]
            # The last card is the dealer's, so a hand that would take it stands instead.
            stands[hand] |= play & STAND != 0 or left < 2
            if play & (HIT | DOUBLE) and left >= 2:
                per_card = reach[hand] / left if play & HIT else 0.0
                for rank in range(_safe_ranks(hands.hard[hand])):
                    copies = shoe[rank] - hands.counts[hand, rank]
                    child = hands.children[hand, rank]
                    reach[child] += per_card * copies
                    if play & DOUBLE and copies != 0:
                        stands[child] = True
        if stands[hand]:
            sheet.stood[stood] = hand
            stood += 1
    return played, stood


@helper
def _value_stands(hands: Hands, deal: Deal, sheet: Sheet, stood: int) -> None:
    shoe, block = deal.shoe, sheet.block
    size, pips = shoe_size(shoe), 0.0
    for rank in range(RANKS):
        pips += (rank + 1) * shoe[rank]
    for first in range(0, stood, LANES):
        lanes = min(LANES, stood - first)
        lowest = hands.total[sheet.stood[first]]
        for lane in range(lanes):
            hand = sheet.stood[first + lane]
            lowest = min(lowest, hands.total[hand])
            for rank in range(RANKS):
                block.shoes[rank, lane] = shoe[rank] - hands.counts[hand, rank]
        # Every dealer's total under the player's loses alike, so it need not be worked out.
        finish_dealer(deal.dealer, block, lowest)
        for lane in range(lanes):
            hand = sheet.stood[first + lane]
            if pips - hands.hard[hand] < 17:
                finish_on_fresh_cards(hands, deal.dealer, block, lane)
            returned = 2 * (1 - _blackjack_chance(hands, deal, hand, size - hands.cards[hand]))
            tie = hands.total[hand] - 17
            for row in range(STANDING_TOTALS):
                returned -= block.odds[row, lane] * ((row >= tie) + (row > tie))
            sheet.stand[hand] = returned


@helper
def _after_a_card(hands: Hands, shoe: Floats, hand: Hand, returns: Floats) -> float:
    """The returns of the hand's children, summed over the cards that it can draw."""
    summed = 0.0
    for rank in range(_safe_ranks(hands.hard[hand])):
        summed += (shoe[rank] - hands.counts[hand, rank]) * returns[hands.children[hand, rank]]
    return summed


@kernel
def value_hands(
    hands: Hands, deal: Deal, plays: Small, sheet: Sheet, reached: tuple[int, int]
) -> None:
    """Fill in the return of each play of each hand that ``reach_hands`` listed."""
    played, stood = reached
    _value_stands(hands, deal, sheet, stood)
    size = shoe_size(deal.shoe)
    for place in range(played - 1, -1, -1):
        hand = sheet.played[place]
        play, left, stand = plays[hand], size - hands.cards[hand], sheet.stand[hand]
        best = stand if play & STAND else -np.inf
        if play & HIT:
            hit = _after_a_card(hands, deal.shoe, hand, sheet.best) / left if left >= 2 else stand
            sheet.hit[hand] = hit
            best = max(best, hit)
        if play & DOUBLE:
            once = _after_a_card(hands, deal.shoe, hand, sheet.stand) / left if left >= 2 else stand
            sheet.double[hand] = 2 * once - cost_of_raise(hands, deal, hand, left)
            best = max(best, sheet.double[hand])
        sheet.best[hand] = best
