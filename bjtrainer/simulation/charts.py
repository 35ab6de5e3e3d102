"""A chart as the array that the round kernel plays from."""

from bjtrainer.dealing.layout import PAIRS, SOFT
from bjtrainer.dealing.table import ChartArray, blank_chart, wishes_for
from bjtrainer.strategy.chart import CODES, Chart, Section

_FIRST_ROW = {Section.HARD: 0, Section.SOFT: SOFT, Section.PAIRS: PAIRS}
_WISHES = {code: wishes_for(actions) for code, actions in CODES.items()}


def chart_array(chart: Chart) -> ChartArray:
    array = blank_chart()
    for (section, row, up), code in chart.codes.items():
        array[up, _FIRST_ROW[section] + row] = _WISHES[code]
    return array
