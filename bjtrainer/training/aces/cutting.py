"""The shuffle, the cut, and the window that marks where each noted ace now lies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bjtrainer.game.cards import Card
from bjtrainer.sequencing.odds import AceOdds
from bjtrainer.training.aces.noting import Remembered
from bjtrainer.training.aces.prompts import CutQuestion, Whereabouts, WindowOdds, WindowQuestion
from bjtrainer.training.aces.stretches import (
    Chances,
    cut_odds,
    cut_reach,
    window_odds,
    window_width,
)
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue, Script, ask
from bjtrainer.training.grade import Grade
from bjtrainer.training.grading.aces import QUARTER_DECK, grade_cut, grade_window
from bjtrainer.training.settings import Table


class TrackedAce(NamedTuple):
    """``card`` and ``position`` are the truth, kept for the reveal alone."""

    whereabouts: Whereabouts
    card: Card
    position: int


class NewShoe(NamedTuple):
    discards: int
    cut: int
    aces: list[TrackedAce]


class Cutting:
    """One shuffle. Unless ``asked``, the best cut and the best windows are chosen."""

    def __init__(
        self, table: Table, dealer: Dealer, dialogue: Dialogue, odds: AceOdds, *, asked: bool
    ) -> None:
        self._table = table
        self._dealer = dealer
        self._dialogue = dialogue
        self._odds = odds
        self._asked = asked
        self._cut_grade: Grade | None = None

    def run(self, remembered: Sequence[Remembered]) -> Script[NewShoe]:
        steps, stack = self._dealer.shuffle()
        discards = len(self._dealer.shoe.tray)
        chances = {ace: self._odds.whereabouts(ace.noted, discards) for ace in remembered}
        question = CutQuestion(steps, len(stack), self._table.legal_cuts)
        # The ace to cut to is the one that can be brought nearest the top.
        in_turn = sorted(remembered, key=lambda ace: self._promise(chances[ace]))
        if in_turn:
            cut = yield from self._cut_to(in_turn[0], chances[in_turn[0]], question)
        else:
            cut = (yield from ask(question)) if self._asked else len(stack) // 2
        stack = stack[cut:] + stack[:cut]
        aces = []
        for ace in in_turn:
            marked = yield from self._mark(ace, np.roll(chances[ace], -cut), ace is in_turn[-1])
            aces.append(TrackedAce(marked, ace.card, stack.index(ace.card)))
        self._dealer.load(stack)
        return NewShoe(discards, cut, aces)

    def _promise(self, chances: Chances) -> tuple[int, float]:
        legal = self._table.legal_cuts
        reach = cut_reach(chances, legal)
        return reach, -cut_odds(chances, legal, reach).max()

    def _cut_to(self, ace: Remembered, chances: Chances, plain: CutQuestion) -> Script[int]:
        reach = cut_reach(chances, plain.legal)
        odds = dict(zip(plain.legal, cut_odds(chances, plain.legal, reach).tolist(), strict=True))
        if not self._asked:
            return max(odds, key=odds.__getitem__)
        place = plain.cards - ace.noted.depth
        zone = range(max(place - QUARTER_DECK, 0), min(place + QUARTER_DECK, plain.cards))
        cut = yield from ask(replace(plain, target=ace.noted, zone=zone, reach=reach))
        self._cut_grade = grade_cut(ace.noted.ace, odds, cut, reach)
        self._dialogue.score(self._cut_grade, shown=False)
        return cut

    def _mark(self, ace: Remembered, chances: Chances, last: bool) -> Script[Whereabouts]:
        cards = len(chances)
        width = window_width(cards)
        odds = window_odds(chances, width)
        best = range(int(odds.argmax()), int(odds.argmax()) + width)
        whereabouts = Whereabouts(ace.noted, tuple(chances.tolist()), best, best)
        if not self._asked:
            return whereabouts
        start = yield from ask(WindowQuestion(ace.noted, cards, width))
        whereabouts = replace(whereabouts, window=range(start, start + width))
        grade = grade_window(ace.noted.ace, odds.tolist(), start, blind=width / cards)
        self._dialogue.score(grade, shown=False)
        cut_grade, self._cut_grade = self._cut_grade, None
        yield from ask(WindowOdds(whereabouts, grade, cut_grade, last))
        return whereabouts
