"""The shoe: a perfect shuffle, the burn, the cut card, and what happens if the cards run out."""

import numpy as np

from bjtrainer.dealing.count import weight_at
from bjtrainer.dealing.hints import stands_alone
from bjtrainer.dealing.layout import Table
from bjtrainer.dealing.settlement import call_off
from bjtrainer.dealing.tray import discard_early_hands
from bjtrainer.jit import helper, kernel

# One random number places several cards: each multiplication lifts the next choice out of it.
# No four choices in eight decks are then more likely than others by two parts in a million.
_CARDS_A_DRAW = 4
_FRACTION_BITS = 54

_Word = np.uint64


@helper
def _next_fraction(table: Table) -> int:
    """NumPy's SFC64, which costs several times as much when a kernel calls NumPy for it."""
    state = table.generator
    first, second, third, counter = state[0], state[1], state[2], state[3]
    word = first + second + counter
    state[0] = second ^ (second >> _Word(11))
    state[1] = third + (third << _Word(3))
    state[2] = ((third << _Word(24)) | (third >> _Word(40))) + word
    state[3] = counter + _Word(1)
    return np.int64(word >> _Word(64 - _FRACTION_BITS))  # type: ignore[return-value]


@helper
def _pick_card(table: Table, start: int, left: int, fraction: int) -> int:
    """Swap any one of the cards left with the last of them. Returns the rest of the fraction."""
    fraction *= left
    picked, last = _Word(start + (fraction >> _FRACTION_BITS)), _Word(start + left - 1)
    table.cards[last], table.cards[picked] = table.cards[picked], table.cards[last]
    return fraction & (1 << _FRACTION_BITS) - 1


@kernel
def mix(table: Table, start: int, stop: int) -> None:
    """Put the cards in these places in a perfectly random order, by Fisher and Yates's method."""
    left = stop - start
    while left > _CARDS_A_DRAW:
        fraction = _next_fraction(table)
        for _ in range(_CARDS_A_DRAW):
            fraction = _pick_card(table, start, left, fraction)
            left -= 1
    fraction = _next_fraction(table)
    while left > 1:
        fraction = _pick_card(table, start, left, fraction)
        left -= 1


@helper
def _read_ahead(table: Table, start: int, count: int) -> None:
    """Note each card's value and the count that it leaves, from this place to the end."""
    for place in range(_Word(start), _Word(table.end)):
        card = table.cards[place]
        count += table.weight_of[card]
        table.values[place], table.count_before[place + _Word(1)] = table.value_of[card], count


@kernel
def load_shoe(table: Table) -> None:
    """Take the pack in ``table.cards`` as a new shoe, top first, and burn a card."""
    table.tray[0] = table.cards[0]
    table.dealt = table.in_tray = 1
    table.end, table.refilled_at, table.void = table.pack, 0, False
    table.count_before[1] = table.starting_count
    _read_ahead(table, 1, table.starting_count)


@helper
def is_finished(table: Table) -> bool:
    """Whether the cut card is out, so that no further round starts."""
    finished: bool = table.dealt >= table.cut_card_at
    return finished


@kernel
def refill(table: Table) -> None:
    """After a round that read past the last card, lay the tray there, shuffled, to replay it.

    Up to that card the round goes just as before. With nothing in the tray, it is void.
    """
    stands_alone()
    if not (table.keeps_order or table.refilled_at):
        table.in_tray = table.began_at
        for place in range(table.in_tray):
            table.tray[place] = table.cards[place]
    discard_early_hands(table)
    if not table.in_tray:
        _gather_void_round(table)
        return
    start = table.refilled_at = np.int64(table.end)
    table.end += table.in_tray
    # The count starts again from the cards on the felt, which are all but the tray's.
    count = table.starting_count
    for place in range(table.pack):
        count += weight_at(table, place)
    for height in range(table.in_tray):
        table.cards[start + height] = table.tray[height]
        count -= table.weight_of[table.tray[height]]
    table.in_tray = 0
    mix(table, start, np.int64(table.end))
    _read_ahead(table, start, count)


@helper
def _gather_void_round(table: Table) -> None:
    """The whole pack is on the felt. It goes to the tray as it lay in the shoe."""
    call_off(table)
    table.dealt, table.in_tray = table.end, table.pack
    for place in range(table.pack):
        table.tray[place] = table.cards[place]
