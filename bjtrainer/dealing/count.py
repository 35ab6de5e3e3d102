"""The count of a player who sees every card that is face up."""

from bjtrainer.dealing.layout import HIGHEST_LEVEL, UNIT, Hand, Table
from bjtrainer.game.cards import ACE
from bjtrainer.jit import helper

# Far more than a fixed-point count is ever out by, and far less than its distance from a half.
_SLACK = UNIT >> 16


@helper
def forget(table: Table) -> None:
    table.running, table.unseen, table.aces_seen = table.starting_count, table.pack, 0


@helper
def see(table: Table, card: int) -> None:
    table.running += table.tag_of[card]
    table.unseen -= 1
    table.aces_seen += table.value_of[card] == ACE


@helper
def turn_up(table: Table, hand: Hand) -> None:
    place = 0
    while hand.face_down:
        if hand.face_down & 1:
            see(table, hand.cards[place])
        hand.face_down >>= 1
        place += 1


@helper
def level_place(halves: int) -> int:
    """Where a count lies in a table of levels. ``halves`` is twice the count, in UNITs."""
    level = (halves + _SLACK) // UNIT + (halves - _SLACK) // UNIT + 1
    return min(max(level + HIGHEST_LEVEL, 0), 2 * HIGHEST_LEVEL)


@helper
def playing_place(table: Table) -> int:
    return level_place(table.running * table.point_worth[table.unseen])
