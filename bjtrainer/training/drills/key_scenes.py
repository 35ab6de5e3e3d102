"""A key that has just shown, and the fair odds of its ace.

A scene is made from visible facts alone. No ace is placed, so none can bias the odds, and the
cards dealt before those shown count as unseen.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from bjtrainer.game.cards import ACE, Card, new_pack
from bjtrainer.game.events import DEALER, CardBurned, CardDealt
from bjtrainer.sequencing.keys import QUARTER_DECK, NotedAce
from bjtrainer.sequencing.odds import AceOdds
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.training.aces.cutting import NewShoe
from bjtrainer.training.aces.stretches import cut_odds, cut_reach, window_odds, window_width
from bjtrainer.training.aces.watching import Watching
from bjtrainer.training.drills.dealt_rounds import new_dealer
from bjtrainer.training.grading.aces import NextRound
from bjtrainer.training.settings import Settings

BOXES = 4
CARDS_SHOWN = 10


@dataclass(frozen=True)
class KeyScene:
    """``shown`` are the last of the ``dealt`` cards, and ``zone`` is the ace's best window."""

    noted: NotedAce
    shown: tuple[Card, ...]
    cards_since: int
    dealt: int
    zone: range
    next_round: NextRound

    @property
    def in_zone(self) -> bool:
        return self.dealt - 1 - self.cards_since in self.zone

    @property
    def has_second_key(self) -> bool:
        return any(card.face == self.noted.keys[0] for card in self.shown)


@lru_cache(maxsize=4)
def _ace_odds(shuffle: Shuffle, decks: int) -> AceOdds:
    return AceOdds(shuffle, decks)


class TrackedShoe:
    """A shoe that was cut as well as it could be to one noted ace."""

    def __init__(self, settings: Settings, shuffle: Shuffle, rng: Generator) -> None:
        table = settings.table
        self._settings, self._rng = settings, rng
        self._odds = _ace_odds(shuffle, table.rules.decks)
        self._gap = 2**shuffle.riffles
        self._is_exact = not shuffle.dealer_model.sloppiness
        faces = new_pack(1)
        aces = [card for card in faces if card.value == ACE]
        others = [faces[place] for place in rng.permutation(len(faces)) if faces[place] not in aces]
        self._second, self._key, *self._others = others
        depth = QUARTER_DECK * int(rng.integers(1, max(table.cards_dealt // QUARTER_DECK, 2)))
        ace = aces[rng.integers(len(aces))]
        self._noted = NotedAce(ace.face, (self._second.face, self._key.face), depth)
        chances = self._odds.whereabouts(self._noted, table.cards_dealt)
        legal = table.legal_cuts
        self._cut = legal[cut_odds(chances, legal, cut_reach(chances, legal)).argmax()]
        self._chances = np.roll(chances, -self._cut)
        width = window_width(table.cards)
        start = int(window_odds(self._chances, width).argmax())
        self._zone = range(start, start + width)

    def scenes(self, *, in_zone: bool, second_key: bool, cards_since: int) -> Iterator[KeyScene]:
        """One scene with these facts, or none if the cut card leaves no room for it."""
        last = self._settings.table.cards_dealt - 2 - cards_since
        places = [place for place in range(2, last + 1) if (place in self._zone) == in_zone]
        # In its zone, a key shows where its ace is likely to follow.
        weights = np.roll(self._chances, -self._gap)[places] if in_zone else np.ones(len(places))
        if weights.sum() > 0:
            place = int(self._rng.choice(places, p=weights / weights.sum()))
            dealt = place + 1 + cards_since
            shown = self._run(min(CARDS_SHOWN, dealt - 1), cards_since, second_key=second_key)
            odds = self._next_round(dealt, shown)
            yield KeyScene(self._noted, shown, cards_since, dealt, self._zone, odds)

    def _run(self, cards: int, cards_since: int, *, second_key: bool) -> tuple[Card, ...]:
        run = [self._others[place] for place in self._rng.permutation(len(self._others))[:cards]]
        key = cards - 1 - cards_since
        run[key] = self._key
        ahead = self._gap if self._is_exact else int(self._rng.integers(1, self._gap + 2))
        if second_key and ahead <= key:
            run[key - ahead] = self._second
        return tuple(run)

    def _next_round(self, dealt: int, shown: tuple[Card, ...]) -> NextRound:
        table, dealer = self._settings.table, new_dealer(self._settings, self._rng)
        while len(dealer.seen.dealt) < dealt - len(shown):
            dealer.seen.observe(CardBurned())
        for card in shown:
            dealer.seen.observe(CardDealt(DEALER, card))
        shoe = NewShoe(table.cards_dealt, self._cut, [])
        watching = Watching(shoe, self._odds, table.rules, dealer, told=True)
        return watching.next_round(BOXES, [self._noted])
