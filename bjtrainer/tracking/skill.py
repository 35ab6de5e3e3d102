"""Skill against guessing: how hits fall, and how many tries it takes to tell the two apart."""

from math import ceil, comb, exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

TRIES = 13
CARDS = 312
GUESSERS_ACES = 24
MCDOWELLS_ACES = 42
GUESSING = GUESSERS_ACES / CARDS
MCDOWELL = MCDOWELLS_ACES / CARDS

# Skill shows when the hits pass what luck alone gives once in forty times.
BY_LUCK = 0.025
USUALLY = 0.8

_NORMAL = NormalDist()
_HALF_A_HIT = 0.5  # Hits come whole, so on average they must pass the mark by this much.


class Record(NamedTuple):
    hits: int
    tries: int

    @property
    def rate(self) -> float:
        return self.hits / self.tries

    @property
    def chance_by_luck(self) -> float:
        """That a guesser would hit this often or more."""
        as_good = range(self.hits, self.tries + 1)
        return min(sum(_binomial(hits, self.tries, GUESSING) for hits in as_good), 1.0)

    def hits_in_13(self) -> list[float]:
        """The chance of each number of hits, for tries that each hit at this record's rate."""
        hit, miss = self.rate, 1 - self.rate
        return [comb(TRIES, n) * hit**n * miss ** (TRIES - n) for n in range(TRIES + 1)]


def hits_in_13(aces: int) -> list[float]:
    """The chance of each number of hits, by McDowell's model: 13 cards from 312 with these aces."""
    ways = (comb(aces, n) * comb(CARDS - aces, TRIES - n) for n in range(TRIES + 1))
    return [way / comb(CARDS, TRIES) for way in ways]


def chance_to_tell(rate: float, tries: int) -> float:
    """That a player who hits at this rate will have shown it by then."""
    lead = (rate - GUESSING) * sqrt(tries) - _luck() - _HALF_A_HIT / sqrt(tries)
    return _NORMAL.cdf(lead / _spread(rate)) if _spread(rate) else float(lead > 0)


def tries_to_tell(rate: float) -> int | None:
    """After how many tries skill at this rate ``USUALLY`` shows. None if it is no skill."""
    if rate <= GUESSING:
        return None
    lead, margin = rate - GUESSING, _luck() + _NORMAL.inv_cdf(USUALLY) * _spread(rate)
    return ceil(((margin + sqrt(margin**2 + 4 * lead * _HALF_A_HIT)) / (2 * lead)) ** 2)


def _luck() -> float:
    return _NORMAL.inv_cdf(1 - BY_LUCK) * _spread(GUESSING)


def _spread(rate: float) -> float:
    return sqrt(rate * (1 - rate))


def _binomial(hits: int, tries: int, rate: float) -> float:
    """By logarithms, since the number of ways soon passes what a float can hold."""
    ways = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
    return exp(ways + hits * log(rate) + (tries - hits) * log(1 - rate))
