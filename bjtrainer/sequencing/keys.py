"""What a player remembers of an ace as it goes into the tray."""

from dataclasses import dataclass

QUARTER_DECK = 13


@dataclass(frozen=True)
class NotedAce:
    """An ace and its keys, as faces such as ``"Ah"``.

    There are one or two ``keys``, in the order that they should be dealt: the last lay directly
    on the ace. They are as the player noted them, right or wrong. ``depth`` is the number of cards
    beneath the ace in the tray, to the nearest quarter deck.
    """

    ace: str
    keys: tuple[str, ...]
    depth: int
