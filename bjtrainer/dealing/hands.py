"""A hand's total, and the note that is kept of it once it is finished."""

import numpy as np

from bjtrainer.dealing.hints import unsigned
from bjtrainer.dealing.layout import POINTS, SOFT, TOTALS, Hand, Table
from bjtrainer.game.cards import ACE, TEN, VALUES
from bjtrainer.jit import helper


def _total_after(total: int, value: int) -> int:
    soft = total >= SOFT + 11
    hard = (total & POINTS) - 10 * soft + value
    return SOFT + hard + 10 if (soft or value == ACE) and hard <= 11 else min(hard, POINTS)


# A look-up has no branch for the processor to guess wrong. Both are by a card's value first.
TOTAL_AFTER = np.zeros((TEN + 1, TOTALS), np.uint8)
TOTAL_AFTER[ACE:] = [[_total_after(total, value) for total in range(TOTALS)] for value in VALUES]
_TOTAL_OF_TWO = TOTAL_AFTER.take(TOTAL_AFTER[:, 0], axis=1)


@helper
def value_at(table: Table, place: int) -> int:
    value: int = table.values[unsigned(place)]
    return value


@helper
def total_of_two(table: Table, first: int, second: int) -> int:
    total: int = _TOTAL_OF_TWO[value_at(table, first), value_at(table, second)]
    return total


@helper
def first_places(table: Table, number: int) -> tuple[int, int]:
    """Where a box's first two cards lie. The dealer's number is the one after the last box's."""
    first = table.began_at + number
    return first, first + table.box_count + 1


@helper
def note_hand(table: Table, number: int, first: int, second: int) -> Hand:
    """A hand of a box, with a single stake and no further card as yet."""
    hand: Hand = table.hands[table.hand_count]
    table.hand_count += 1
    hand.box, hand.first, hand.second, hand.stake = number, first, second, 1
    hand.drawn_from = hand.done_at = table.dealt
    hand.binned = hand.waits = False
    return hand
