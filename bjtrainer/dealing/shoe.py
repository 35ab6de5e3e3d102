"""The shoe: a perfect shuffle, the burn, the cut card, and what happens if the cards run out."""

import numpy as np

from bjtrainer.dealing.count import forget, see
from bjtrainer.dealing.layout import DEALER, Hand, Table
from bjtrainer.dealing.tray import discard_early_hands, scoop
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


@kernel
def mix(table: Table, count: int) -> None:
    """Put the first ``count`` cards in a perfectly random order, by Fisher and Yates's method."""
    cards = table.cards
    left = count
    while left > 1:
        fraction = _next_fraction(table)
        for _ in range(_CARDS_A_DRAW):
            fraction *= left
            chosen, last = _Word(fraction >> _FRACTION_BITS), _Word(left - 1)
            cards[last], cards[chosen] = cards[chosen], cards[last]
            fraction &= 2**_FRACTION_BITS - 1
            left = max(left - 1, 1)


@kernel
def load_shoe(table: Table) -> None:
    """Take ``table.cards`` as a new shoe, top first, and burn a card."""
    table.dealt = table.in_tray = 1
    table.ran_out = table.void = False
    forget(table)


@helper
def is_finished(table: Table) -> bool:
    """Whether the cut card is out, so that no further round starts."""
    finished: bool = table.dealt >= table.cut_card_at or table.ran_out
    return finished


@helper
def draw(table: Table) -> int:
    if table.dealt == table.pack:
        _refill(table)
    card: int = table.cards[table.dealt]
    table.dealt += 1
    return card


@kernel
def _refill(table: Table) -> None:
    """Finish the round from the tray. With every card on the felt, it is void."""
    table.ran_out = True
    if not (table.void or table.in_tray or table.early_count):
        _call_off(table)
    if table.void:
        # A kernel cannot leave a round halfway, so it plays on with one card, to no effect.
        table.dealt -= 1
        table.unseen += 1
        return
    discard_early_hands(table)
    count = np.int64(table.in_tray)
    mix(table, count)  # type: ignore[arg-type]
    table.dealt, table.in_tray = table.pack - count, 0
    for place in range(count - 1, -1, -1):
        table.cards[table.dealt + place] = table.cards[place]
    _count_the_felt(table)


@helper
def _call_off(table: Table) -> None:
    table.void = True
    scoop(table)
    for number in range(table.box_count):
        table.boxes[number].net_when_void = table.boxes[number].net


@helper
def _count_the_felt(table: Table) -> None:
    forget(table)
    _count_hand(table, table.hands[DEALER])
    for number in range(table.box_count):
        box = table.boxes[number]
        for turn in range(box.hands):
            _count_hand(table, table.hands[box.first_slot + turn])


@helper
def _count_hand(table: Table, hand: Hand) -> None:
    for place in range(0 if hand.binned else hand.held):
        if not hand.face_down >> place & 1:
            see(table, hand.cards[place])
