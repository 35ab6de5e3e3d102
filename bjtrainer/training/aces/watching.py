"""Watching a shoe for the keys: recognising one, naming the box, and the reveal."""

from typing import NamedTuple

from numpy.random import Generator

from bjtrainer.game import events
from bjtrainer.game.cards import Card, face_name
from bjtrainer.game.events import DEALER
from bjtrainer.sequencing.keys import NotedAce
from bjtrainer.sequencing.odds import AceOdds
from bjtrainer.training.aces.cutting import NewShoe, TrackedAce
from bjtrainer.training.aces.prompts import (
    BoxOdds,
    BoxQuestion,
    KeyShownQuestion,
    Reveal,
    Whereabouts,
)
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue, Script, ask
from bjtrainer.training.grading.aces import GAIN_WORTH_A_BET, grade_box, grade_key_shown


class Sighting(NamedTuple):
    """A card with a key's face, in the round just played."""

    card: Card
    noted: NotedAce
    cards_since: int


class Watching:
    """One shoe's tracked aces. Which question is asked rests on face-up cards alone."""

    def __init__(self, shoe: NewShoe, odds: AceOdds, dealer: Dealer, dialogue: Dialogue) -> None:
        self._shoe = shoe
        self._odds = odds
        self._dealer = dealer
        self._dialogue = dialogue
        self._tracked = list(shoe.aces)
        self._blanks_owed = 0
        self.reveals: list[Reveal] = []
        self.called_box: int | None = None

    @property
    def live(self) -> tuple[NotedAce, ...]:
        return tuple(ace.whereabouts.noted for ace in self._tracked)

    @property
    def whereabouts(self) -> tuple[Whereabouts, ...]:
        return tuple(ace.whereabouts for ace in self._tracked)

    def sightings(self) -> list[Sighting]:
        """Latest first."""
        return [
            Sighting(card, noted, cards_since)
            for cards_since, card in enumerate(reversed(self._dealer.round_cards))
            for noted in self.live
            if card.face == noted.keys[-1]
        ]

    def key_is_promising(self, boxes: int) -> bool:
        if not self.sightings():
            return False
        gain = max(self._box_odds(self.live, boxes).values()) - self._box_odds((), 1)[1]
        return gain >= GAIN_WORTH_A_BET

    def question_is_due(self, rng: Generator) -> bool:
        """After a round that showed a key, and as often after one that did not."""
        if self.sightings():
            return True
        faces = {card.face for card in self._dealer.round_cards}
        # A second key alone would make the question unfair either way.
        clear = not any(faces.intersection(noted.keys) for noted in self.live)
        # A blank sometimes comes first, or the first question of a shoe would always be a yes.
        chance = 1.0 if self._blanks_owed > 0 else 0.3 if self._blanks_owed == 0 else 0.0
        return bool(self.live) and clear and rng.random() < chance

    def ask_key_shown(self, boxes: int) -> Script[None]:
        sightings = self.sightings()
        self._blanks_owed += 1 if sightings else -1
        answer = yield from ask(KeyShownQuestion())
        faces = list(dict.fromkeys(sighting.card.face for sighting in sightings))
        self._dialogue.score(grade_key_shown(faces, answer))
        if sightings:
            yield from self.ask_box(boxes)

    def ask_box(self, boxes: int) -> Script[None]:
        sightings = self.sightings()
        telling = max(
            sightings, key=lambda seen: max(self._box_odds((seen.noted,), boxes).values())
        )
        self._dialogue.news.card_tags |= {sighting.card: "Key" for sighting in sightings}
        question = BoxQuestion(boxes, telling.noted, telling.cards_since)
        self.called_box = yield from ask(question)
        odds = self._box_odds(self.live, boxes)
        self._dialogue.score(grade_box(question, odds, self._box_odds((), 1)[1], self.called_box))
        self._dialogue.news.box_odds = BoxOdds(odds, self.called_box)

    def after_round(self) -> None:
        """Tell the truth about each tracked ace that this round dealt, and about the box called."""
        notices = self._dialogue.news.notices
        if self.called_box:
            notices += self._opening_card(self.called_box)
        dealt = [ace for ace in self._tracked if ace.card in self._dealer.round_cards]
        for ace in dealt:
            self._dialogue.news.card_tags[ace.card] = "Your ace"
            self._reveal(ace, f"came as {self._landing(ace.card)}")
        if self.called_box is not None and not dealt:
            notices.append("Your ace did not come in this round.")
        self.called_box = None

    def after_shoe(self) -> None:
        for ace in list(self._tracked):
            self._reveal(ace, "was the burn card" if ace.position == 0 else "was never dealt")

    def _reveal(self, ace: TrackedAce, fate: str) -> None:
        self._tracked.remove(ace)
        side = "in" if ace.position in ace.whereabouts.window else "outside"
        place = f"Card {ace.position + 1}, {side} your window"
        self.reveals.append(Reveal(ace.whereabouts, ace.position, (place, f"It {fate}")))
        name = face_name(ace.card.face)
        self._dialogue.news.notices.append(f"Your {name} {fate}: {place.lower()}.")

    def _box_odds(self, live: tuple[NotedAce, ...], boxes: int) -> dict[int, float]:
        faces = [card.face if card else None for card in self._dealer.seen.dealt]
        odds = self._odds.first_card_odds(live, self._shoe.discards, self._shoe.cut, faces, boxes)
        return dict(enumerate(odds.tolist(), start=1))

    def _dealt_to(self, box: int) -> list[Card | None]:
        dealt = (e for e in self._dealer.round_events if isinstance(e, events.CardDealt))
        return [event.card for event in dealt if event.spot.box == box]

    def _opening_card(self, box: int) -> list[str]:
        first = self._dealt_to(box)[:1]
        return [f"Box {box} opened with the {face_name(card.face)}." for card in first if card]

    def _landing(self, ace: Card) -> str:
        for event in self._dealer.round_events:
            if isinstance(event, events.CardDealt) and event.card == ace:
                nth = self._dealt_to(event.spot.box).index(ace)
                if event.spot == DEALER:
                    return "a draw to the dealer" if nth else "the dealer’s upcard"
                if nth < 2:
                    return f"box {event.spot.box}’s {'second' if nth else 'first'} card"
                return f"a draw to box {event.spot.box}"
        return "the hole card"
