"""The scene of a chart that is being filled in."""

from dataclasses import dataclass

from bjtrainer.strategy.chart import Cell
from bjtrainer.training.drills.scenes import Scene


@dataclass(frozen=True)
class BlankChart(Scene):
    """One section. The first of its ``cells`` have their ``codes``, and the next is asked."""

    cells: tuple[Cell, ...]
    codes: tuple[str, ...]
