"""Telling the user where a tracked ace and its key really went."""

from collections.abc import Sequence

from bjtrainer.game.cards import Card, face_name
from bjtrainer.game.events import DEALER, CardDealt, Event, HandShown
from bjtrainer.training.aces.cutting import TrackedAce
from bjtrainer.training.aces.prompts import Reveal


def _deals(events: Sequence[Event]) -> list[CardDealt]:
    """A finished round's deals, with the faces that a pitch game showed later."""
    deals: list[CardDealt] = []
    for event in events:
        if isinstance(event, CardDealt):
            deals.append(event)
        elif isinstance(event, HandShown):
            for card in event.cards:
                deals[deals.index(CardDealt(event.spot, None))] = CardDealt(event.spot, card)
    return deals


def _dealt_to(box: int, events: Sequence[Event]) -> list[Card | None]:
    return [deal.card for deal in _deals(events) if deal.spot.box == box]


def opening_card(box: int, events: Sequence[Event]) -> list[str]:
    first = _dealt_to(box, events)[:1]
    return [f"Box {box} opened with the {face_name(card.face)}." for card in first if card]


def landing(ace: Card, events: Sequence[Event]) -> str:
    """Where an ace fell in a round that dealt it."""
    for event in _deals(events):
        if event.card == ace:
            nth = _dealt_to(event.spot.box, events).index(ace)
            if event.spot == DEALER:
                return "came as a draw to the dealer" if nth else "came as the dealer’s upcard"
            if nth < 2:
                return f"came as box {event.spot.box}’s {'second' if nth else 'first'} card"
            return f"came as a draw to box {event.spot.box}"
    return "came as the hole card"


def still_to_come(ace: TrackedAce, dealt: int, boxes: int) -> str:
    """For a learner, who is told at once."""
    name, ahead = face_name(ace.card.face), ace.position + 1 - dealt
    if ahead < 1:
        return f"Your {name} was the burn card."
    if ahead <= boxes:
        return f"Your {name} will open box {ahead}."
    return f"Your {name} is {ahead} cards away, so it will open no box in this round."


def reveal_of(ace: TrackedAce, fate: str) -> Reveal:
    side = "in" if ace.position in ace.whereabouts.window else "outside"
    gap = ace.position - ace.key_position
    key = (
        f"Its key was card {ace.key_position + 1}, {abs(gap)} {'before' if gap > 0 else 'after'} it"
    )
    place = f"Card {ace.position + 1}, {side} your window"
    return Reveal(ace.whereabouts, ace.position, (place, f"It {fate}", key))
