"""The user's bets: the ramp in force, what is offered, and where the chips go."""

from dataclasses import dataclass
from decimal import Decimal

from numpy.random import Generator

from bjtrainer.bankroll.ramp import Wager
from bjtrainer.training.aces.prompts import AceBet
from bjtrainer.training.dialogue import Dialogue
from bjtrainer.training.grade import Quiz
from bjtrainer.training.grading.bets import AffordableRamp, grade_bet
from bjtrainer.training.ledger import Ledger, Stake
from bjtrainer.training.plan import ramp_for
from bjtrainer.training.prompts import BetPrompt, Command
from bjtrainer.training.purse import Purse
from bjtrainer.training.reading import CountReading
from bjtrainer.training.settings import Settings


@dataclass(frozen=True)
class Bets:
    by_box: dict[int, Decimal]
    user_boxes: frozenset[int]


class Wagering:
    def __init__(
        self, settings: Settings, ledger: Ledger, rng: Generator, dialogue: Dialogue
    ) -> None:
        self._settings = settings
        self._ledger = ledger
        self._rng = rng
        self._dialogue = dialogue
        self._last: Wager | None = None
        self.resize()

    def resize(self) -> None:
        self._sized_to = self._ledger.bankroll
        self.ramp = ramp_for(self._settings, self._sized_to)

    def adopt(self, settings: Settings) -> None:
        if (settings.seating, settings.betting) != (self._settings.seating, self._settings.betting):
            self._last = None
        self._settings = settings
        self.ramp = ramp_for(settings, self._sized_to)

    def purse(self, ace_bet: AceBet | None = None) -> Purse:
        """What is left for the user's other boxes, once the bet on an ace is out."""
        settings, spare = self._settings, self._ledger.bankroll
        boxes = settings.seating.user_boxes
        if ace_bet:
            spare, boxes = spare - ace_bet.stake.bet, boxes - {ace_bet.box}
        usual_hands = 1 if settings.betting.own_ramp else len(boxes)
        return Purse(settings.table, spare, tuple(sorted(boxes)), usual_hands)

    def affordable(self, ace_bet: AceBet | None = None) -> AffordableRamp:
        return AffordableRamp(self.ramp, self.purse(ace_bet))

    def prompt(
        self, count: CountReading, ace_bet: AceBet | None, commands: frozenset[Command]
    ) -> BetPrompt:
        ramp = self.affordable(ace_bet)
        automatic = Quiz.BET not in self._settings.quizzes or not ramp.purse.most_hands
        if automatic:
            offered = ramp.wager_at(count.bet_count)
        else:
            offered = ramp.purse.fit(self._last or ramp.wager_at(min(self.ramp.steps)))
        return BetPrompt(
            commands=commands,
            offered=offered,
            steps=ramp.steps,
            automatic=automatic,
            purse=ramp.purse,
            already_out={ace_bet.box: ace_bet.stake.bet} if ace_bet else {},
        )

    def place(
        self, wager: Wager, count: CountReading, ace_bet: AceBet | None, *, graded: bool
    ) -> Bets:
        ramp = self.affordable(ace_bet)
        if graded and ramp.purse.most_hands:
            self._dialogue.score(grade_bet(ramp, count, wager))
            self._last = wager
        right = wager in ramp.right_wagers(count.bet_count)
        perfect = wager if right else ramp.wager_at(count.bet_count)
        prospect = self.ramp.at(count.bet_count).prospect
        stakes, perfect_stakes = ([Stake(bet, prospect.edge)] * n for bet, n in (wager, perfect))
        users = {box: bet for box, bet in ramp.purse.lay_out(wager).items() if bet}
        if ace_bet:
            users[ace_bet.box] = ace_bet.stake.bet
            stakes.append(ace_bet.stake)
            perfect_stakes.append(ace_bet.perfect)
        self._ledger.place_bets(prospect, stakes, perfect_stakes)
        return Bets(self._computer_bets(frozenset(users)) | users, frozenset(users))

    def _computer_bets(self, taken: frozenset[int]) -> dict[int, Decimal]:
        table, seating = self._settings.table, self._settings.seating
        # A box left empty would move every card of the deal, and with it the ace.
        kept_empty = taken if Quiz.ACE in self._settings.quizzes else seating.user_boxes
        boxes = [box for box in range(1, seating.boxes + 1) if box not in kept_empty]
        if not boxes and not taken:
            boxes = [1]  # Someone must play, or no card would be dealt to count.
        return {
            box: Decimal(min(table.minimum_bet * int(self._rng.integers(1, 4)), table.maximum_bet))
            for box in boxes
        }
