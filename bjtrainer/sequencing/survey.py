"""What a shuffle does to each zone of the tray, found by simulating it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bjtrainer.sequencing.kernels import Chances, Indices, tally
from bjtrainer.sequencing.keys import QUARTER_DECK
from bjtrainer.sequencing.ring import BANDS, bands_of_gaps, gaps_between
from bjtrainer.shuffling.catalogue import dealers, procedures
from bjtrainer.shuffling.kernel import ROWS
from bjtrainer.shuffling.moves import Kind, Move, gathering_moves, shuffling_moves
from bjtrainer.shuffling.run import film_of, orders_after
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.shuffling.trace import Pile

BATCH = 1_000
MOST_BATCHES = 50
# The cards riffled or tallied in all: this holds any survey to about the same short time.
EFFORT = 25_000_000
PASSES_TO_TALLY = 2
PLUG_TRIALS = 1_000


class Zone(NamedTuple):
    """The chances for an ace of one zone, the key on it, and the early key on that.

    The first three are by position after the shuffle. ``band_pairs`` is by the band of the early
    gap, from early key to key, and of the gap from key to ace.
    """

    early_key: Chances
    key: Chances
    ace: Chances
    early_gap: Chances
    gap: Chances
    band_pairs: Chances


class Survey:
    """``rng`` is used up in construction, so no answer depends on those asked for before it."""

    def __init__(self, shuffle: Shuffle, cards: int, rng: np.random.Generator) -> None:
        self._procedure = procedures()[shuffle.procedure]
        self._dealer = dealers()[shuffle.dealer]
        self._cards = cards
        self._plug_seed = int(rng.integers(2**63))
        self._gathered = lru_cache(maxsize=4)(self._gather)
        moves = shuffling_moves(self._procedure, shuffle.riffles, cards)
        batches = self._affordable_batches(moves, rng)
        places, gaps = np.zeros((2, cards, cards), np.int32)
        band_pairs = np.zeros((cards, BANDS, BANDS), np.int32)
        for _ in range(batches):
            orders = orders_after(moves, self._dealer, 0, cards, BATCH, rng)
            tally(orders, bands_of_gaps(cards), places, gaps, band_pairs)
        self._places, self._gaps, self._band_pairs = (
            counts / (batches * BATCH) for counts in (places, gaps, band_pairs)
        )

    def zone(self, depth: int, discards: int) -> Zone:
        aces = self._cards - 1 - _true_depths(depth, discards)
        gathered = self._gathered(discards)
        early_key, key, ace = (gathered[aces - above].ravel() for above in (2, 1, 0))
        unplugged = ace[(key == ace - 1) & (early_key == ace - 2)]
        return Zone(
            self._mean(self._places, early_key),
            self._mean(self._places, key),
            self._mean(self._places, ace),
            self._gap_between(early_key, key),
            self._gap_between(key, ace),
            self._mean(self._band_pairs, unplugged),
        )

    def _affordable_batches(self, moves: Sequence[Move], rng: np.random.Generator) -> int:
        film = film_of(moves, self._dealer, 0, self._cards, rng)
        packets = film.sizes[[move.kind is Kind.RIFFLE for move in moves], ROWS[Pile.PACKET]]
        effort = int(packets.sum()) + PASSES_TO_TALLY * self._cards
        return min(MOST_BATCHES, max(1, EFFORT // (effort * BATCH)))

    def _gather(self, discards: int) -> Indices:
        """For each card and trial, where it lies once the two stacks are one."""
        if not self._procedure.plug or discards == self._cards:
            return np.arange(self._cards)[:, None]
        undealt = self._cards - discards
        moves = gathering_moves(self._procedure, undealt, discards)
        rng = np.random.default_rng([self._plug_seed, discards])
        orders = orders_after(moves, self._dealer, undealt, self._cards, PLUG_TRIALS, rng)
        return np.argsort(orders, kind="stable").T

    def _gap_between(self, upper: Indices, lower: Indices) -> Chances:
        """Neighbours that a plug has parted are taken to land independently."""
        together = lower == upper + 1
        parted = gaps_between(
            *(self._mean(self._places, card[~together]) for card in (upper, lower))
        )
        share = float(together.mean())
        return share * self._mean(self._gaps, lower[together]) + (1 - share) * parted

    def _mean(self, table: Chances, rows: Indices) -> Chances:
        """The mean of these rows of a table, or zeros if there are none."""
        shares = np.bincount(rows, minlength=self._cards) / max(1, len(rows))
        mean: Chances = np.einsum("r,r...->...", shares, table)
        return mean


def _true_depths(depth: int, discards: int) -> Indices:
    """The depths that round to this one, and leave room in the tray for a key on the ace."""
    reach = QUARTER_DECK // 2
    deepest = max(0, discards - 2)
    lowest, highest = (min(max(end, 0), deepest) for end in (depth - reach, depth + reach))
    return np.arange(lowest, highest + 1)
