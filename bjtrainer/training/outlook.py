"""In words, what a game and its ramp earn, and why they lose if they do."""

from decimal import Decimal
from typing import NamedTuple

from bjtrainer.bankroll.ramp import Ramp
from bjtrainer.game.money import dollars
from bjtrainer.training.settings import Settings


class Appraisal(NamedTuple):
    """``house_edge`` is for a round off the top, with the best play."""

    settings: Settings
    bankroll: Decimal
    ramp: Ramp
    house_edge: float


def loses(ramp: Ramp) -> bool:
    return ramp.win_per_round <= 0


def earnings(ramp: Ramp) -> str:
    """Such as "wins $12.40 per 100 rounds"."""
    verb = "loses" if loses(ramp) else "wins"
    return f"{verb} {dollars(abs(100 * ramp.win_per_round))} per 100 rounds"


def outlook(ramp: Ramp, settings: Settings) -> str:
    gain = ramp.win_per_round + ramp.waiting_cost
    account = (
        f"Played perfectly in this game, your ramp {earnings(ramp)}. "
        f"{ramp.waiting_share:.0%} of rounds are bet with no edge, "
        f"which costs {dollars(100 * ramp.waiting_cost)}; the rest win {dollars(100 * gain)}."
    )
    if settings.aces_at:
        account += " That leaves out what aces add."
    return f"{account} {_remedy(ramp, settings)}" if loses(ramp) else account


def _remedy(ramp: Ramp, settings: Settings) -> str:
    table = settings.table
    if table.rules.blackjack_pays < 1.5:
        return "The short payout on blackjack is the cause: find a table that pays 3 to 2."
    if table.cards_dealt < 0.6 * table.cards:
        return "Too few cards are dealt for the count to rise often: find a deeper game."
    if settings.betting.own_ramp:
        return "Bet more at the high counts, or sit those rounds out."
    if len(settings.seating.user_boxes) > 1:
        return "Each of your boxes pays that minimum: play fewer, or sit those rounds out."
    usual_top_bet = max(step.bet for step in ramp.steps.values() if step.share >= 0.005)
    if usual_top_bet < settings.top_of_spread:
        return "The bankroll is too small for this minimum: bring more, or sit those rounds out."
    return "The spread is too narrow: raise the top bet, or sit those rounds out."
