"""Charts and strategies as the arrays that the round kernel plays from."""

from bjtrainer.dealing.layout import PAIRS, SOFT
from bjtrainer.dealing.levels import LEVELS
from bjtrainer.dealing.table import ChartArray, blank_chart, wishes_for
from bjtrainer.strategy.chart import CODES, Chart, Section
from bjtrainer.strategy.indices import Strategy

_FIRST_ROW = {Section.HARD: 0, Section.SOFT: SOFT, Section.PAIRS: PAIRS}
_WISHES = {code: wishes_for(actions) for code, actions in CODES.items()}


def chart_array(chart: Chart) -> ChartArray:
    array = blank_chart()
    for (section, row, up), code in chart.codes.items():
        array[up, _FIRST_ROW[section] + row] = _WISHES[code]
    return array


def plans_by_level(strategy: Strategy) -> list[tuple[ChartArray, bool]]:
    """The chart, and whether to insure, at each of ``LEVELS``."""
    plays, rounding = strategy.indices.ranked, strategy.indices.rounding
    # However it is rounded, an index acts within one count of itself.
    near = {int(4 * play.index) + step for play in plays for step in range(-4, 5)}
    plans: list[tuple[ChartArray, bool]] = []
    made_before = None
    for level in LEVELS:
        if level in near or not plans:
            made = [play.is_made(level / 4, rounding) for play in plays]
            if made != made_before:
                plan = chart_array(strategy.chart_at(level / 4)), strategy.insures(level / 4)
            made_before = made
        plans.append(plan)
    return plans
