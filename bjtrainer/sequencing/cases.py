"""Where an ace and its keys land after a dealer who never errs.

Only the half that starts each riffle is left to chance, so the outcomes are few and sharp. They
are listed, where a smooth law would blur them.
"""

from itertools import islice

import numpy as np

from bjtrainer.sequencing.kernels import Chances, Indices
from bjtrainer.sequencing.sighting import Evidence
from bjtrainer.sequencing.trials import Trials, landings

MOST_BATCHES = 10
# What a case keeps when a face rules it out, so that a wrong key cannot rule out every one.
MISFIT = 1e-12


class Cases:
    def __init__(self, places: Indices, chances: Chances, cards: int) -> None:
        self._places = places
        self._chances = chances
        self._cards = cards
        self.whereabouts = self._by_position(places[-1], chances)

    def locate(self, evidence: Evidence) -> tuple[Chances, Chances, Chances]:
        """By position, the chances of the early key, the key and the ace."""
        early, key, ace = self._places
        early_hidden = evidence.early_hidden[early] * evidence.early_share[key]
        weights = self._chances.copy()
        for fit in (
            evidence.early_shown[early] + early_hidden,
            evidence.key[key],
            evidence.ace[ace],
        ):
            weights *= fit + MISFIT
        return (
            self._by_position(early, weights),
            self._by_position(key, weights),
            self._by_position(ace, weights),
        )

    def _by_position(self, places: Indices, weights: Chances) -> Chances:
        chances: Chances = np.bincount(places, weights, self._cards) / weights.sum()
        return chances


class Casebook:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._landed = np.hstack(list(map(landings, islice(trials.batches(), MOST_BATCHES))))

    def law(self, depth: int, discards: int) -> Cases:
        cards = self._trials.cards
        landed = self._landed[self._trials.starts(depth, discards)]
        triples = np.ravel_multi_index(tuple(landed), (cards,) * 3)
        cases, counts = np.unique(triples, return_counts=True)
        return Cases(np.array(np.unravel_index(cases, (cards,) * 3)), counts / counts.sum(), cards)
