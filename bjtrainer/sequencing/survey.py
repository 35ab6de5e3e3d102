"""What a human dealer's shuffle does to each zone of the tray."""

import numpy as np

from bjtrainer.sequencing.chain import Chain, Zone
from bjtrainer.sequencing.kernels import Chances, Indices, tally
from bjtrainer.sequencing.ring import BANDS, bands_of_gaps, gaps_between
from bjtrainer.sequencing.trials import Trials


class Survey:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        cards = trials.cards
        places, gaps = np.zeros((2, cards, cards), np.int32)
        band_pairs = np.zeros((cards, BANDS, BANDS), np.int32)
        for orders in trials.batches():
            tally(orders, bands_of_gaps(cards), places, gaps, band_pairs)
        shuffles = places[0].sum()
        self._places = places / shuffles
        self._gaps = gaps / shuffles
        self._band_pairs = band_pairs / shuffles

    def law(self, depth: int, discards: int) -> Chain:
        early_key, key, ace = self._trials.starts(depth, discards)
        unparted = ace[(key == ace - 1) & (early_key == ace - 2)]
        zone = Zone(
            _mean(self._places, early_key),
            _mean(self._places, key),
            _mean(self._places, ace),
            self._gap_between(early_key, key),
            self._gap_between(key, ace),
            _mean(self._band_pairs, unparted),
        )
        return Chain(zone)

    def _gap_between(self, upper: Indices, lower: Indices) -> Chances:
        """Neighbours that a plug has parted are taken to land independently."""
        together = lower == upper + 1
        parted = gaps_between(*(_mean(self._places, card[~together]) for card in (upper, lower)))
        share = float(together.mean())
        return share * _mean(self._gaps, lower[together]) + (1 - share) * parted


def _mean(table: Chances, rows: Indices) -> Chances:
    """The mean of these rows of a table, or zeros if there are none."""
    shares = np.bincount(rows, minlength=len(table)) / max(1, len(rows))
    mean: Chances = np.einsum("r,r...->...", shares, table)
    return mean
