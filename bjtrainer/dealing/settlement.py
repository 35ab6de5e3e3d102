"""What each box wins, from the scores that its hands and the dealer's have ended on."""

from bjtrainer.dealing.layout import NATURAL, Hand, Table
from bjtrainer.jit import helper


@helper
def _pay(table: Table, hand: Hand) -> None:
    table.boxes[hand.box].net += hand.stake * table.payouts[hand.score, table.dealer.score]


@helper
def settle(table: Table, boxes: int) -> None:
    """Insurance has been paid for already, so against a blackjack it returns three halves."""
    if table.dealer.score == NATURAL:
        _settle_blackjack(table)
        return
    # Every box has a hand, and the compiler makes more of a loop whose length it may know.
    for turn in range(boxes):
        _pay(table, table.hands[turn])
    for turn in range(boxes, table.hand_count):
        _pay(table, table.hands[turn])


@helper
def _settle_blackjack(table: Table) -> None:
    for turn in range(table.hand_count):
        hand = table.hands[turn]
        box = table.boxes[hand.box]
        # A box's hands finish one after another.
        opens_box = turn == 0 or table.hands[turn - 1].box != hand.box
        stake = 1.0 * opens_box if table.original_bets_only else 1.0 * hand.stake
        box.net += stake * table.payouts[hand.score, NATURAL] + 1.5 * (box.insured & opens_box)


@helper
def call_off(table: Table) -> None:
    """With every card on the felt the round is void. Only what was settled by then stands."""
    table.void = True
    for number in range(table.box_count):
        box = table.boxes[number]
        box.net = -0.5 * (box.insured & (table.dealer.second < table.end))
    for turn in range(table.hand_count):
        hand = table.hands[turn]
        if hand.binned and not hand.waits and hand.done_at <= table.end:
            table.boxes[hand.box].net += hand.stake * table.payouts[hand.score, 21]
