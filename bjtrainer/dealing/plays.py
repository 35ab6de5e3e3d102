"""A box's turn: what its hands may do, what its chart chooses, and what follows."""

from bjtrainer.dealing.count import counters_chart, turn_up, weight_at
from bjtrainer.dealing.hands import TOTAL_AFTER, first_places, note_hand, total_of_two, value_at
from bjtrainer.dealing.hints import unsigned, whole
from bjtrainer.dealing.layout import (
    DOUBLE,
    FIXED_CHART,
    HIT,
    LATE_SURRENDER,
    PAIRS,
    POINTS,
    SPLIT,
    SURRENDER,
    Box,
    Hand,
    Table,
)
from bjtrainer.game.cards import ACE, TEN
from bjtrainer.jit import helper


@helper
def blackjack_may_come(table: Table) -> bool:
    """Whether a dealer with no hole card may still draw to a blackjack."""
    return not table.has_hole_card and (table.up == ACE or table.up == TEN)


@helper
def _chart(table: Table, box: Box, dealt: int) -> int:
    return counters_chart(table, dealt) if box.counts else FIXED_CHART


@helper
def choose(table: Table, box: Box, first: int, second: int, total: int, legal: int) -> int:
    """The chart's first choice for two cards. With no legal choice it is 0, and they stand."""
    chart = _chart(table, box, whole(table.dealt))
    legal &= table.plays_of_total[unsigned(total)]
    value = value_at(table, first)
    # The row of a total of 0 is blank, so other hands than pairs fall back on their total.
    pair_row = (PAIRS + value) * (value == value_at(table, second))
    as_pair: int = table.charts[chart, table.up, pair_row] & legal
    as_total: int = table.charts[chart, table.up, unsigned(total)] & legal
    wishes = as_pair | as_total * (as_pair == 0)
    return wishes & -wishes


@helper
def _draw(table: Table, box: Box, total: int, play: int) -> int:
    """Take the play's card, if it has one, and more while the chart hits. Returns the total.

    Whether the first is drawn is a coin toss to the processor, so sums decide it, and no branch.
    """
    dealt, draws = whole(table.dealt), (play & (HIT | DOUBLE)) != 0
    while True:
        would_hold = TOTAL_AFTER[value_at(table, dealt), unsigned(total)]
        wishes = table.charts[_chart(table, box, dealt + 1), table.up, would_hold]
        total += (whole(would_hold) - total) * draws
        dealt += draws
        if not wishes & play & HIT:
            table.dealt = dealt
            return total


@helper
def _play_out(table: Table, box: Box, hand: Hand, total: int, play: int) -> None:
    """Make any play but a split, and finish the hand."""
    total = _draw(table, box, total, play)
    hand.done_at = table.dealt
    hand.stake = 1 + (play == DOUBLE)
    hand.score = LATE_SURRENDER if play == SURRENDER else total & POINTS
    hand.binned = (play == SURRENDER) | ((total & POINTS) > 21)
    table.contested |= not hand.binned


@helper
def _show_or_hide(table: Table, box: Box, hand: Hand) -> None:
    """In a pitch game a bust, a surrender or a double is turned up, but not the double's card."""
    if hand.binned or hand.stake > 1:
        turn_up(table, box)
    if hand.stake > 1 and not hand.binned:
        table.face_down += weight_at(table, whole(hand.drawn_from))


@helper
def _hold_stake(table: Table, hand: Hand, was_split: bool) -> None:
    """A blackjack takes all of a late surrender, and may return a double or split that bust."""
    refundable = table.original_bets_only and (was_split or hand.stake > 1)
    hand.waits = hand.score == LATE_SURRENDER or refundable
    table.waiting |= hand.waits


@helper
def play_box(table: Table, number: int) -> None:
    """After a split, the card split off last is the next to be played."""
    box = table.boxes[number]
    first, second = first_places(table, number)
    total, legal = whole(box.total), whole(table.plays_against[table.up])
    hands, unplayed = 1, 0
    while True:
        barred = 0 if hands < table.most_hands else SPLIT
        play = choose(table, box, first, second, total, legal & ~barred)
        if play == SPLIT:
            turn_up(table, box)
            table.split_off[unplayed] = second
            hands, unplayed = hands + 1, unplayed + 1
            legal = table.plays_after_split[value_at(table, first)]
        else:
            hand = note_hand(table, number, first, second)
            _play_out(table, box, hand, total, play)
            if table.pitch:
                _show_or_hide(table, box, hand)
            if blackjack_may_come(table):
                _hold_stake(table, hand, hands > 1)
            if not unplayed:
                return
            unplayed -= 1
            first = table.split_off[unplayed]
        second = table.dealt
        table.dealt += 1
        total = total_of_two(table, first, second)
