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
from bjtrainer.exact.plays import BITS, best_plays, legal_plays, most_hands
from bjtrainer.exact.position import Position
from bjtrainer.exact.sweep import Sheet
from bjtrainer.game.cards import VALUES
from bjtrainer.game.hands import Action
from bjtrainer.game.rules import Rules, may_surrender


@dataclass(frozen=True, eq=False)
class Plan:
    """A fixed strategy against one upcard. A pair that is split is resplit while it may be."""

    plays: Small  # One play for each hand.
    plays_after_split: Small
    splits: tuple[int, ...]  # The values of the pairs that are split.
    surrenders: tuple[int, ...]  # Places in ``OPENINGS``.


def upcards(rules: Rules, shoe: Floats) -> Iterator[tuple[float, Position]]:
    """Each upcard that the shoe holds, with its chance."""
    for up in VALUES:
        if shoe[up - 1]:
            rest = shoe.copy()
            rest[up - 1] -= 1
            yield float(shoe[up - 1] / shoe.sum()), Position(rules, up, rest)


def best_round_value(rules: Rules, shoe: Floats) -> float:
    returned = 0.0
    for chance, position in upcards(rules, shoe):
        sheet = position.value_hands(EMPTY, legal_plays(rules))
        best = np.max(list(opening_returns(position, sheet).values()), axis=0)
        dealt = opening_chances(position.shoe)
        returned += chance * float(dealt[dealt > 0] @ best[dealt > 0])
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
    returns[Action.SPLIT] = _best_splits(position, sheet)
    if may_surrender(rules, position.up):
        returns[Action.SURRENDER] = position.surrender(blackjack)
    return returns


def _best_splits(position: Position, sheet: Sheet) -> Floats:
    rules = position.rules
    returns = np.full(len(OPENINGS), -np.inf)
    if rules.max_hands > 1:
        plays = best_plays(sheet, legal_plays(rules, after_split=True))
        scratch = position.new_sheet()
        for value, place in PAIRS.items():
            if position.shoe[value - 1] >= 2:
                returns[place] = position.split(value, plays, most_hands(rules, value), scratch)
    return returns


def planned_value(position: Position, plan: Plan) -> float:
    """The value of a round against this upcard, by the plan and without insurance.

    The shoe's counts need not be whole: the value is a smooth function of them.
    """
    sheet = position.value_hands(EMPTY, plan.plays)
    returns = sheet.best[OPENING_HANDS]
    dealt = opening_chances(position.shoe)
    blackjack = position.blackjack(OPENING_HANDS, cards=2)
    returns[NATURAL] = position.natural(blackjack[NATURAL])
    returns[list(plan.surrenders)] = position.surrender(blackjack[list(plan.surrenders)])
    for value in plan.splits:
        if dealt[PAIRS[value]]:
            hands = most_hands(position.rules, value)
            returns[PAIRS[value]] = position.split(value, plan.plays_after_split, hands, sheet)
    return float(dealt @ returns) - 1
