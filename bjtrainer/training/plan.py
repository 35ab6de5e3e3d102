"""The strategy and the ramp that the engine works out for the user's settings."""

from decimal import Decimal
from functools import lru_cache

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.bankroll.ramp import BetLimits, CountOdds, Ramp, kelly_ramp, own_ramp
from bjtrainer.exact.api import game_value
from bjtrainer.game.rules import Rules
from bjtrainer.strategy.basic import basic_chart
from bjtrainer.strategy.counting import CountingHabit, hi_lo
from bjtrainer.strategy.edges import count_edges
from bjtrainer.strategy.indices import Indices, Strategy, published_indices
from bjtrainer.training.outlook import Appraisal
from bjtrainer.training.settings import Settings


def strategy_for(settings: Settings) -> Strategy:
    return _strategy(settings.table.rules, settings.counting.indices)


def basic_strategy(rules: Rules) -> Strategy:
    return _strategy(rules, False)


def counts_for(settings: Settings) -> CountOdds:
    table, counting = settings.table, settings.counting
    return _counts(table.rules, counting.indices, counting.habit, table.cards_dealt)


def ramp_for(settings: Settings, bankroll: Decimal) -> Ramp:
    """The ramp that the table grades: the user's own, or else Kelly's."""
    table, betting, boxes = settings.table, settings.betting, len(settings.seating.user_boxes)
    # A broke player is offered a new bankroll, and until then has a ramp of minimum bets.
    kelly_bankroll = betting.kelly_fraction * max(float(bankroll), 1.0)
    if betting.own_ramp:
        return own_ramp(counts_for(settings), betting.own_ramp, kelly_bankroll)
    least = table.least_bet(boxes)
    top_bet = min(max(table.minimum_bet * betting.spread, least), table.maximum_bet)
    limits = BetLimits(least, top_bet, betting.chip)
    return kelly_ramp(counts_for(settings), kelly_bankroll, limits, boxes)


def appraise(settings: Settings, bankroll: Decimal) -> Appraisal:
    house_edge = -game_value(settings.table.rules)
    return Appraisal(settings, bankroll, ramp_for(settings, bankroll), house_edge)


@lru_cache(maxsize=32)
def _strategy(rules: Rules, indices: bool) -> Strategy:
    return Strategy(basic_chart(rules), published_indices(rules) if indices else Indices())


@lru_cache(maxsize=32)
def _counts(rules: Rules, indices: bool, habit: CountingHabit, cards_dealt: int) -> CountOdds:
    edges = count_edges(rules, _strategy(rules, indices), hi_lo(), habit, cards_dealt)
    return {
        count: (found.share, Prospect(found.edge, found.variance, found.covariance))
        for count, found in edges.items()
    }
