"""The systems side by side."""

from collections.abc import Mapping, Sequence

from bjtrainer.game.cards import VALUES, value_name
from bjtrainer.strategy.counting import SEVEN, CountingSystem, signed
from bjtrainer.strategy.merit import Merit
from bjtrainer.ui.theme import COLOURS
from bjtrainer.ui.widgets.painting import CENTRE
from bjtrainer.ui.widgets.table import Cell, Column, words

MERITS = {
    "Betting": "Betting correlation: how well the count tells when to raise the bet",
    "Playing": "Playing efficiency: its share of what perfect changes of play would gain",
    "Insurance": "Insurance correlation: how well the count follows the tens",
}
COLUMNS = [
    words("System", width=116),
    words("Count", "A balanced count is divided by the decks left; an unbalanced one is not", 110),
    *(Column(value_name(value), CENTRE) for value in VALUES),
    *(Column(name, meaning=meaning, width=88) for name, meaning in MERITS.items()),
]


def figure_text(figure: float) -> str:
    return f"{figure:.3f}".replace("-", "−")


def comparison_rows(
    listed: Sequence[CountingSystem], merits: Mapping[CountingSystem, Merit], used: CountingSystem
) -> list[list[Cell]]:
    return [_row(system, merits.get(system), in_use=system == used) for system in listed]


def _row(system: CountingSystem, merit: Merit | None, *, in_use: bool) -> list[Cell]:
    name = Cell(f"{system.name} ✓", COLOURS.gold, True) if in_use else Cell(system.name)
    kind = Cell("Balanced" if system.balanced else "Unbalanced", COLOURS.muted)
    figures = map(figure_text, merit) if merit else "–" * len(MERITS)
    return [name, kind, *(_tag(system, value) for value in VALUES), *map(Cell, figures)]


def _tag(system: CountingSystem, value: int) -> Cell:
    tag = system.tags[value - 1]
    if value == SEVEN and system.red_sevens:
        meaning = f"A red 7 counts {signed(tag + 1)}, and a black 7 counts {signed(tag)}"
        return Cell(f"♦{signed(tag + 1)}", COLOURS.wrong, meaning=meaning)
    return Cell(
        signed(tag), COLOURS.muted if not tag else COLOURS.text if tag > 0 else COLOURS.blue
    )


def csv_rows(
    listed: Sequence[CountingSystem],
    merits: Mapping[CountingSystem, Merit],
    effects: Sequence[float],
) -> list[list[object]]:
    return [
        ["system", *map(value_name, VALUES), *Merit._fields],
        *([system.name, *system.mean_tags, *merits.get(system, ())] for system in listed),
        ["effect of removal", *effects],
    ]
