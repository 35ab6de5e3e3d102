"""What the Chart tab says about a count and a cell."""

from bjtrainer.game.cards import value_name
from bjtrainer.game.hands import Action
from bjtrainer.strategy.chart import Cell, Chart, code_words, row_name
from bjtrainer.strategy.indices import Strategy
from bjtrainer.strategy.matrix import ShoeChart
from bjtrainer.strategy.scale import CountScale, count_words, percent


def count_title(scale: CountScale, count: float) -> str:
    if count == scale.neutral:
        return "Basic strategy"
    return f"{scale.name} exactly {count_words(count)}"


def count_note(scale: CountScale, count: float, found: ShoeChart) -> str:
    name, edge = scale.system.name, f"your edge {percent(found.edge)}"
    if count == scale.neutral:
        return f"Off the top · {edge}"
    return f"{name}, {'not floored' if scale.system.balanced else 'mid-shoe'} · {edge}"


def count_meaning(scale: CountScale) -> str:
    depth = (
        "A floored +3 runs from +3 up to +4, so it averages half a count more than this chart’s +3."
        if scale.system.balanced
        else "A running count means more as the shoe goes down. Here it is halfway to the cut card."
    )
    return (
        "The best play for a shoe at exactly this count before the deal. The edge leaves out "
        f"insurance.\n{depth}\nThe table grades by your indices, whose cells have dots."
    )


def caption(scale: CountScale, count: float, found: ShoeChart) -> str:
    return f"{count_title(scale, count)} · {count_note(scale, count, found)}"


def cell_title(cell: Cell) -> str:
    name = row_name(cell)
    return f"{name[0].upper()}{name[1:]} v {value_name(cell.up)}"


def cell_remark(cell: Cell, chart: Chart, basic: Chart, strategy: Strategy | None) -> str:
    """The user's index for the cell, or else how it stands to the basic chart."""
    if index := strategy and strategy.explain(cell, list(Action)):
        return f"Your index: {index}"
    if chart.codes[cell] != basic.codes[cell]:
        return f"Changed. Basic strategy: {code_words(basic.codes[cell]).lower()}"
    return "The basic play"
