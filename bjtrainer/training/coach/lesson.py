"""A lesson of the path, with its figures filled in."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from bjtrainer.bundled import read_toml


class Row(NamedTuple):
    """Cards of an example. None lies face down, and ``notes`` go one under each card."""

    name: str
    faces: tuple[str | None, ...]
    notes: tuple[str, ...] = ()
    chips: Decimal = Decimal(0)


class Lesson(NamedTuple):
    """Each of the ``points`` is a heading and its text. ``steps`` work through the ``rows``."""

    title: str
    points: tuple[tuple[str, str], ...]
    rows: tuple[Row, ...]
    steps: tuple[str, ...]


def written_lesson(name: str, figures: Mapping[str, object], *rows: Row) -> Lesson:
    """A file of ``resources/lessons``, with the figures in place of their names."""
    text = read_toml(f"lessons/{name}.toml")
    points = tuple((heading, point.format_map(figures)) for heading, point in text["points"])
    steps = tuple(step.format_map(figures) for step in text["example"])
    return Lesson(text["title"], points, rows, steps)
