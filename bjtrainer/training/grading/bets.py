"""Grading a bet against the ramp."""

from dataclasses import dataclass
from decimal import Decimal

from bjtrainer.bankroll.ramp import Ramp
from bjtrainer.game.money import dollars, to_cents
from bjtrainer.strategy.counting import signed
from bjtrainer.training.grade import Grade, Quiz, verdict_of
from bjtrainer.training.reading import CountReading

SIT_OUT = Decimal(0)


@dataclass(frozen=True)
class AffordableRamp:
    """The ramp, held to the most that the bankroll can put on each box."""

    ramp: Ramp
    most: Decimal

    def bet_at(self, count: int) -> Decimal:
        return min(self.ramp.at(count).bet, self.most)

    @property
    def steps(self) -> tuple[Decimal, ...]:
        return (SIT_OUT, *sorted({min(bet, self.most) for bet in self.ramp.bets}))

    def right_bets(self, count: int) -> set[Decimal]:
        no_edge = self.ramp.at(count).prospect.edge <= 0
        return {self.bet_at(count), SIT_OUT} if no_edge else {self.bet_at(count)}

    def cost(self, count: int, bet: Decimal) -> Decimal:
        return to_cents(self.ramp.shortfall(count, bet, instead_of=self.bet_at(count)))


def grade_bet(ramp: AffordableRamp, count: CountReading, bet: Decimal) -> Grade:
    true_count = count.true_count
    correct = ramp.bet_at(true_count)
    right = bet in ramp.right_bets(true_count)
    steps = ramp.steps
    step = steps.index(correct)
    within_a_step = steps[step - 1] <= bet <= steps[min(step + 1, len(steps) - 1)]
    within_tolerance = any(bet in ramp.right_bets(near) for near in count.close_counts())
    prospect = ramp.ramp.at(true_count).prospect
    edge = f"{prospect.edge:+.2%}".replace("-", "−")
    reason = f"The count was {count.working}, where your edge is {edge}."
    given = f"bet {dollars(bet)}" if bet else "sat out"
    on_each = f" on each of {ramp.ramp.boxes} boxes" if bet and ramp.ramp.boxes > 1 else ""
    return Grade(
        quiz=Quiz.BET,
        step="bet",
        subject=f"true count {signed(true_count)}",
        given=str(bet),
        correct=str(bet if right else correct),
        verdict=verdict_of(right=right, close=within_a_step or within_tolerance),
        headline="Right bet" if right else f"The ramp bets {dollars(correct)}",
        detail=f"You {given}{on_each}",
        # A right bet is not told the count, which the user is meant to be keeping.
        reason="" if right else reason,
        cost=Decimal(0) if right else ramp.cost(true_count, bet),
        cost_note="" if right else "allowing for risk",
        why=(
            reason,
            f"Kelly bets the edge ÷ the variance ({prospect.variance:.2f}) of your bankroll, times "
            "your fraction, and less on each of several boxes. The ramp rounds that to chips and "
            "holds it to the limits and your spread. With no edge, the minimum or sitting out is "
            "right.",
            "The cost is the expected win that the bet gave up, plus the price of any extra risk.",
        ),
    )
