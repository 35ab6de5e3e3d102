"""Index plays: the counts at which a chart changes."""

from dataclasses import dataclass
from functools import cached_property

from bjtrainer.bundled import read_toml
from bjtrainer.game.cards import ACE, TEN, parse_cards
from bjtrainer.game.hands import Action, Total
from bjtrainer.game.rules import Rules, may_double, may_surrender, surrenders_early
from bjtrainer.strategy.chart import CODES, Cell, Chart, Section, total_cell

_CODE_OF = {actions: code for code, actions in CODES.items()}


@dataclass(frozen=True)
class IndexPlay:
    """Take the action at or above this floored true count, and not below it."""

    cell: Cell
    action: Action
    index: int

    def applied_to(self, code: str, count: int) -> str:
        """The cell's code at this count. Surrender is decided before any other index play."""
        *first, last = CODES[code]
        reached = count >= self.index
        if self.action is Action.SPLIT:
            return "P" if reached else "S"
        if self.action is Action.STAND:
            return _CODE_OF[(*first, Action.STAND if reached else Action.HIT)]
        if first == [Action.SURRENDER] and self.action is Action.DOUBLE:
            return code
        return _CODE_OF[(self.action, last) if reached else (last,)]


@dataclass(frozen=True)
class Indices:
    """An index set. The empty one never insures and never leaves the chart."""

    insurance: int | None = None
    plays: tuple[IndexPlay, ...] = ()


def published_indices(rules: Rules) -> Indices:
    """The Illustrious 18 and the Fab 4, less the plays that cannot apply under these rules."""
    published = read_toml("indices.toml")
    plays = []
    for entry in published["plays"]:
        hand, up = entry["hand"], parse_cards(entry["up"])[0].value
        if hand.isdigit():
            cell = Cell(Section.HARD, int(hand), up)
        else:
            cell = Cell(Section.PAIRS, parse_cards(hand)[0].value, up)
        index = entry.get("h17", entry["index"]) if rules.hit_soft_17 else entry["index"]
        plays.append(IndexPlay(cell, Action(entry["action"]), index))
    return Indices(published["insurance"], tuple(p for p in plays if _applies(p, rules)))


def _applies(play: IndexPlay, rules: Rules) -> bool:
    """The published indices assume that a dealer's blackjack is out of the way."""
    up = play.cell.up
    unchecked = rules.hole_card == "none" and up in (ACE, TEN)
    match play.action:
        case Action.DOUBLE:
            return may_double(rules, Total(play.cell.row, soft=False)) and not unchecked
        case Action.SPLIT:
            return rules.max_hands > 1
        case Action.SURRENDER:
            return may_surrender(rules, up) and not surrenders_early(rules, up)
        case _:
            return True


@dataclass(frozen=True)
class Strategy:
    """What a player is learning: a basic chart and an index set."""

    chart: Chart
    indices: Indices

    def insures(self, count: int) -> bool:
        return self.indices.insurance is not None and count >= self.indices.insurance

    def chart_at(self, count: int) -> Chart:
        """The chart with the index plays of this floored true count."""
        if count not in self._charts:
            self._charts[count] = self._changed_chart(count)
        return self._charts[count]

    def plays_in(self, cell: Cell) -> list[IndexPlay]:
        """The index plays of a cell. A pair that is played as its total shares that total's."""
        cells = [cell]
        if cell.section is Section.PAIRS:
            as_total = total_cell((cell.row, cell.row), cell.up)
            if self.chart.codes[cell] == self.chart.codes[as_total]:
                cells.append(as_total)
        return [play for play in self.indices.plays if play.cell in cells]

    @cached_property
    def _charts(self) -> dict[int, Chart]:
        return {}

    def _changed_chart(self, count: int) -> Chart:
        codes = dict(self.chart.codes)
        for cell in codes:
            for play in self.plays_in(cell):
                codes[cell] = play.applied_to(codes[cell], count)
        return Chart(codes)
