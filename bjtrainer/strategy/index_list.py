"""Every index side by side: derived, published, and as the user plays it."""

from typing import NamedTuple

from bjtrainer.game.rules import Rules
from bjtrainer.strategy.choice import IndexChoice, has_published
from bjtrainer.strategy.counting import CountingSystem
from bjtrainer.strategy.index_play import IndexPlay
from bjtrainer.strategy.indices import Indices, published_indices


class Listed(NamedTuple):
    """``play`` is the index in use, or else the one that would be."""

    play: IndexPlay
    derived: IndexPlay | None
    published: IndexPlay | None
    in_use: bool
    edited: bool
    share: float  # Of the gain of all the derived indices.
    share_so_far: float


def index_list(
    derived: Indices, choice: IndexChoice, rules: Rules, system: CountingSystem
) -> list[Listed]:
    """Greatest gain first, and last the plays for which no index was derived."""
    ours, books, edits, used = (
        {play.question: play for play in plays if play.is_allowed(rules)}
        for plays in (
            derived.ranked,
            published_indices(rules).ranked if has_published(system) else (),
            choice.edits,
            choice.among(derived, rules).ranked,
        )
    )
    all_gain = sum(play.gain for play in ours.values())
    shown, so_far, rows = books | ours | edits | used, 0.0, []
    for asked in ours | books | edits:
        share = ours[asked].gain / all_gain if asked in ours else 0.0
        so_far += share
        sources = ours.get(asked), books.get(asked)
        rows.append(Listed(shown[asked], *sources, asked in used, asked in edits, share, so_far))
    return rows


def reading(system: CountingSystem, indices: Indices) -> str:
    """Such as "Hi-Lo true count, floored"."""
    count = f"{system.name} {system.count_name}"
    return f"{count}, {indices.rounding.done}" if system.balanced else count
