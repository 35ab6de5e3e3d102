"""A running count and the tray: the bet."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby

from bjtrainer.bankroll.ramp import SIT_OUT, Wager
from bjtrainer.game.cards import DECK
from bjtrainer.game.money import to_cents
from bjtrainer.strategy.counting import signed
from bjtrainer.training.drills.asks import Number
from bjtrainer.training.drills.betting.good_shoes import leaning_shoe, reading_after
from bjtrainer.training.drills.drill import Level, Setup
from bjtrainer.training.drills.question import AnyQuestion, Question
from bjtrainer.training.drills.scenes import Sign
from bjtrainer.training.drills.tray import tray_from_a_seat
from bjtrainer.training.grade import Grade
from bjtrainer.training.grading.bets import AffordableRamp, grade_bet
from bjtrainer.training.plan import ramp_for
from bjtrainer.training.purse import Purse
from bjtrainer.training.reading import CountReading, decks_text

_LEANS = (-0.005, 0.07)
_STEPS_IN_A_HINT = 9


def questions(setup: Setup) -> Iterator[AnyQuestion]:
    settings, table, rng = setup.settings, setup.settings.table, setup.rng
    ramp = _ramp(setup)
    while True:
        dealt = rng.randint(table.cards_dealt // 4, table.cards_dealt)
        count = reading_after(leaning_shoe(setup, rng.uniform(*_LEANS))[:dealt], settings)
        wager = ramp.wager_at(count.bet_count)
        yield Question(
            prompt="What do you bet on each box?" if wager.hands > 1 else "What do you bet?",
            scene=tray_from_a_seat(setup, dealt, _signs(setup, count)),
            ask=Number("Bet, in dollars"),
            right=Fraction(wager.bet),
            grade=partial(_grade, ramp, count),
            hint=_steps_text(ramp),
        )


def _ramp(setup: Setup) -> AffordableRamp:
    settings = setup.settings.in_play
    boxes = tuple(sorted(settings.seating.user_boxes))
    money = max(setup.bankroll, Decimal(settings.least_stake))
    purse = Purse(settings.table, money, boxes, 1 if settings.betting.own_ramp else len(boxes))
    return AffordableRamp(ramp_for(settings, money), purse)


def _signs(setup: Setup, count: CountReading) -> tuple[Sign, ...]:
    signs = [Sign("Running count", signed(count.running))]
    if count.unseen_aces is not None:
        signs.append(Sign("Aces to come", str(count.unseen_aces)))
    if setup.level is not Level.CASINO and count.counting.system.balanced:
        signs.append(Sign("Left", decks_text(count.decks * DECK)))
    return tuple(signs)


def _steps_text(ramp: AffordableRamp) -> str:
    runs = groupby(sorted(ramp.ramp.steps), ramp.wager_at)
    (_, least), *rising = [(next(counts), wager) for wager, counts in runs]
    steps = [f"{signed(count)}: {wager}" for count, wager in rising[:_STEPS_IN_A_HINT]]
    return "  ·  ".join([f"Your ramp starts at {least}", *steps])


def _grade(ramp: AffordableRamp, count: CountReading, reply: Fraction) -> Grade:
    hands = ramp.wager_at(count.bet_count).hands or ramp.purse.usual_hands
    grade = grade_bet(ramp, count, Wager(to_cents(float(reply)), hands) if reply else SIT_OUT)
    # The table keeps the count from a right bettor. A drill need not.
    return replace(grade, reason=grade.why[0])
