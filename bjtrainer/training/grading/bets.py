"""Grading a bet against the ramp."""

from dataclasses import dataclass
from decimal import Decimal

from bjtrainer.bankroll.ramp import SIT_OUT, Ramp, Wager
from bjtrainer.game.money import to_cents
from bjtrainer.strategy.counting import signed
from bjtrainer.strategy.scale import percent
from bjtrainer.training.grade import Grade, Quiz, verdict_of
from bjtrainer.training.purse import Purse
from bjtrainer.training.reading import CountReading


@dataclass(frozen=True)
class AffordableRamp:
    """The ramp, held to what the purse allows."""

    ramp: Ramp
    purse: Purse

    def wager_at(self, count: int) -> Wager:
        return self.purse.fit(self.ramp.at(count).wager)

    @property
    def least(self) -> Wager:
        hands = self.purse.usual_hands
        return self.purse.fit(Wager(Decimal(self.purse.table.least_bet(hands)), hands))

    @property
    def steps(self) -> tuple[Wager, ...]:
        """From sitting out to the top bet."""
        wagers = {SIT_OUT, self.least, *map(self.wager_at, self.ramp.steps)}
        return tuple(sorted(wagers, key=lambda wager: (wager.total, wager.hands)))

    def right_wagers(self, count: int) -> set[Wager]:
        no_edge = self.ramp.at(count).prospect.edge <= 0
        return {self.wager_at(count), *((SIT_OUT, self.least) if no_edge else ())}

    def cost(self, count: int, wager: Wager) -> Decimal:
        prospect = self.ramp.at(count).prospect
        right = self.wager_at(count)
        # The price of risk grows as the square of a bet, but no bet costs more than is staked.
        most = max(wager.total, right.total)
        return min(to_cents(self.ramp.shortfall(prospect, wager, instead_of=right)), most)


def grade_bet(ramp: AffordableRamp, count: CountReading, wager: Wager) -> Grade:
    correct = ramp.wager_at(count.bet_count)
    right = wager in ramp.right_wagers(count.bet_count)
    totals = [step.total for step in ramp.steps]
    step = ramp.steps.index(correct)
    within_a_step = totals[max(step - 1, 0)] <= wager.total <= totals[: step + 2][-1]
    within_tolerance = not right and any(
        wager in ramp.right_wagers(near.bet_count) for near in count.close_readings
    )
    prospect = ramp.ramp.at(count.bet_count).prospect
    reason = f"The count was {count.bet_working}, where your edge is {percent(prospect.edge)}."
    advice = f"The ramp bets {correct}" if correct.bet else "The ramp sits out"
    return Grade(
        quiz=Quiz.BET,
        step="bet",
        subject=f"count {signed(count.bet_count)}",
        given=str(wager.total),
        correct=str(wager.total if right else correct.total),
        verdict=verdict_of(right=right, close=within_a_step or within_tolerance),
        headline="Right bet" if right else advice,
        detail=f"You bet {wager}" if wager.bet else "You sat out",
        # A right bet is not told the count, which the user is meant to be keeping.
        reason="It follows your ramp. B shows the bet for every count." if right else reason,
        cost=Decimal(0) if right else ramp.cost(count.bet_count, wager),
        cost_note="" if right else "allowing for risk",
        why=(
            reason,
            f"Kelly bets the edge ÷ the variance ({prospect.variance:.2f}) of your bankroll, times "
            "your fraction, and less on each of several boxes. The ramp rounds that to chips and "
            "holds it to the limits and your spread, unless you have set a ramp of your own. With "
            "no edge, the minimum or sitting out is right.",
            "The cost is the expected win that the bet gave up, plus the price of any extra risk.",
        ),
    )
