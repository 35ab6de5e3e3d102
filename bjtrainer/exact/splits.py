"""The return of a split, as a weighted sum of single hands with more pair cards gone."""

from functools import cache
from math import comb

import numpy as np

from bjtrainer.exact.hands import EMPTY, Floats, Hands, Small
from bjtrainer.exact.sweep import Deal, Sheet, cost_of_raise, reach_hands, shoe_size, value_hands
from bjtrainer.jit import kernel

_ANY_CARD, _NO_PAIR = range(2)


@cache
def split_weights(most_hands: int) -> Floats:
    """For 0, 1, 2 … more pair cards gone, the weights of two kinds of hand.

    One kind draws any second card, because the box is full. The other has drawn no pair card.
    """
    weights = np.zeros((2 * most_hands - 3, 2))

    def add(kind: int, hands: int, pairs: int, others: int) -> None:
        # "No pair card" is "any card" less "a pair card", and an unknown card changes nothing.
        for more in range(others + 1):
            weights[pairs + more, kind] += hands * comb(others, more) * (-1) ** more

    def deal(hands: int, unpaired: int) -> None:
        if unpaired < hands < most_hands:
            deal(hands + 1, unpaired)
            deal(hands, unpaired + 1)
            return
        if unpaired < hands:
            add(_ANY_CARD, hands - unpaired, hands - 2, unpaired)
        add(_NO_PAIR, unpaired, hands - 2, unpaired - 1)

    deal(2, 0)
    return weights


@kernel
def value_split(
    hands: Hands, deal: Deal, plays: Small, rank: int, weights: Floats, sheet: Sheet
) -> float:
    """The return of splitting this rank. It uses up ``deal.shoe``, so pass a copy."""
    shoe = deal.shoe
    single = hands.children[EMPTY, rank]
    pair = hands.children[single, rank]
    # Every hand below pays for its own bet, and one of those bets is the original.
    returned = cost_of_raise(hands, deal, pair, shoe_size(shoe) - 2)
    chance = 1.0
    shoe[rank] -= 1
    # With more pair cards gone, play reaches no hand that it does not reach now.
    reached = reach_hands(hands, shoe, plays, single, sheet)
    for gone in range(len(weights)):
        left = shoe_size(shoe) - 1
        value_hands(hands, deal, plays, sheet, reached)
        gain = sheet.best[single] - cost_of_raise(hands, deal, single, left)
        returned += chance * (weights[gone, _ANY_CARD] + weights[gone, _NO_PAIR]) * gain
        if shoe[rank] == 1:
            break
        chance *= (shoe[rank] - 1) / left
        paired_gain = sheet.best[pair] - cost_of_raise(hands, deal, pair, left - 1)
        returned -= chance * weights[gone, _NO_PAIR] * paired_gain
        shoe[rank] -= 1
    return returned
