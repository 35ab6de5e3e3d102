"""Where a shuffle takes the cards of the tray, by simulation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.shuffling.moves import gathering_moves, shuffling_moves
from bjtrainer.shuffling.shuffle import Shuffle

TRIALS = 8_000
LONGEST_GAP = 24
_BATCH = 1_000


@dataclass(frozen=True)
class Landing:
    """``chances[h, p]``: that the card with h cards under it in the tray ends p from the top.

    ``gaps[g − 1]``: that a card comes out g cards after the one that lay on it in the tray.
    """

    chances: NDArray[np.float64]
    gaps: NDArray[np.float64]

    def curve(self, zone: Sequence[int]) -> NDArray[np.float64]:
        """For each new position, the chance that its card is from these heights of the tray."""
        curve: NDArray[np.float64] = self.chances[list(zone)].sum(axis=0)
        return curve

    def best_window(self, zone: Sequence[int], width: int) -> tuple[int, float]:
        """Where the window that holds most of the zone starts, and the share that it holds.

        It may run off the bottom and on to the top, since the cut joins the two.
        """
        curve = self.curve(zone)
        held = np.convolve(np.concatenate([curve, curve[: width - 1]]), np.ones(width), "valid")
        return int(held.argmax()), float(held.max()) / len(zone)


def landing(shuffle: Shuffle, cards: int, discards: int, rng: Generator) -> Landing:
    # Imported here, so that the window can name a Landing without loading Numba.
    from bjtrainer.shuffling.run import orders_after

    procedure, undealt = shuffle.procedure_model, cards - discards
    moves = gathering_moves(procedure, undealt, discards) if undealt else []
    moves += shuffling_moves(procedure, shuffle.riffles, cards)
    counts, gaps = np.zeros(discards * cards), np.zeros(LONGEST_GAP)
    for _ in range(TRIALS // _BATCH):
        orders = orders_after(moves, shuffle.dealer_model, undealt, cards, _BATCH, rng)
        by_height = orders.argsort(axis=1, kind="stable")[:, undealt:][:, ::-1]
        cells = by_height + np.arange(discards) * cards
        counts += np.bincount(cells.ravel(), minlength=len(counts))
        apart = np.clip(by_height[:, :-1] - by_height[:, 1:], 0, LONGEST_GAP + 1)
        gaps += np.bincount(apart.ravel(), minlength=LONGEST_GAP + 2)[1:-1]
    return Landing(counts.reshape(discards, cards) / TRIALS, gaps / (TRIALS * (discards - 1)))
