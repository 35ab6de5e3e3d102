"""Which indices the user is learning."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

from bjtrainer.errors import InputError, one_of, whole_number
from bjtrainer.game.rules import Rules
from bjtrainer.strategy.counting import CountingSystem, hi_lo
from bjtrainer.strategy.index_play import IndexPlay
from bjtrainer.strategy.indices import Indices, index_set, published_indices

IndexKind = Literal["none", "published", "best", "all"]
# A play, or insurance, at the index of the user's own book.
IndexEdit: TypeAlias = IndexPlay

MOST_INDICES = 999


def has_published(system: CountingSystem) -> bool:
    """The published indices are for Hi-Lo's tags alone."""
    return system.mean_tags == hi_lo().mean_tags


@dataclass(frozen=True)
class IndexChoice:
    """``best`` counts insurance as one. An edit adds its play to any set but "none"."""

    kind: IndexKind = "none"
    best: int = 18
    edits: tuple[IndexEdit, ...] = ()

    def __post_init__(self) -> None:
        one_of("The choice of indices", self.kind, get_args(IndexKind))
        whole_number("The number of indices", self.best, 1, MOST_INDICES)
        object.__setattr__(self, "edits", tuple(self.edits))
        if len({edit.question for edit in self.edits}) < len(self.edits):
            raise InputError("A play can have only one index of your own")

    def check(self, system: CountingSystem) -> None:
        if self.kind == "published" and not has_published(system):
            raise InputError(
                f"The published indices are for Hi-Lo: with {system.name}, choose the best or all"
            )

    def among(self, derived: Indices, rules: Rules) -> Indices:
        """The chosen set, less any edits that these rules do not allow."""
        if self.kind == "none":
            return Indices()
        source = published_indices(rules) if self.kind == "published" else derived
        chosen = source.ranked[: self.best if self.kind == "best" else None]
        edits = [edit for edit in self.edits if edit.is_allowed(rules)]
        return index_set([*chosen, *edits], source.rounding)

    def with_edit(self, edit: IndexEdit) -> Self:
        return replace(self, edits=(*self.without_edit(edit).edits, edit))

    def without_edit(self, play: IndexPlay) -> Self:
        kept = tuple(edit for edit in self.edits if edit.question != play.question)
        return replace(self, edits=kept)

    def carried_to(self, system: CountingSystem) -> Self:
        """The choice after a change of system. Edits belong to the system they were made for."""
        unpublished = self.kind == "published" and not has_published(system)
        return replace(self, kind="best" if unpublished else self.kind, edits=())
