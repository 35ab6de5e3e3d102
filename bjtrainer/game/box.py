"""A betting box and its hands, and what the rules let a hand do."""

from dataclasses import dataclass, field
from decimal import Decimal

from bjtrainer.game.cards import ACE, Card
from bjtrainer.game.events import Outcome, Spot
from bjtrainer.game.hands import Action, Total, is_ace_and_ten, is_pair, total
from bjtrainer.game.rules import Rules, may_double, may_surrender, surrenders_early

PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


@dataclass(eq=False)
class Hand:
    stake: Decimal
    cards: list[Card] = field(default_factory=list)
    surrendered: bool = False
    binned: bool = False
    outcome: Outcome | None = None
    net: Decimal = Decimal(0)

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(card.value for card in self.cards)

    @property
    def total(self) -> Total:
        return total(self.values)


class Box:
    def __init__(self, number: int, bet: Decimal) -> None:
        self.number = number
        self.bet = bet
        self.hands = [Hand(bet)]
        self.insurance = Decimal(0)
        self.insurance_net = Decimal(0)

    @property
    def has_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def has_natural(self) -> bool:
        return not self.has_split and is_ace_and_ten(self.hands[0].values)

    @property
    def at_risk(self) -> Decimal:
        """The stakes that are not settled yet."""
        insurance = Decimal(0) if self.insurance_net else self.insurance
        return sum((hand.stake for hand in self.hands if hand.outcome is None), insurance)

    @property
    def net(self) -> Decimal:
        return sum((hand.net for hand in self.hands), self.insurance_net)

    def spot_of(self, hand: Hand) -> Spot:
        return Spot(self.number, self.hands.index(hand))

    def refusals(self, hand: Hand, up: int, rules: Rules) -> dict[Action, str]:
        """The plays that this hand may not make, each with the reason."""
        one_card_only = self.has_split and hand.values[0] == ACE and not rules.hit_split_aces
        no_draw = "Aces get one card" if one_card_only else ""
        reasons = {
            Action.HIT: no_draw,
            Action.DOUBLE: no_draw or self._why_no_double(hand, rules),
            Action.SPLIT: self._why_no_split(hand, rules),
            Action.SURRENDER: self._why_no_surrender(hand, up, rules),
        }
        return {action: reason for action, reason in reasons.items() if reason}

    def _why_no_double(self, hand: Hand, rules: Rules) -> str:
        if len(hand.cards) > 2:
            return "Two cards only"
        if self.has_split and not rules.double_after_split:
            return "Not after a split"
        if not may_double(rules, hand.total):
            return f"Hard {rules.double_on.replace('-', '–')} only"
        return ""

    def _why_no_split(self, hand: Hand, rules: Rules) -> str:
        if rules.max_hands == 1:
            return "Not in this game"
        if not is_pair(hand.values):
            return "Not a pair"
        if len(self.hands) == rules.max_hands:
            return f"{rules.max_hands} hands at most"
        if self.has_split and hand.values[0] == ACE and not rules.resplit_aces:
            return "Aces split once"
        return ""

    def _why_no_surrender(self, hand: Hand, up: int, rules: Rules) -> str:
        if rules.surrender == "none":
            return "Not in this game"
        if not may_surrender(rules, up):
            return "Not against an ace"
        if self.has_split:
            return "Not after a split"
        if len(hand.cards) > 2:
            return "Two cards only"
        return "Already declined" if surrenders_early(rules, up) else ""
