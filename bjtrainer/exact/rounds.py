"""The value of a whole round, under the best play or under a fixed plan."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bjtrainer.exact.hands import (
    EMPTY,
    NATURAL,
    OPENING_HANDS,
    OPENINGS,
    PAIRS,
    Floats,
    Small,
    opening_chances,
)
from bjtrainer.exact.plays import BITS, best_plays, legal_plays, most_hands_by_rank
from bjtrainer.exact.position import NO_RIVALS, Position
from bjtrainer.exact.sweep import Sheet, scratch_sheet
from bjtrainer.game.cards import VALUES
from bjtrainer.game.hands import Action
from bjtrainer.game.rules import Rules, may_surrender

_PAIR_PLACES = np.array([PAIRS[value] for value in VALUES])


@dataclass(frozen=True, eq=False)
class Plan:
    """A fixed strategy against one upcard. A pair that is split is resplit while it may be."""

    plays: Small  # One play for each hand.
    plays_after_split: Small
    splits: tuple[int, ...]  # The values of the pairs that are split.
    surrenders: tuple[int, ...]  # Places in ``OPENINGS``.


def upcards(rules: Rules, shoe: Floats) -> Iterator[tuple[float, Position]]:
    """Each upcard that the shoe holds, with its chance."""
    size = float(shoe.sum())
    for up in VALUES:
        if shoe[up - 1]:
            rest = shoe.copy()
            rest[up - 1] -= 1
            yield shoe.item(up - 1) / size, Position(rules, up, rest)


def best_round_value(rules: Rules, shoe: Floats) -> float:
    returned = 0.0
    for chance, position in upcards(rules, shoe):
        sheet = position.value_hands(EMPTY, legal_plays(rules), scratch_sheet())
        # An opening that cannot be dealt has a stale return, which its chance of 0 cancels.
        dealt, best = sheet.reach[OPENING_HANDS], sheet.best[OPENING_HANDS]
        blackjack = position.blackjack(OPENING_HANDS, cards=2)
        best[NATURAL] = position.natural(blackjack.item(NATURAL))
        if may_surrender(rules, position.up):
            best = np.maximum(best, position.surrender(blackjack))
        unsplit = best[_PAIR_PLACES]
        best[_PAIR_PLACES] = np.maximum(unsplit, _best_splits(position, sheet, rivals=unsplit))
        returned += chance * float(dealt @ best)
    return returned - 1


def opening_returns(position: Position, sheet: Sheet) -> dict[Action, Floats]:
    """What each play returns for each of the ``OPENINGS``, or −∞ where it is not allowed.

    ``sheet`` values every legal play of every hand.
    """
    rules = position.rules
    legal = legal_plays(rules)[OPENING_HANDS]
    columns = {Action.STAND: sheet.stand, Action.HIT: sheet.hit, Action.DOUBLE: sheet.double}
    returns = {
        action: np.where(legal & BITS[action], column[OPENING_HANDS], -np.inf)
        for action, column in columns.items()
    }
    blackjack = position.blackjack(OPENING_HANDS, cards=2)
    returns[Action.STAND][NATURAL] = position.natural(blackjack[NATURAL])
    returns[Action.SPLIT] = np.full(len(OPENINGS), -np.inf)
    returns[Action.SPLIT][_PAIR_PLACES] = _best_splits(position, sheet, NO_RIVALS)
    if may_surrender(rules, position.up):
        returns[Action.SURRENDER] = position.surrender(blackjack)
    return returns


def _best_splits(position: Position, sheet: Sheet, rivals: Floats) -> Floats:
    plays = best_plays(sheet, legal_plays(position.rules, after_split=True))
    limits = most_hands_by_rank(position.rules) * (position.shoe >= 2)
    return position.splits(plays, limits, scratch_sheet(), rivals)


def planned_value(position: Position, plan: Plan) -> float:
    """The value of a round against this upcard, by the plan and without insurance.

    The shoe's counts need not be whole: the value is a smooth function of them.
    """
    sheet = position.value_hands(EMPTY, plan.plays, scratch_sheet())
    returns = sheet.best[OPENING_HANDS]
    dealt = opening_chances(position.shoe)
    blackjack = position.blackjack(OPENING_HANDS, cards=2)
    returns[NATURAL] = position.natural(blackjack[NATURAL])
    returns[list(plan.surrenders)] = position.surrender(blackjack[list(plan.surrenders)])
    split = np.zeros(len(VALUES), np.bool_)
    split[[value - 1 for value in plan.splits if dealt[PAIRS[value]]]] = True
    limits = most_hands_by_rank(position.rules) * split
    splits = position.splits(plan.plays_after_split, limits, sheet, NO_RIVALS)
    returns[_PAIR_PLACES[split]] = splits[split]
    return float(dealt @ returns) - 1
