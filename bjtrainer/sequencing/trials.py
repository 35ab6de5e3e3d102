"""The simulated shuffles that the odds are learned from."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from bjtrainer.sequencing.kernels import Indices
from bjtrainer.sequencing.keys import QUARTER_DECK
from bjtrainer.shuffling.kernel import ROWS, Cards
from bjtrainer.shuffling.moves import Kind, gathering_moves, shuffling_moves
from bjtrainer.shuffling.run import film_of, orders_after
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.shuffling.trace import Pile

BATCH = 1_000
MOST_BATCHES = 50
# The cards riffled or tallied in all: this holds any shuffle's trials to about the same short time.
EFFORT = 25_000_000
PASSES_TO_TALLY = 2
PLUG_TRIALS = 1_000


class Trials:
    """Only the plug depends on the number of discards, so it is simulated apart from the rest."""

    def __init__(self, shuffle: Shuffle, cards: int, seed: int) -> None:
        self.cards = cards
        self.dealer = shuffle.dealer_model
        self._procedure = shuffle.procedure_model
        self._moves = shuffling_moves(self._procedure, shuffle.riffles, cards)
        self._seed = seed
        self._gathered = lru_cache(maxsize=4)(self._gather)

    def batches(self) -> Iterator[Cards]:
        """Orders that the gathered stack is shuffled into."""
        rng = np.random.default_rng(self._seed)
        film = film_of(self._moves, self.dealer, 0, self.cards, rng)
        packets = film.sizes[[move.kind is Kind.RIFFLE for move in self._moves], ROWS[Pile.PACKET]]
        effort = int(packets.sum()) + PASSES_TO_TALLY * self.cards
        for _ in range(min(MOST_BATCHES, max(1, EFFORT // (effort * BATCH)))):
            yield orders_after(self._moves, self.dealer, 0, self.cards, BATCH, rng)

    def starts(self, depth: int, discards: int) -> Indices:
        """Equally likely places in the gathered stack: rows for the early key, key and ace."""
        aces = self.cards - 1 - _true_depths(depth, discards)
        gathered = self._gathered(discards)
        return np.array([gathered[aces - above].ravel() for above in (2, 1, 0)])

    def _gather(self, discards: int) -> Indices:
        """For each card and trial, where it lies once the two stacks are one."""
        undealt = self.cards - discards
        if not (self._procedure.plug and undealt):
            return np.arange(self.cards)[:, None]
        moves = gathering_moves(self._procedure, undealt, discards)
        rng = np.random.default_rng([self._seed, undealt])
        trials = PLUG_TRIALS if self.dealer.sloppiness else 1
        orders = orders_after(moves, self.dealer, undealt, self.cards, trials, rng)
        return landings(orders).astype(np.int64)


def landings(orders: Cards) -> Cards:
    """For each card and trial, where the card lands."""
    trials, cards = orders.shape
    landed = np.empty((cards, trials), np.int16)
    landed[orders, np.arange(trials)[:, None]] = np.arange(cards)
    return landed


def _true_depths(depth: int, discards: int) -> Indices:
    """The depths that round to this one, and leave room in the tray for a key on the ace."""
    reach = QUARTER_DECK // 2
    deepest = max(0, discards - 2)
    lowest, highest = (min(max(end, 0), deepest) for end in (depth - reach, depth + reach))
    return np.arange(lowest, highest + 1)
