"""What betting a fraction of Kelly does to a bankroll, when every bet is resized to it."""

import math
from dataclasses import replace

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.bankroll.ramp import Ramp

NO_GROWTH = 2  # The fraction of Kelly whose risk eats the whole edge.
USUAL_EDGE = 0.015  # The one that the rule of thumb is told with.


def growth_share(fraction: float) -> float:
    """The growth of the median bankroll, as a share of full Kelly's."""
    return fraction * (NO_GROWTH - fraction)


def halving_chance(fraction: float) -> float:
    """The chance of ever falling to half of today's bankroll."""
    return math.pow(0.5, max(NO_GROWTH / fraction - 1, 0)) if fraction else 0.0


def rounds_to_double(prospect: Prospect, fraction: float) -> float:
    """How many such bets double the median bankroll: with no growth, none do."""
    growth = growth_share(fraction) * max(prospect.edge, 0) ** 2 / (2 * prospect.variance)
    return math.log(2) / growth if growth > 0 else math.inf


def count_with_edge(ramp: Ramp, edge: float) -> int:
    """The count whose edge is nearest to this one."""
    return min(ramp.steps, key=lambda count: abs(ramp.at(count).prospect.edge - edge))


def prospect_with_edge(ramp: Ramp, edge: float) -> Prospect:
    """A round with just this edge, and the variance of the count that comes nearest to it."""
    return replace(ramp.at(count_with_edge(ramp, edge)).prospect, edge=edge)


def odds_bet(prospect: Prospect, bankroll: float) -> float:
    """Kelly's bet as edge ÷ odds, as if a hand only ever won or lost even money."""
    return bankroll * max(prospect.edge, 0.0)
