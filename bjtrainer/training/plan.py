"""The strategy and the ramp that the engine works out for the user's settings."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.bankroll.ramp import BetLimits, Ramp, kelly_ramp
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


def ramp_for(settings: Settings, bankroll: Decimal) -> Ramp:
    table, betting, counting = settings.table, settings.betting, settings.counting
    counts = _counts(table.rules, counting.indices, counting.habit, table.cards_dealt)
    top_bet = min(table.minimum_bet * betting.spread, table.maximum_bet)
    limits = BetLimits(table.minimum_bet, top_bet, betting.chip)
    # A broke player is offered a new bankroll, and until then has a ramp of minimum bets.
    kelly_bankroll = betting.kelly_fraction * max(float(bankroll), 1.0)
    return kelly_ramp(counts, kelly_bankroll, limits, len(settings.seating.user_boxes))


def appraise(settings: Settings, bankroll: Decimal) -> Appraisal:
    house_edge = -game_value(settings.table.rules)
    return Appraisal(settings, bankroll, ramp_for(settings, bankroll), house_edge)


@lru_cache(maxsize=32)
def _strategy(rules: Rules, indices: bool) -> Strategy:
    return Strategy(basic_chart(rules), published_indices(rules) if indices else Indices())


@lru_cache(maxsize=32)
def _counts(
    rules: Rules, indices: bool, habit: CountingHabit, cards_dealt: int
) -> Mapping[int, tuple[float, Prospect]]:
    edges = count_edges(rules, _strategy(rules, indices), hi_lo(), habit, cards_dealt)
    return {
        count: (found.share, Prospect(found.edge, found.variance, found.covariance))
        for count, found in edges.items()
    }
