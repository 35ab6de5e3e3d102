"""A box's turn: what its hands may do, what its chart chooses, and what follows."""

from bjtrainer.dealing.count import playing_place, turn_up
from bjtrainer.dealing.hands import add, clear, deal_to, points
from bjtrainer.dealing.layout import (
    DOUBLE,
    FIXED_CHART,
    HIT,
    PAIRS,
    SPLIT,
    STAND,
    SURRENDER,
    Box,
    Hand,
    Table,
)
from bjtrainer.dealing.settlement import blackjack_may_come, retire
from bjtrainer.jit import helper


@helper
def legal_plays(table: Table, box: Box, hand: Hand) -> int:
    """The bits of the plays that the rules allow. Only a pair's row ever wishes a split."""
    if hand.held > 2:
        return HIT | STAND
    legal: int = table.plays_of_total[hand.total]
    if box.hands == table.most_hands:
        legal &= ~SPLIT
    if box.hands == 1:
        legal &= table.plays_against[table.up]
    else:
        legal &= table.plays_after_split[table.value_of[hand.cards[0]]]
    return legal


@helper
def choose(table: Table, box: Box, hand: Hand, legal: int) -> int:
    """The chart's first choice among the legal plays, or 0 for aces that can only stand."""
    chart = table.chart_at[playing_place(table)] if box.counts else FIXED_CHART
    wishes: int = table.charts[chart, table.up, hand.total] & legal
    value = table.value_of[hand.cards[0]]
    if (hand.held == 2) & (value == table.value_of[hand.cards[1]]):
        wishes = table.charts[chart, table.up, PAIRS + value] & legal or wishes
    return wishes & -wishes


@helper
def _split(table: Table, box: Box, hand: Hand) -> None:
    """The new hand comes right behind this one, before those that were split off earlier."""
    kept, moved = hand.cards[0], hand.cards[1]
    last = box.first_slot + box.hands
    box.hands += 1
    clear(hand)
    add(table, hand, kept)
    clear(table.hands[last])
    add(table, table.hands[last], moved)
    # The hands that wait have one card each, all of one value, so only those cards move up.
    for slot in range(last, hand.slot + 1, -1):
        table.hands[slot].cards[0] = table.hands[slot - 1].cards[0]
    table.hands[hand.slot + 1].cards[0] = moved


@helper
def _play_hand(table: Table, box: Box, hand: Hand) -> None:
    if hand.held == 1:
        deal_to(table, hand, False)
    while points(hand) < 21:
        play = choose(table, box, hand, legal_plays(table, box, hand))
        if not play & (HIT | DOUBLE | SPLIT):
            hand.surrendered = play == SURRENDER
            return
        if play != HIT:
            turn_up(table, hand)
            if play == DOUBLE:
                hand.stake = 2
                deal_to(table, hand, table.pitch)
                return
            _split(table, box, hand)
        deal_to(table, hand, False)


@helper
def play_box(table: Table, box: Box) -> None:
    turn = 0
    while turn < box.hands:
        hand = table.hands[box.first_slot + turn]
        turn += 1
        if hand.settled | hand.natural:
            continue
        _play_hand(table, box, hand)
        if hand.surrendered | (points(hand) > 21):
            refundable = table.original_bets_only and (box.hands > 1 or hand.stake > 1)
            retire(table, box, hand, blackjack_may_come(table) and (hand.surrendered or refundable))
        else:
            table.contested = True
