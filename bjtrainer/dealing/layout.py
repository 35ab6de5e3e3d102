"""The record that the kernels play on: rules, strategy, count, shoe and felt in one block.

A record reaches a kernel as one pointer, with no arrays whose references Numba must count.
A card is its place in ``new_pack``.
"""

import numpy as np

from bjtrainer.game.cards import DECK, TEN
from bjtrainer.game.round import MOST_BOXES

Table = np.record
Box = np.record
Hand = np.record

MOST_CARDS = 8 * DECK
MOST_HANDS = 4
LONGEST_HAND = 22  # Twenty-one aces, and one more card.
DEALER = MOST_BOXES * MOST_HANDS  # Her slot among the hands, after four for each box.

# A total is its points, plus SOFT if an ace counts eleven. It is also its row of a chart.
SOFT = 32
POINTS = SOFT - 1
BLACKJACK = SOFT + 21
TOTALS = 2 * SOFT
PAIRS = TOTALS  # The row of a pair is this plus its value.
ROWS = PAIRS + TEN + 1

# A cell of a chart holds a bit for each play that it wishes. The lowest legal one is made.
SURRENDER = 1
SPLIT = 2
DOUBLE = 4
HIT = 8
STAND = 16
MOST_CHARTS = 256
FIXED_CHART = 0  # For the boxes that do not count.

# A count's level is the floor plus the ceiling of twice the count. Tables start at the lowest.
HIGHEST_LEVEL = 512
LEVELS = 2 * HIGHEST_LEVEL + 1
UNIT = 2**32  # One, in the fixed-point numbers that stand in for a division.

HAND = np.dtype(
    [
        ("cards", np.uint16, LONGEST_HAND),
        ("held", np.uint8),
        ("total", np.uint8),
        ("face_down", np.uint8),  # A bit for each of the first three cards.
        ("stake", np.uint8),
        ("natural", np.bool_),
        ("surrendered", np.bool_),
        ("binned", np.bool_),
        ("settled", np.bool_),
        ("slot", np.uint8),
    ],
    align=True,
)

BOX = np.dtype(
    [
        ("net", np.float64),  # Per unit bet.
        ("net_when_void", np.float64),
        ("hands", np.uint8),
        ("first_slot", np.uint8),
        ("insured", np.bool_),
        ("counts", np.bool_),  # Whether the counter plays it.
        ("hidden", np.bool_),  # Whether its first two cards are kept from the counter.
    ],
    align=True,
)

_RULES = [
    ("box_count", np.uint8),
    ("most_hands", np.uint8),
    ("blackjack_pays", np.float64),
    ("has_hole_card", np.bool_),
    ("original_bets_only", np.bool_),
    ("pitch", np.bool_),
    ("keeps_order", np.bool_),
    ("dealer_on_top", np.bool_),
    ("dealer_hits", np.uint8, TOTALS),
    ("plays_of_total", np.uint8, TOTALS),  # For two cards: every play but a double it may not make.
    ("plays_against", np.uint8, TEN + 1),  # For a box's first two cards, by upcard.
    ("plays_after_split", np.uint8, TEN + 1),  # By the value that was split.
    ("surrenders_early", np.uint8, TEN + 1),
]

_SHOE = [
    ("cards", np.uint16, MOST_CARDS),  # The tray, bottom first, and from ``dealt`` on, the shoe.
    ("value_of", np.uint8, MOST_CARDS),
    ("pack", np.uint32),
    ("cut_card_at", np.uint32),
    ("dealt", np.uint32),
    ("in_tray", np.uint32),
    ("ran_out", np.bool_),
    ("void", np.bool_),
    ("generator", np.uint64, 4),
]

_FELT = [
    ("boxes", BOX, (MOST_BOXES,)),
    ("hands", HAND, (DEALER + 1,)),
    ("up", np.uint8),
    ("contested", np.bool_),  # Whether a hand stands that the dealer has to beat.
    ("waiting", np.bool_),  # Whether a stake waits on her second card alone.
    ("insured", np.bool_),
    ("early_slots", np.uint8, DEALER),  # The hands binned early, in order.
    ("early_count", np.uint8),
]

_COUNT = [
    ("tag_of", np.int8, MOST_CARDS),  # Tags and running counts are in halves.
    ("starting_count", np.int32),
    ("running", np.int32),
    ("unseen", np.uint32),
    ("aces_seen", np.int32),
    # By cards unseen: what a point of the running count is worth, in UNITs.
    ("point_worth", np.int64, MOST_CARDS + 1),
]

_STRATEGY = [
    ("insures_at", np.uint8, LEVELS),
    ("chart_at", np.uint8, LEVELS),
    ("charts", np.uint8, (MOST_CHARTS, TEN + 1, ROWS)),  # By upcard and row.
]

TABLE = np.dtype([*_RULES, *_SHOE, *_FELT, *_COUNT, *_STRATEGY], align=True)
