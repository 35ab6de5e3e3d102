"""A hand on the felt: its cards and its total."""

import numpy as np

from bjtrainer.dealing.count import see
from bjtrainer.dealing.layout import POINTS, SOFT, TOTALS, Hand, Table
from bjtrainer.dealing.shoe import draw
from bjtrainer.game.cards import ACE, VALUES
from bjtrainer.jit import helper


def _total_after(total: int, value: int) -> int:
    soft = total >= SOFT
    hard = (total & POINTS) - 10 * soft + value
    return SOFT + hard + 10 if (soft or value == ACE) and hard <= 11 else min(hard, POINTS)


# A look-up has no branch for the processor to guess wrong. Sixteen columns make its sum a shift.
_TOTAL_AFTER = np.zeros((TOTALS, 16), np.uint8)
_TOTAL_AFTER[:, VALUES] = [
    [max(_total_after(total, value), 0) for value in VALUES] for total in range(TOTALS)
]


@helper
def clear(hand: Hand) -> None:
    hand.held = hand.total = hand.face_down = 0
    hand.stake = 1
    hand.natural = hand.surrendered = hand.binned = hand.settled = False


@helper
def add(table: Table, hand: Hand, card: int) -> None:
    held = hand.held
    hand.total = _TOTAL_AFTER[hand.total, table.value_of[card]]
    hand.held = held + 1
    hand.cards[held] = card


@helper
def deal_to(table: Table, hand: Hand, face_down: bool) -> None:
    card = draw(table)
    if face_down:
        hand.face_down |= 1 << hand.held
    else:
        see(table, card)
    add(table, hand, card)


@helper
def points(hand: Hand) -> int:
    held: int = hand.total & POINTS
    return held
