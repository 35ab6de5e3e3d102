"""Cards chosen from the tray, by height: how many cards lie under each."""

import re
from collections.abc import Sequence
from itertools import groupby

from bjtrainer.errors import InputError

Heights = tuple[int, ...]

_DASH = re.compile(r"\s*(?:-|–|to)\s*")
_STRETCH = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


def read_heights(text: str, discards: int) -> Heights:
    """Such as "105–130" or "12, 40, 41", where card 1 is at the bottom."""
    heights: set[int] = set()
    for word in re.findall(r"[^\s,;]+", _DASH.sub("-", text)) or [""]:
        if not (stretch := _STRETCH.fullmatch(word)):
            raise InputError("Type a zone such as 20–32, or cards such as 12, 30, 31")
        first, last = sorted((int(stretch[1]), int(stretch[2] or stretch[1])))
        if not 1 <= first <= last <= discards:
            raise InputError(f"The tray holds cards 1 to {discards}")
        heights.update(range(first - 1, last))
    return tuple(sorted(heights))


def write_heights(heights: Sequence[int]) -> str:
    runs = groupby(enumerate(heights), key=lambda pair: pair[1] - pair[0])
    stretches = ([height + 1 for _, height in run] for _, run in runs)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in stretches)


def shifted(heights: Heights, cards: int, discards: int) -> Heights:
    """Moved up that many cards together, or as far as the tray allows."""
    cards = min(max(cards, -heights[0]), discards - 1 - heights[-1])
    return tuple(height + cards for height in heights)
