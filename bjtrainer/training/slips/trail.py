"""The cards that have shown since the user last knew the count, as a counter met them."""

from dataclasses import dataclass
from typing import NamedTuple

from bjtrainer.game import events
from bjtrainer.game.cards import Card
from bjtrainer.game.events import DEALER, Event, Spot
from bjtrainer.game.hands import Action
from bjtrainer.strategy.counting import CountingSystem

DEAL = "The deal"
HOLE_CARD = "Hole card"
DEALER_DRAWS = "Dealer"
PAY_OFF = "Pay-off"


class Stage(NamedTuple):
    """A part of a round, such as the deal or one box's play."""

    round_number: int
    name: str


class Shown(NamedTuple):
    """``running`` is the count after this card, and ``stage`` a place in the stretch's stages."""

    card: Card
    tag: float
    running: float
    stage: int


class SeenHand(NamedTuple):
    """``places`` are those of its cards in the stretch."""

    box: int
    places: tuple[int, ...]
    paid_at: int


@dataclass(frozen=True)
class Stretch:
    system: CountingSystem
    start: float
    stages: tuple[Stage, ...]
    cards: tuple[Shown, ...]
    hands: tuple[SeenHand, ...]

    def count_after(self, stage: int) -> float:
        counts = (shown.running for shown in reversed(self.cards) if shown.stage <= stage)
        return next(counts, self.start)

    def round_of(self, place: int) -> int:
        return self.stages[self.cards[place].stage].round_number


class Trail:
    """Built from events alone. It is begun and read between rounds."""

    def __init__(self, system: CountingSystem) -> None:
        self._system = system
        self.begin_at(0)

    def begin_at(self, count: float) -> None:
        self._start = self._count = count
        self._stages: list[Stage] = []
        self._cards: list[Shown] = []
        self._hands: list[SeenHand] = []
        self._boxes: dict[int, list[list[int]]] = {}

    def add_round(self, number: int, happened: list[Event]) -> None:
        self._boxes = {}
        dealt = [event for event in happened if isinstance(event, events.CardDealt)]
        boxes = sum(isinstance(event, events.BetPlaced) for event in happened)
        # Two cards to each box and the upcard. Equal events are told apart by identity.
        opening = {id(event) for event in dealt[: 2 * boxes + 1]}
        for event in happened:
            match event:
                case events.CardDealt(spot, Card() as card):
                    name = DEAL if id(event) in opening else _turn_of(spot)
                    self._show(card, spot, Stage(number, name))
                case events.HandShown(spot, cards):
                    for card in cards:
                        self._show(card, spot, Stage(number, _turn_of(spot)))
                case events.HoleCardShown(card):
                    self._show(card, DEALER, Stage(number, HOLE_CARD))
                case events.Acted(spot, Action.SPLIT):
                    hands = self._boxes[spot.box]
                    hands.insert(spot.hand + 1, [hands[spot.hand].pop()])
        self._pay_off(number)

    @property
    def stretch(self) -> Stretch:
        seen = tuple(self._stages), tuple(self._cards), tuple(self._hands)
        return Stretch(self._system, self._start, *seen)

    def _show(self, card: Card, spot: Spot, stage: Stage) -> None:
        if self._stages[-1:] != [stage]:
            self._stages.append(stage)
        tag = self._system.tag(card)
        self._count += tag
        self._boxes.setdefault(spot.box, [[]])[spot.hand].append(len(self._cards))
        self._cards.append(Shown(card, tag, self._count, len(self._stages) - 1))

    def _pay_off(self, number: int) -> None:
        self._hands += [
            SeenHand(box, tuple(places), paid_at=len(self._stages))
            for box, hands in self._boxes.items()
            for places in hands
        ]
        self._stages.append(Stage(number, PAY_OFF))


def _turn_of(spot: Spot) -> str:
    return DEALER_DRAWS if spot == DEALER else f"Box {spot.box}"
