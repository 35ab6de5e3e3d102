"""Which plays each hand may make, in the form that the sweep reads."""

from functools import cache

import numpy as np

from bjtrainer.exact.hands import HAND_COUNT, HANDS, OPENING_HANDS, OPENINGS, Small
from bjtrainer.exact.sweep import DOUBLE, HIT, STAND, Sheet
from bjtrainer.game.cards import ACE, VALUES
from bjtrainer.game.hands import Action, total
from bjtrainer.game.rules import Rules, may_double

BITS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}

# Plays this close are equal but for rounding, and the quieter one is taken.
_TIE = 1e-12

_UNFINISHED = HANDS.cards < 2
ALWAYS_STAND = np.full(HAND_COUNT, STAND, np.uint8)
ONE_CARD_ONLY = np.where(_UNFINISHED, HIT, STAND).astype(np.uint8)
HIT_OR_STAND = np.where(_UNFINISHED | (HANDS.total == 21), ONE_CARD_ONLY, STAND | HIT)


@cache
def legal_plays(rules: Rules, *, after_split: bool = False) -> Small:
    plays: Small = HIT_OR_STAND.copy()
    if rules.double_after_split or not after_split:
        totals = map(total, OPENINGS)
        doubles = [hand.points < 21 and may_double(rules, hand) for hand in totals]
        plays[OPENING_HANDS[doubles]] |= DOUBLE
    return plays


def best_plays(sheet: Sheet, legal: Small) -> Small:
    """The one best legal play of each hand on a sheet that values them all."""
    hits = (sheet.hit > sheet.stand + _TIE).view(np.uint8)
    plays: Small = np.maximum((hits * HIT) & legal, ONE_CARD_ONLY)
    hands = OPENING_HANDS[legal[OPENING_HANDS] >= DOUBLE]
    undoubled = np.maximum(sheet.stand[hands], sheet.hit[hands])
    plays[hands[sheet.double[hands] > undoubled + _TIE]] = DOUBLE
    return plays


def plays_after_splitting(rules: Rules, value: int, plays: Small) -> Small:
    return ONE_CARD_ONLY if value == ACE and not rules.hit_split_aces else plays


def most_hands(rules: Rules, value: int) -> int:
    """How many hands a pair of this value may become."""
    return min(rules.max_hands, 2) if value == ACE and not rules.resplit_aces else rules.max_hands


@cache
def most_hands_by_rank(rules: Rules) -> Small:
    return np.array([most_hands(rules, value) for value in VALUES], np.uint8)
