"""A game in outline, to set beside another."""

from typing import NamedTuple

from bjtrainer.game.rules import Rules
from bjtrainer.strategy.at_count import edge_at, stops_in_range
from bjtrainer.strategy.basic import basic_chart
from bjtrainer.strategy.chart import Chart
from bjtrainer.strategy.rule_effects import off_the_top
from bjtrainer.strategy.scale import CountScale


class Outline(NamedTuple):
    rules: Rules
    house_edge: float
    chart: Chart
    edges: dict[float, float]  # The player's, at exactly each count.


def outline(rules: Rules, scale: CountScale) -> Outline:
    edges = {count: edge_at(rules, scale, count) for count in stops_in_range(rules, scale)}
    return Outline(rules, -off_the_top(rules), basic_chart(rules), edges)
