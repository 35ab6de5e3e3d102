"""The shoe that cards leave, and the tray that they end in."""

from collections import deque
from collections.abc import Callable, Sequence

from bjtrainer.game.cards import Card

Shuffler = Callable[[Sequence[Card]], list[Card]]


class Shoe:
    """A pack in play. Every stack here is face down and reads from its top.

    The cut card lies behind the first ``cut_card_at`` cards. ``shuffler`` shuffles the tray if
    the shoe runs out in mid-round.
    """

    def __init__(
        self, cards: Sequence[Card], cut_card_at: int | None = None, shuffler: Shuffler = list
    ) -> None:
        self.undealt = deque(cards)
        self.tray: list[Card] = []
        self.dealt = 0
        self.cut_card_at = cut_card_at
        self._shuffler = shuffler

    @property
    def finished(self) -> bool:
        """Whether the cut card is out, so that no further round starts."""
        return self.cut_card_at is not None and self.dealt >= self.cut_card_at

    def draw(self) -> Card:
        self.dealt += 1
        return self.undealt.popleft()

    def burn(self) -> None:
        self.discard([self.draw()])

    def discard(self, cards: Sequence[Card]) -> None:
        self.tray[:0] = cards

    def refill_from_tray(self) -> None:
        self.undealt.extend(self._shuffler(self.tray))
        self.tray = []
