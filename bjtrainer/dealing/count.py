"""The count of a player who sees every card that is face up."""

import numpy as np

from bjtrainer.dealing.layout import ACE_SEEN, HALF_POINT, HIGHEST_LEVEL, UNIT, UNSEEN, Box, Table
from bjtrainer.jit import helper

# Far more than a fixed-point count is ever out by, and far less than its distance from a half.
_SLACK = UNIT >> 16


@helper
def weight_at(table: Table, place: int) -> int:
    weight: int = table.weight_of[table.cards[np.uint64(place)]]
    return weight


@helper
def turn_up(table: Table, box: Box) -> None:
    table.face_down -= box.face_down
    box.face_down = 0


@helper
def aces_seen(count: int) -> int:
    return count % HALF_POINT // ACE_SEEN


@helper
def halves_in(table: Table, count: int) -> int:
    """Twice the playing count, in UNITs."""
    halves: int = count // HALF_POINT * table.point_worth[count & UNSEEN]
    return halves


@helper
def level_index(halves: int) -> np.uint64:
    """Where a count lies in a table of levels."""
    level = (halves + _SLACK) // UNIT + (halves - _SLACK) // UNIT + 1
    return np.uint64(min(max(level + HIGHEST_LEVEL, 0), 2 * HIGHEST_LEVEL))


@helper
def playing_level(table: Table, dealt: int) -> np.uint64:
    return level_index(halves_in(table, table.count_before[np.uint64(dealt)] - table.face_down))
