"""How cards reach the tray.

The tray takes the places of the cards that have left the shoe. So where its order does not
matter, the cards of a round need not be moved at all.
"""

from bjtrainer.dealing.layout import DEALER, Hand, Table
from bjtrainer.jit import helper, kernel


@helper
def _discard(table: Table, hand: Hand) -> None:
    for place in range(hand.held):
        table.cards[table.in_tray + hand.held - 1 - place] = hand.cards[place]
    table.in_tray += hand.held


@helper
def discard_early_hands(table: Table) -> None:
    for turn in range(table.early_count):
        _discard(table, table.hands[table.early_slots[turn]])
    table.early_count = 0


@kernel
def scoop(table: Table) -> None:
    """Put the round's cards in the tray, in the order that a dealer does."""
    discard_early_hands(table)
    if not table.dealer_on_top:
        _discard(table, table.hands[DEALER])
    for number in range(table.box_count):
        box = table.boxes[number]
        for turn in range(box.hands):
            hand = table.hands[box.first_slot + turn]
            if not hand.binned:
                _discard(table, hand)
    if table.dealer_on_top:
        _discard(table, table.hands[DEALER])
