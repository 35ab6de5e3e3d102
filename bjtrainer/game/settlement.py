"""Who wins a hand, and how much."""

from decimal import Decimal

from bjtrainer.game.box import Box, Hand
from bjtrainer.game.cards import ACE, TEN
from bjtrainer.game.events import Outcome
from bjtrainer.game.rules import Rules

_PAYOUTS = {
    Outcome.WIN: Decimal(1),
    Outcome.PUSH: Decimal(0),
    Outcome.LOSE: Decimal(-1),
    Outcome.BUST: Decimal(-1),
    Outcome.SURRENDER: Decimal("-0.5"),
}


def payout(rules: Rules, outcome: Outcome) -> Decimal:
    """What a unit staked wins."""
    return Decimal(str(rules.blackjack_pays)) if outcome is Outcome.BLACKJACK else _PAYOUTS[outcome]


def awaits_second_card(rules: Rules, box: Box, hand: Hand, up: int) -> bool:
    """Whether a natural, surrender or bust still depends on a dealer who has no hole card.

    A late surrender loses the whole bet to a blackjack. Where only original bets are lost, a
    blackjack returns the double or split that has bust.
    """
    if rules.hole_card == "peek" or up not in (ACE, TEN):
        return False
    refundable = rules.hole_card == "none-obo" and (box.has_split or hand.stake > box.bet)
    return box.has_natural or hand.surrendered or refundable


def against_blackjack(rules: Rules, box: Box, hand: Hand) -> tuple[Outcome, Decimal]:
    """The outcome when the dealer has a blackjack, and the stake that it applies to."""
    if box.has_natural:
        return Outcome.PUSH, hand.stake
    if rules.hole_card == "none-obo":
        return Outcome.LOSE if hand is box.hands[0] else Outcome.PUSH, box.bet
    return Outcome.LOSE, hand.stake


def against_total(box: Box, hand: Hand, dealer_points: int) -> Outcome:
    points = hand.total.points
    if box.has_natural:
        return Outcome.BLACKJACK
    if hand.surrendered:
        return Outcome.SURRENDER
    if points > 21:
        return Outcome.BUST
    if points == dealer_points:
        return Outcome.PUSH
    return Outcome.WIN if dealer_points > 21 or points > dealer_points else Outcome.LOSE
