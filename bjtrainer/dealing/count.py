"""The count of a player who sees every card that is face up."""

from bjtrainer.dealing.hints import unsigned
from bjtrainer.dealing.layout import READINGS, Box, Table
from bjtrainer.jit import helper


@helper
def weight_at(table: Table, place: int) -> int:
    weight: int = table.weight_of[table.cards[unsigned(place)]]
    return weight


@helper
def turn_up(table: Table, box: Box) -> None:
    table.face_down -= box.face_down
    box.face_down = 0


@helper
def counters_chart(table: Table, dealt: int) -> int:
    """The chart for the count as it stands with this many cards dealt."""
    count = table.count_before[unsigned(dealt)] - table.face_down
    chart: int = table.chart_at[count % READINGS]
    return chart
