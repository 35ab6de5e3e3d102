"""The dealers and procedures that ship with the app."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bjtrainer.bundled import read_toml, resource

Step = Mapping[str, Any]


@dataclass(frozen=True)
class Dealer:
    """How a pair of hands riffles. ``resources/dealers.toml`` explains the fields."""

    title: str
    sloppiness: float
    packets: Sequence[float] = ()


@dataclass(frozen=True)
class Procedure:
    """What the house tells its dealers to do. With ``plug``, undealt cards go into the discards."""

    title: str
    steps: Sequence[Step]
    plug: bool = False

    @property
    def is_random(self) -> bool:
        """Whether it leaves nothing of the order before."""
        return any(step["do"] == "mix" for step in self.steps)


@cache
def dealers() -> Mapping[str, Dealer]:
    return {name: Dealer(**fields) for name, fields in read_toml("dealers.toml").items()}


@cache
def procedures() -> Mapping[str, Procedure]:
    names = sorted(file.name.removesuffix(".toml") for file in resource("procedures").iterdir())
    return {name: Procedure(**read_toml(f"procedures/{name}.toml")) for name in names}
