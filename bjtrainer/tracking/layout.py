"""The record of all that the player knows. The odds are worked from it alone.

A face is a card's number within its deck. A place is a position in the shoe, from 0 at the top.
The shuffled stack is a ring that the cut only turns, so a place lies at ``cut + place`` on it.
"""

import numpy as np

from bjtrainer.dealing.layout import MOST_CARDS
from bjtrainer.game.cards import DECK
from bjtrainer.sequencing.keys import QUARTER_DECK
from bjtrainer.tracking.setup import MOST_SEQUENCES

Player = np.record
Note = np.record
Spread = np.record
Gaps = np.record

NO_FACE = -1
ZONES = MOST_CARDS // QUARTER_DECK + 1
MOST_AHEAD = 16  # The cards of a round that odds are given for.
REACH = 48  # A sequence that is parted by this many cards is broken.

# Where a card lands on the ring, laid twice and more end to end so that no index has to wrap.
_RING = 2 * MOST_CARDS + MOST_AHEAD
SPREAD = np.dtype([("at", np.float64, _RING), ("before", np.float64, _RING)], align=True)

# How far a card lands from the one that lay on it. ``at_least`` leaves out the broken sequences.
_GAPS = MOST_CARDS + MOST_AHEAD
GAPS = np.dtype(
    [("of", np.float64, _GAPS), ("at_least", np.float64, _GAPS), ("broken", np.float64)], align=True
)

LAW = np.dtype([("key", SPREAD), ("ace", SPREAD), ("early_gap", GAPS), ("gap", GAPS)], align=True)

NOTE = np.dtype([(name, np.int64) for name in ("early_key", "key", "ace", "zone")], align=True)

_HABITS = [
    ("decks", np.int64),
    ("two_keys", np.bool_),
    ("knows_zone", np.bool_),
    ("most_notes", np.int64),
    ("laws", LAW, (ZONES,)),
]

_MEMORY = [
    ("note_count", np.int64),
    ("notes", NOTE, (MOST_SEQUENCES,)),
    ("cut", np.int64),
    ("dealt", np.int64),
    ("aces_hidden", np.int64),
    ("one_hidden", np.float64),  # One over the cards hidden, among which is the burn.
    ("copies_shown", np.int64, DECK),
    ("shown_at", np.int64, (DECK, MOST_CARDS // DECK)),
]

# By the cards to come: room for the sums of one round's odds.
_WORKING = [(name, np.float64, MOST_AHEAD) for name in ("weights", "expected")]

PLAYER = np.dtype([*_HABITS, *_MEMORY, *_WORKING], align=True)
