"""Charts and strategies as the arrays that the round kernel plays from."""

from fractions import Fraction

from bjtrainer.dealing.layout import HIGHEST_LEVEL, PAIRS, SOFT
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


def strategy_arrays(strategy: Strategy) -> tuple[list[ChartArray], list[bool]]:
    """The chart, and whether to insure, at each level from the lowest."""
    counts = [Fraction(level, 4) for level in range(-HIGHEST_LEVEL, HIGHEST_LEVEL + 1)]
    indices = {play.index for play in strategy.indices.plays}
    charts: list[ChartArray] = []
    for count in counts:
        # However it is rounded, an index changes the chart within one count of itself.
        may_change = not charts or any(abs(float(count) - index) <= 1 for index in indices)
        charts.append(chart_array(strategy.chart_at(count)) if may_change else charts[-1])
    return charts, [strategy.insures(count) for count in counts]
