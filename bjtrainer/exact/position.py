"""An upcard and a shoe, and what each way of playing against them returns."""

from typing import TypeVar

import numpy as np

from bjtrainer.exact.dealer_hands import NO_RANK, dealer_hands
from bjtrainer.exact.hands import EMPTY, HANDS, PIPS, Floats, Hand, Small
from bjtrainer.exact.plays import ALWAYS_STAND, plays_after_splitting
from bjtrainer.exact.splits import split_weights, value_split
from bjtrainer.exact.sweep import Deal, Sheet, new_sheet, reach_hands, value_hands
from bjtrainer.game.cards import TEN
from bjtrainer.game.rules import Rules, surrenders_early

Chance = TypeVar("Chance", float, Floats)


class Position:
    """``shoe`` lacks the upcard, but still holds the player's cards.

    Every return is before the peek, for a unit bet. ``blackjack`` is the chance of the dealer's.
    """

    def __init__(self, rules: Rules, up: int, shoe: Floats, *, peeked: bool = False) -> None:
        self.rules = rules
        self.up = up
        self.shoe = shoe
        self._peeked = peeked
        self._dealer = dealer_hands(up, rules.hit_soft_17)
        self._deal = Deal(self._dealer, shoe, rules.hole_card == "none" and not peeked)
        self._size = float(shoe.sum())
        self._pips = float(shoe @ PIPS)

    def new_sheet(self) -> Sheet:
        return new_sheet(self._dealer)

    def value_hands(self, root: int, plays: Small) -> Sheet:
        sheet = self.new_sheet()
        reached = reach_hands(HANDS, self.shoe, plays, Hand(root), sheet)
        value_hands(HANDS, self._deal, plays, sheet, reached)
        return sheet

    def split(self, value: int, plays: Small, most_hands: int, scratch: Sheet) -> float:
        """The return of splitting, and resplitting up to ``most_hands``."""
        weights = split_weights(most_hands)
        if self._may_run_out(value, len(weights) - 1):
            weights = split_weights(2)
        deal = Deal(self._dealer, self.shoe.copy(), self._deal.loses_raises)
        plays = plays_after_splitting(self.rules, value, plays)
        return value_split(HANDS, deal, plays, value - 1, weights, scratch)

    def surrender(self, blackjack: Chance) -> Chance:
        saved = surrenders_early(self.rules, self.up) and not self._peeked
        return 0.5 * (1 - blackjack * (not saved))

    def natural(self, blackjack: float) -> float:
        pushed = 0.0 if self._peeked else blackjack
        return (1 + self.rules.blackjack_pays) * (1 - blackjack) + pushed

    def blackjack(self, hands: int | np.ndarray, cards: int) -> Floats:
        """The chance of a dealer's blackjack beside each of these hands of so many cards."""
        rank, left = self._dealer.blackjack_rank, self._size - cards
        if rank == NO_RANK or not left:
            return np.full(np.shape(hands), self._dealer.fresh_blackjack)
        chances: Floats = (self.shoe[rank] - HANDS.counts[hands, rank]) / left
        return chances

    def dealer_odds(self) -> Floats:
        """The chances of 17 to 21, a bust and a blackjack, if no other card leaves the shoe."""
        standing = self.value_hands(EMPTY, ALWAYS_STAND).block.odds[:, 0]
        blackjack = self.blackjack(EMPTY, cards=0)
        # Rounding must not leave a chance a hair under zero.
        return np.maximum([*standing, 1 - blackjack - standing.sum(), blackjack], 0)

    def _may_run_out(self, value: int, more_pair_cards: int) -> bool:
        """Whether a split hand of 21 might leave too little for the dealer.

        The weights of a resplit are of both signs, and hold only while the cards last.
        """
        elsewhere = min(1 + more_pair_cards, self.shoe.item(value - 1) - 1) * value
        return self._pips - elsewhere - 21 < max(17 - self.up, TEN)
