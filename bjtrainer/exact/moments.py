"""How widely a round's result varies, by a model in which only the dealer links the hands.

The player's final totals and the dealer's are each exact, but are taken to be independent.
"""

import numpy as np

from bjtrainer.exact.hands import (
    EMPTY,
    HANDS,
    NATURAL,
    OPENING_HANDS,
    PAIRS,
    RANKS,
    Floats,
    Hand,
    Hands,
    Indices,
    Small,
    hand_of,
    opening_chances,
)
from bjtrainer.exact.plays import most_hands, plays_after_splitting
from bjtrainer.exact.position import Position
from bjtrainer.exact.rounds import Plan
from bjtrainer.exact.sweep import DOUBLE, STAND, Sheet, new_sheet, reach_hands, shoe_size
from bjtrainer.jit import kernel

# A player's bust counts as a total of 0 here, and a dealer's as 1: it beats only that bust.
# A dealer's blackjack counts as 22.
_BUST = 0
_TOTALS = 22
_DEALER_TOTALS = np.array([17, 18, 19, 20, 21, 1, 22])
_BLACKJACK = _DEALER_TOTALS == 22
_WINS = np.sign(np.arange(_TOTALS)[:, None] - _DEALER_TOTALS)
_POWERS = np.array([[1], [2]])
# [power, stake × total, dealer's total]: the result and its square.
_RESULTS = np.vstack((_WINS, 2 * _WINS)).astype(float) ** _POWERS[:, None]
_INSURANCE = np.where(_BLACKJACK, 1.0, -0.5)


def planned_moments(position: Position, plan: Plan, *, insured: bool) -> tuple[float, float]:
    """The mean square of a unit bet's result, and the mean product of two boxes' results."""
    result, squared = by_dealer_total(position, plan)
    if insured:
        squared = squared + 2 * result * _INSURANCE + _INSURANCE**2
        result = result + _INSURANCE
    odds = position.dealer_odds()
    return float(odds @ squared), float(odds @ result**2)


def by_dealer_total(position: Position, plan: Plan) -> Floats:
    """The mean result and mean squared result, for each way that the dealer ends."""
    rules = position.rules
    dealt = opening_chances(position.shoe)
    surrenders = list(plan.surrenders)
    unplayed = [NATURAL, *surrenders, *(PAIRS[value] for value in plan.splits)]
    plays = plan.plays.copy()
    plays[OPENING_HANDS[unplayed]] = 0
    scratch = new_sheet()
    moments = _played_out(position, EMPTY, plays, scratch)
    for value in plan.splits:
        moments += dealt[PAIRS[value]] * _split(position, value, plan.plays_after_split, scratch)
    if rules.hole_card != "none":
        moments[:, _BLACKJACK] = (1 - dealt[NATURAL] - dealt[surrenders].sum()) * (-1) ** _POWERS
    moments += dealt[NATURAL] * (rules.blackjack_pays * ~_BLACKJACK) ** _POWERS
    moments += dealt[surrenders].sum() * (position.surrender(1.0 * _BLACKJACK) - 1) ** _POWERS
    return moments


def _played_out(position: Position, root: int, plays: Small, scratch: Sheet) -> Floats:
    played, _ = reach_hands(HANDS, position.shoe, plays, Hand(root), scratch)
    endings = np.zeros((2, _TOTALS))
    _add_endings(HANDS, position.shoe, plays, scratch.reach, scratch.played[:played], endings)
    moments: Floats = endings.ravel() @ _RESULTS
    return moments


@kernel
def _add_endings(
    hands: Hands, shoe: Floats, plays: Small, reach: Floats, played: Indices, endings: Floats
) -> None:
    """Add up the chance of ending on each total, with one bet and with two."""
    size = shoe_size(shoe)
    for hand in played:
        play = plays[hand]
        if play == STAND:
            endings[0, hands.total[hand]] += reach[hand]
        elif play:
            for rank in range(RANKS):
                copies = shoe[rank] - hands.counts[hand, rank]
                chance = reach[hand] * copies / (size - hands.cards[hand])
                if hands.hard[hand] + rank >= 21:
                    endings[int(play == DOUBLE), _BUST] += chance
                elif play == DOUBLE:
                    endings[1, hands.total[hands.children[hand, rank]]] += chance


def _split(position: Position, value: int, plays: Small, scratch: Sheet) -> Floats:
    """Every hand of a split is taken to be alike."""
    rules, shoe = position.rules, position.shoe
    plays = plays_after_splitting(rules, value, plays)
    result, squared = _played_out(position, hand_of([value]), plays, scratch)
    again = max(shoe.item(value - 1) - 2, 0) / (float(shoe.sum()) - 2)
    room = most_hands(rules, value)
    # A third hand needs a pair card among two draws, and a fourth needs two before three others.
    third = (1 - (1 - again) ** 2) * (room > 2)
    fourth = (third - 2 * again * (1 - again) ** 3) * (room > 3)
    hands, couples = 2 + third + fourth, 2 + 4 * third + 6 * fourth
    return np.array([hands * result, hands * squared + couples * result**2])
