"""How a round's cards reach the tray."""

from bjtrainer.dealing.hints import stay_compact
from bjtrainer.dealing.layout import Hand, Table
from bjtrainer.jit import helper, kernel


@helper
def _drop(table: Table, place: int) -> None:
    table.tray[table.in_tray] = table.cards[place]
    table.in_tray += 1


@helper
def _discard(table: Table, hand: Hand) -> None:
    for place in range(hand.done_at - 1, hand.drawn_from - 1, -1):
        _drop(table, place)
    if hand.second < hand.done_at:  # A dealer with no hole card may have drawn nothing.
        _drop(table, hand.second)
    _drop(table, hand.first)


@helper
def discard_early_hands(table: Table) -> None:
    """Those binned since the tray was last emptied, and before the shoe ran out."""
    for turn in range(table.hand_count):
        hand = table.hands[turn]
        if hand.binned and table.refilled_at < hand.done_at <= table.end:
            _discard(table, hand)


@kernel
def scoop(table: Table) -> None:
    """Put the round's cards in the tray, in the order that a dealer does."""
    stay_compact()
    discard_early_hands(table)
    if not table.dealer_on_top:
        _discard(table, table.dealer)
    for turn in range(table.hand_count):
        if not table.hands[turn].binned:
            _discard(table, table.hands[turn])
    if table.dealer_on_top:
        _discard(table, table.dealer)
