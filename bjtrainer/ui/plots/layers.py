"""What a chart can show. A layer with no name stays out of the legend, read-out and table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bjtrainer.ui.plots.axis import Axis, Floats
from bjtrainer.ui.plots.legend import Series
from bjtrainer.ui.theme import COLOURS

Numbers = Sequence[float] | NDArray[Any]

DASHED = (3, 2.6)
DOTTED = (0.1, 2.4)


@dataclass(frozen=True, eq=False)
class Line:
    """A NaN leaves a gap. With ``dots`` each point is marked, and a ``width`` of 0 joins none."""

    name: str
    x: Numbers
    y: Numbers
    colour: str = COLOURS.gold
    dashes: tuple[float, ...] = ()
    width: float = 1.8
    opacity: float = 1.0
    dots: bool = False
    meaning: str = ""


@dataclass(frozen=True, eq=False)
class Band:
    name: str
    x: Numbers
    low: Numbers
    high: Numbers
    colour: str = COLOURS.blue
    opacity: float = 0.16
    meaning: str = ""


@dataclass(frozen=True, eq=False)
class Columns:
    """Bars from zero, ``width`` wide in units of x. ``colours`` gives each its own."""

    name: str
    x: Numbers
    y: Numbers
    colour: str = COLOURS.blue
    width: float = 0.8
    colours: Sequence[str] = ()
    meaning: str = ""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class ErrorBars:
    """A dot at each ``y``, and a whisker that reaches ``error`` either side."""

    name: str
    x: Numbers
    y: Numbers
    error: Numbers
    colour: str = COLOURS.text
    meaning: str = ""


@dataclass(frozen=True)
class Marker:
    """A dashed line across the plot at ``x`` or at ``y``, with its name beside it."""

    name: str
    x: float | None = None
    y: float | None = None
    colour: str = COLOURS.muted


Trace = Line | Band | Columns | ErrorBars
Layer = Trace | Marker


def series_of(trace: Trace) -> Series:
    series = Series(trace.name, trace.meaning, trace.colour)
    if isinstance(trace, Band | Columns):
        # A swatch is small, so it needs more colour than a wide band does.
        return replace(series, is_band=True, opacity=min(2 * trace.opacity, 1.0))
    return replace(series, dashes=trace.dashes) if isinstance(trace, Line) else series


def reach(layer: Layer) -> tuple[Floats, Floats]:
    """The values of x and of y that must be in view."""
    if isinstance(layer, Marker):
        return np.array([layer.x], float), np.array([layer.y], float)
    x = np.asarray(layer.x, float)
    match layer:
        case Band():
            return x, np.concatenate([layer.low, layer.high])
        case Columns():
            return np.concatenate([x - layer.width * 0.6, x + layer.width * 0.6]), np.append(
                layer.y, 0.0
            )
        case ErrorBars():
            y, error = np.asarray(layer.y), np.asarray(layer.error)
            return x, np.concatenate([y - error, y + error])
    return x, np.asarray(layer.y, float)


def figures(trace: Trace) -> dict[str, Numbers]:
    """A trace's columns in a table, by heading."""
    match trace:
        case Band():
            return {f"{trace.name}, from": trace.low, f"{trace.name}, to": trace.high}
        case ErrorBars():
            return {trace.name: trace.y, f"{trace.name}, ±": trace.error}
    return {trace.name: trace.y}


def reading(trace: Trace, x: float, axis: Axis) -> str:
    """The figure at the point nearest ``x``, or nothing if the trace does not reach there."""
    places = np.asarray(trace.x, float)
    if not places.size or not places.min() <= x <= places.max():
        return ""
    nearest = int(np.abs(places - x).argmin())
    values = [float(column[nearest]) for column in figures(trace).values()]
    if not np.isfinite(values).all() or (isinstance(trace, Columns) and places[nearest] != x):
        return ""
    texts = [axis.read(value) for value in values]
    if isinstance(trace, ErrorBars):
        return f"{texts[0]} ± {texts[1].removeprefix('+')}"
    return " to ".join(texts)
