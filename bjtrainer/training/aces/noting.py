"""Noting aces, their keys and their depth as they are scooped."""

from typing import NamedTuple

from bjtrainer.game.cards import ACE, Card
from bjtrainer.sequencing.keys import NotedAce
from bjtrainer.training.aces.prompts import MOST_ACES, DepthQuestion, KeyQuestion
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue, Script, ask
from bjtrainer.training.grade import Verdict
from bjtrainer.training.grading.aces import QUARTER_DECK, grade_depth, grade_keys
from bjtrainer.training.settings import Table


class Remembered(NamedTuple):
    """What the user noted, and the very card that it is about."""

    noted: NotedAce
    card: Card


class _Sequence(NamedTuple):
    keys: tuple[Card, ...]
    ace: Card
    depth: int

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(key.face for key in self.keys)


class Noting:
    def __init__(self, table: Table, dealer: Dealer, dialogue: Dialogue) -> None:
        self._table = table
        self._dealer = dealer
        self._dialogue = dialogue
        self.remembered: list[Remembered] = []
        self._offered = 0

    def start_again(self) -> None:
        self.remembered = []
        self._offered = 0

    @property
    def is_possible(self) -> bool:
        return self._sequence() is not None

    @property
    def is_due(self) -> bool:
        """One ace is offered in each third of the shoe, so that they lie in different zones."""
        reached = self._dealer.shoe.dealt >= self._offered * self._table.cards_dealt / MOST_ACES
        return self._offered < MOST_ACES and reached and self.is_possible

    def ask(self) -> Script[None]:
        if not (sequence := self._sequence()):
            return
        self._offered += 1
        ace = sequence.ace
        self._dialogue.news.card_tags[ace] = "Ace"
        keys = yield from ask(KeyQuestion(ace, len(sequence.keys)))
        if not keys:
            return
        grade = grade_keys(ace.face, sequence.faces, keys)
        self._dialogue.score(grade)
        if grade.verdict is Verdict.CLOSE:
            keys = sequence.faces[-len(keys) :]
        tags = dict(zip(reversed(sequence.keys), ("Key", "2nd key"), strict=False))
        self._dialogue.news.scoop_tags = {ace: "Ace", **tags}
        self._dealer.scoop()
        depth = yield from ask(DepthQuestion(ace, self._table.cards))
        self._dialogue.score(
            grade_depth(ace.face, sequence.depth, len(self._dealer.shoe.tray), depth)
        )
        self._remember(sequence, keys)

    def note_for_user(self) -> None:
        if sequence := self._sequence():
            self._offered += 1
            self._remember(sequence, sequence.faces)

    def _remember(self, sequence: _Sequence, keys: tuple[str, ...]) -> None:
        # The grade has told the user the true depth.
        depth = round(sequence.depth / QUARTER_DECK) * QUARTER_DECK
        self.remembered.append(Remembered(NotedAce(sequence.ace.face, keys, depth), sequence.ace))

    def _sequence(self) -> _Sequence | None:
        """An ace of the round on the felt whose keys no later round will decide."""
        dealer = self._dealer
        if len(self.remembered) >= MOST_ACES or not dealer.on_felt or dealer.ran_out:
            return None
        tray = dealer.tray_after_scoop()
        found = [
            _Sequence(tuple(tray[max(place - 2, 0) : place]), card, len(tray) - 1 - place)
            for place, card in enumerate(tray[: len(dealer.round_cards)])
            if card.value == ACE and place > 0
        ]
        return max(found, key=lambda sequence: len(sequence.keys), default=None)
