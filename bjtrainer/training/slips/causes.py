"""Every single slip that a counter could have made over a stretch of cards."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from bjtrainer.game.cards import face_name
from bjtrainer.game.events import DEALER
from bjtrainer.strategy.counting import signed
from bjtrainer.training.slips.trail import HOLE_CARD, SeenHand, Stretch


class Cause(StrEnum):
    HOLE_CARD = "a missed hole card"
    SIGN = "a sign flipped at zero"
    TWICE = "a hand counted twice"
    TAG = "a card mis-tagged or missed"
    HAND = "a missed hand"


class Slip(NamedTuple):
    """``places`` are the cards concerned. ``errors`` has what it adds to the count, by stage.

    ``weight`` is how likely it is beside other slips of its cause.
    """

    cause: Cause
    places: tuple[int, ...]
    errors: tuple[tuple[int, float], ...]
    words: str
    weight: float = 1.0

    @property
    def error(self) -> float:
        return sum(error for _, error in self.errors)

    def error_after(self, stage: int) -> float:
        return sum(error for made_at, error in self.errors if made_at <= stage)


def possible_slips(stretch: Stretch) -> Iterator[Slip]:
    """Those that change the count. The weights of each cause add up to one."""
    for find in _FINDERS:
        slips = [slip for slip in find(stretch) if slip.error]
        whole = sum(slip.weight for slip in slips)
        yield from (slip._replace(weight=slip.weight / whole) for slip in slips)


def _missed_hole_cards(stretch: Stretch) -> Iterator[Slip]:
    for place, shown in enumerate(stretch.cards):
        if stretch.stages[shown.stage].name == HOLE_CARD:
            words = f"the hole card, the {face_name(shown.card.face)}, not counted"
            yield Slip(Cause.HOLE_CARD, (place,), ((shown.stage, -shown.tag),), words)


def _flipped_signs(stretch: Stretch) -> Iterator[Slip]:
    """The count leaves or crosses zero on the wrong side, or keeps that side to the end."""
    crossings = [
        (place, shown)
        for place, shown in enumerate(stretch.cards)
        if shown.running and (shown.running - shown.tag) * shown.running <= 0
    ]
    for place, shown in crossings:
        took = f"the {face_name(shown.card.face)} took the count to {signed(shown.running)}"
        words = f"{took}, not {signed(-shown.running)}"
        yield Slip(Cause.SIGN, (place,), ((shown.stage, -2 * shown.running),), words)
    if crossings:
        last, (place, _) = len(stretch.stages) - 1, crossings[-1]
        count = stretch.count_after(last)
        words = f"{signed(count)} given as {signed(-count)}"
        yield Slip(Cause.SIGN, (place,), ((last, -2 * count),), words, weight=0.5)


def _hands_counted_twice(stretch: Stretch) -> Iterator[Slip]:
    """Counted again as it is finished, or as it is paid."""
    for hand in stretch.hands:
        worth = sum(stretch.cards[place].tag for place in hand.places)
        words = f"{_hand_name(stretch, hand)} counted again"
        for stage in (stretch.cards[hand.places[-1]].stage, hand.paid_at):
            yield Slip(Cause.TWICE, hand.places, ((stage, worth),), words)


def _wrong_tags(stretch: Stretch) -> Iterator[Slip]:
    """A tag near the right one is likelier than one far from it."""
    for place, shown in enumerate(stretch.cards):
        for tag in sorted({0, *stretch.system.tags} - {shown.tag}):
            taken = f"counted as {signed(tag)}, not {signed(shown.tag)}" if tag else "not counted"
            words, error = f"the {face_name(shown.card.face)} {taken}", tag - shown.tag
            yield Slip(Cause.TAG, (place,), ((shown.stage, error),), words, 1 / abs(error))


def _missed_hands(stretch: Stretch) -> Iterator[Slip]:
    for hand in stretch.hands:
        cards = [stretch.cards[place] for place in hand.places]
        errors = tuple((shown.stage, -shown.tag) for shown in cards)
        yield Slip(Cause.HAND, hand.places, errors, f"{_hand_name(stretch, hand)} not counted")


def _hand_name(stretch: Stretch, hand: SeenHand) -> str:
    whose = "the dealer" if hand.box == DEALER.box else f"box {hand.box}"
    faces = " ".join(face_name(stretch.cards[place].card.face) for place in hand.places)
    return f"{whose}’s {faces}"


_FINDERS: tuple[Callable[[Stretch], Iterator[Slip]], ...] = (
    _missed_hole_cards,
    _flipped_signs,
    _hands_counted_twice,
    _wrong_tags,
    _missed_hands,
)
