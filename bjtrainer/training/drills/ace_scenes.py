"""Scenes of keys, shuffles and stacks."""

from dataclasses import dataclass
from typing import NamedTuple

from bjtrainer.shuffling.trace import ShuffleStep
from bjtrainer.training.drills.scenes import Scene


class KeySequence(NamedTuple):
    """Two keys and their ace as they will be dealt, and the user's word for each."""

    faces: tuple[str, ...]
    words: tuple[str, ...]


@dataclass(frozen=True)
class Sequences(Scene):
    sequences: tuple[KeySequence, ...]


@dataclass(frozen=True)
class KeyInTheShoe(Scene):
    """The ``noted`` keys and ace, and the latest cards ``shown`` of those ``dealt``.

    ``zone`` says how likely the key was at each place in the shoe, from 0 to 1.
    """

    noted: tuple[str, ...]
    shown: tuple[str, ...]
    labels: tuple[str, ...]
    dealt: int
    zone: tuple[float, ...]
    shuffle: str


@dataclass(frozen=True)
class Shuffling(Scene):
    """Part of the way through a step. The ``zone`` is coloured with a ``strength`` up to 1."""

    before: ShuffleStep
    step: ShuffleStep
    progress: float
    zone: range
    strength: float


@dataclass(frozen=True)
class Stack(Scene):
    """A pack on its side. Its marker is a window of ``width`` cards, or with none the cut card.

    Once answered it shows the ``best`` place, and any ``chances`` of each card.
    """

    cards: int
    width: int = 0
    ruler: bool = True
    best: int | None = None
    chances: tuple[float, ...] = ()
