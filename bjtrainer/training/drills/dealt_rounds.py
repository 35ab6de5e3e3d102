"""Rounds for the user to watch: real shoes, with every box played by the basic chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from numpy.random import Generator

from bjtrainer.game.cards import ACE, Card, full_counts
from bjtrainer.game.events import Event
from bjtrainer.strategy.decide import decide
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue
from bjtrainer.training.plan import basic_strategy
from bjtrainer.training.settings import Settings


@dataclass(frozen=True)
class DealtRound:
    """``events`` leave it on the felt, and ``scoop`` clears it away.

    ``cards`` are in the order dealt. The rest is how the shoe stands after the scoop.
    """

    events: tuple[Event, ...]
    scoop: tuple[Event, ...]
    cards: tuple[Card, ...]
    tray: tuple[Card, ...]
    running: float
    aces_seen: int


def new_dealer(settings: Settings, rng: Generator) -> Dealer:
    """With a washed shoe, and one card burned."""
    return Dealer(settings.table, settings.counting.system, rng, Dialogue(datetime.now))


def boxes_that_fit(settings: Settings, wanted: int) -> int:
    """A hand-held game seats fewer players, or one round could use up its pack."""
    return min(wanted, 2 * settings.table.rules.decks + 1)


def dealt_shoe(settings: Settings, boxes: int, rng: Generator) -> Iterator[DealtRound]:
    """A shoe's rounds, the first with its loading. One that would empty the shoe is not dealt."""
    rules, dealer = settings.table.rules, new_dealer(settings, rng)
    strategy = basic_strategy(rules)
    bets = dict.fromkeys(range(1, boxes + 1), Decimal(settings.table.minimum_bet))
    loading = tuple(dealer.round_events)
    while not dealer.shoe.finished:
        in_play = dealer.deal(bets)
        while decision := in_play.decision:
            dealer.act(in_play, decide(strategy, decision, count=0))
        if dealer.ran_out:
            return
        events = (*loading, *dealer.round_events)
        dealer.scoop()
        yield DealtRound(
            events,
            scoop=tuple(dealer.round_events[-1:]),
            cards=tuple(dealer.round_cards),
            tray=tuple(dealer.shoe.tray),
            running=dealer.seen.running,
            aces_seen=full_counts(rules.decks)[ACE - 1] - dealer.seen.unseen[ACE - 1],
        )
        loading = ()
