"""Getting the exact engine ready before it is needed."""

import numpy as np

from bjtrainer.exact.api import action_values
from bjtrainer.exact.moments import planned_moments
from bjtrainer.exact.plays import ONE_CARD_ONLY
from bjtrainer.exact.position import Position
from bjtrainer.exact.rounds import Plan
from bjtrainer.game.cards import TEN
from bjtrainer.game.rules import Rules


def warm_up() -> None:
    """Compile every kernel of the engine, or load it from the cache."""
    action_values(Rules(), "88", "T")
    plan = Plan(ONE_CARD_ONLY, ONE_CARD_ONLY, splits=(), surrenders=())
    planned_moments(Position(Rules(), TEN, np.ones(10)), plan, insured=False)
