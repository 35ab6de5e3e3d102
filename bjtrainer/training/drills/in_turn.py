"""An answer in two parts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bjtrainer.training.drills.asks import Ask

First = TypeVar("First")
Second = TypeVar("Second")


@dataclass(frozen=True)
class InTurn(Ask[tuple[First, Second]], Generic[First, Second]):
    """The second is asked once the first is answered."""

    first: Ask[First]
    second: Ask[Second]

    def keys(self, reply: tuple[First, Second]) -> list[str]:
        return [*self.first.keys(reply[0]), *self.second.keys(reply[1])]

    def replies_beside(self, right: tuple[First, Second]) -> Iterable[tuple[First, Second]]:
        first, second = right
        yield from ((first, other) for other in self.second.replies_beside(second))
        yield from ((other, second) for other in self.first.replies_beside(first))
