"""The charts of the slider's stops, worked out ahead so that it answers at once."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from bjtrainer.game.rules import Rules
from bjtrainer.strategy.matrix import ShoeChart
from bjtrainer.strategy.scale import CountScale, read_count, read_edge
from bjtrainer.ui.engine import Engine

_AHEAD = "strategy charts"
_TYPED = "typed strategy chart"


def _worked_out(rules: Rules, scale: CountScale, count: float) -> tuple[list[float], ShoeChart]:
    from bjtrainer.strategy.at_count import chart_at, stops_in_range

    return stops_in_range(rules, scale), chart_at(rules, scale, count)


def _typed(rules: Rules, scale: CountScale, text: str) -> tuple[float, ShoeChart]:
    from bjtrainer.strategy.at_count import chart_at, count_for_edge

    count = count_for_edge(rules, scale, read_edge(text)) if "%" in text else read_count(text)
    return count, chart_at(rules, scale, count)


class Shelf(QObject):
    """``changed`` says that ``count`` has its chart. Typed text is accepted or refused."""

    changed = Signal()
    accepted = Signal()
    refused = Signal(str)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self._game: tuple[Rules, CountScale] | None = None
        self.charts: dict[float, ShoeChart] = {}
        self.stops: list[float] = []
        self.count = 0.0
        self._on_show = True

    def stock(self, rules: Rules, scale: CountScale) -> None:
        if self._game != (rules, scale):
            self._game, self.charts, self.stops = (rules, scale), {}, [scale.neutral]
            self.count = scale.neutral
            self._fetch_next()

    def set_on_show(self, on_show: bool) -> None:
        """Working ahead for a hidden tab would slow the one that is showing."""
        self._on_show = on_show
        self._fetch_next()

    @property
    def is_full(self) -> bool:
        return all(stop in self.charts for stop in self.stops)

    def choose(self, count: float) -> None:
        self.count = count
        if count in self.charts:
            self.changed.emit()

    def choose_typed(self, text: str) -> None:
        """A count, or an edge with its per cent sign."""
        if game := self._game:
            work, done = partial(_typed, *game, text), partial(self._typed_arrived, game)
            self._engine.compute(_TYPED, work, done, self.refused.emit)

    def _typed_arrived(self, game: object, found: tuple[float, ShoeChart]) -> None:
        if game == self._game:
            count, self.charts[count] = found
            self.choose(count)
            self.accepted.emit()

    def _fetch_next(self) -> None:
        """One at a time and nearest first, so that a jump of the slider waits for little."""
        missing = [stop for stop in self.stops if stop not in self.charts]
        if self._game and missing and self._on_show:
            count = min(missing, key=lambda stop: abs(stop - self.count))
            work = partial(_worked_out, *self._game, count)
            self._engine.compute(_AHEAD, work, partial(self._arrived, count))

    def _arrived(self, count: float, found: tuple[list[float], ShoeChart]) -> None:
        self.stops, self.charts[count] = found
        self._fetch_next()
        if count == self.count:
            self.changed.emit()
