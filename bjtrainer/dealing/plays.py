"""A box's turn: what its hands may do, what its chart chooses, and what follows."""

import numpy as np

from bjtrainer.dealing.count import playing_level, turn_up, weight_at
from bjtrainer.dealing.hands import first_places, note_hand, total_of_two, total_with, value_at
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
    chart: int = table.chart_at[playing_level(table, dealt)] if box.counts else FIXED_CHART
    return chart


@helper
def choose(table: Table, box: Box, first: int, second: int, legal: int) -> int:
    """The chart's first choice for two cards. With no legal choice it is 0, and they stand."""
    chart, total = _chart(table, box, np.int64(table.dealt)), total_of_two(table, first, second)
    legal &= table.plays_of_total[total]
    value = value_at(table, first)
    # The row of a total of 0 is blank, so other hands than pairs fall back on their total.
    pair_row = (PAIRS + value) * (value == value_at(table, second))
    as_pair: int = table.charts[chart, table.up, pair_row] & legal
    as_total: int = table.charts[chart, table.up, total] & legal
    wishes = as_pair | as_total * (as_pair == 0)
    return wishes & -wishes


@helper
def _play_out(table: Table, box: Box, hand: Hand, play: int) -> None:
    """Make any play but a split, and go on for as long as the chart hits."""
    total = total_of_two(table, np.int64(hand.first), np.int64(hand.second))
    dealt = np.int64(table.dealt)
    draws = play & (HIT | DOUBLE)
    while draws:
        total = total_with(table, total, dealt)
        dealt += 1
        draws = play & HIT & table.charts[_chart(table, box, dealt), table.up, total]
    table.dealt = hand.done_at = dealt
    hand.stake = 1 + (play == DOUBLE)
    hand.score = LATE_SURRENDER if play == SURRENDER else total & POINTS
    hand.binned = (play == SURRENDER) | (total & POINTS > 21)
    table.contested |= not hand.binned


@helper
def _show_or_hide(table: Table, box: Box, hand: Hand) -> None:
    """In a pitch game a bust, a surrender or a double is turned up, but not the double's card."""
    if hand.binned or hand.stake > 1:
        turn_up(table, box)
    if hand.stake > 1 and not hand.binned:
        table.face_down += weight_at(table, np.int64(hand.drawn_from))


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
    legal = np.int64(table.plays_against[table.up])
    hands, unplayed = 1, 0
    while True:
        play = choose(
            table, box, first, second, legal if hands < table.most_hands else legal & ~SPLIT
        )
        if play == SPLIT:
            turn_up(table, box)
            table.split_off[unplayed] = second
            hands, unplayed = hands + 1, unplayed + 1
            legal = table.plays_after_split[value_at(table, first)]
        else:
            hand = note_hand(table, number, first, second)
            _play_out(table, box, hand, play)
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
