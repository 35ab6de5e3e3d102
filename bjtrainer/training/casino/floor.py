"""What the casino floor does between rounds: it sweeps, mispays and interrupts."""

from numpy.random import Generator

from bjtrainer.game.events import HandSettled
from bjtrainer.training.casino.chatter import interruption
from bjtrainer.training.casino.conditions import Conditions
from bjtrainer.training.casino.payouts import grade_payout, mispayments
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue, Script, ask
from bjtrainer.training.hands import HandsInPlay
from bjtrainer.training.prompts import PayoutQuestion

_ROUNDS_CHECKED = 0.2
_CHECKS_MISPAID = 0.5  # So that being asked says nothing of the answer.
_ROUNDS_INTERRUPTED = 0.15


class Floor:
    def __init__(self, dealer: Dealer, rng: Generator, dialogue: Dialogue) -> None:
        self._dealer = dealer
        self._rng = rng
        self._dialogue = dialogue

    def sweep(self, conditions: Conditions) -> None:
        if conditions.swept:
            self._dealer.scoop()

    def question(self, conditions: Conditions, hands: HandsInPlay) -> Script[None] | None:
        """The question that follows this round, if the floor has one."""
        chance = self._rng.random
        if conditions.payout_errors and chance() < _ROUNDS_CHECKED:
            errors = self._possible_errors(hands)
            if errors:
                return self._check_payout(*errors[self._rng.integers(len(errors))])
        if conditions.interruptions and chance() < _ROUNDS_INTERRUPTED:
            return self._interrupt(conditions)
        return None

    def _possible_errors(self, hands: HandsInPlay) -> list[tuple[HandSettled, HandSettled]]:
        """Each settlement of the user's that is yet to be shown, with each way to get it wrong."""
        return [
            (due, paid)
            for due in self._dialogue.news.events
            if isinstance(due, HandSettled) and due.spot.box in hands.user_boxes
            for box in [hands.in_play.boxes[due.spot.box]]
            for paid in mispayments(due, box.hands[due.spot.hand], box.bet)
        ]

    def _check_payout(self, due: HandSettled, mistake: HandSettled) -> Script[None]:
        paid = mistake if self._rng.random() < _CHECKS_MISPAID else due
        unshown = self._dialogue.news.events
        unshown[unshown.index(due)] = paid
        accepted = yield from ask(PayoutQuestion())
        if paid != due:
            self._dialogue.news.events.append(due)
        self._dialogue.news.grade = grade_payout(due, paid, accepted=accepted)

    def _interrupt(self, conditions: Conditions) -> Script[None]:
        self.sweep(conditions)
        yield from ask(interruption(self._rng))
