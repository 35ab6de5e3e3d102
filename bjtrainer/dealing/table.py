"""Set a table for the kernels: its rules and seats, the charts played there, and the count kept."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

import numpy as np
from numpy.random import SFC64, SeedSequence
from numpy.typing import NDArray

from bjtrainer.dealing import layout
from bjtrainer.dealing.hands import TOTAL_AFTER
from bjtrainer.dealing.layout import (
    DOUBLE,
    EVERY_PLAY,
    FIXED_CHART,
    HALF_POINT,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Table,
)
from bjtrainer.dealing.levels import by_reading
from bjtrainer.errors import InputError, whole_number
from bjtrainer.game.cards import ACE, TEN, VALUES, new_pack
from bjtrainer.game.hands import Action, Total
from bjtrainer.game.round import MOST_BOXES
from bjtrainer.game.rules import Rules, dealer_hits, may_double, may_surrender, surrenders_early

# The wishes of each upcard and row.
ChartArray = NDArray[np.uint8]

_BITS = {
    Action.SURRENDER: SURRENDER,
    Action.SPLIT: SPLIT,
    Action.DOUBLE: DOUBLE,
    Action.HIT: HIT,
    Action.STAND: STAND,
}
_TOTALS = [Total(row & layout.POINTS, row >= layout.SOFT) for row in range(layout.TOTALS)]
# A hand stands by itself at 21, and a bust has no say.
_HAS_A_CHOICE = np.array([total.points < 21 for total in _TOTALS] + [True] * (TEN + 1))


def wishes_for(actions: Iterable[Action]) -> int:
    """A chart's cell. Whatever their order here, they are tried as in ``Rp``, ``Dh`` or ``Rs``."""
    return sum(_BITS[action] for action in actions)


def blank_chart() -> ChartArray:
    """It stands on everything."""
    return np.zeros(layout.TABLE["charts"].shape[1:], np.uint8)


def new_table(
    rules: Rules, boxes: int, cards_dealt: int, chart: ChartArray, *, dealer_on_top: bool = True
) -> Table:
    """A table with a new pack, where every box plays one chart and nobody insures.

    The tray is kept in the scoop's order until ``keeps_order`` is switched off.
    """
    pack = new_pack(rules.decks)
    table = _blank_table()
    table.box_count = whole_number("The number of boxes", boxes, 1, MOST_BOXES)
    table.cut_card_at = whole_number("The cards dealt", cards_dealt, 2, len(pack))
    table.pack = len(pack)
    table.cards[: len(pack)] = range(len(pack))
    table.value_of[: len(pack)] = [card.value for card in pack]
    table.values[:] = TEN  # So that a hand which reads past the last card comes to an end.
    table.charts[FIXED_CHART] = chart * _HAS_A_CHOICE
    table.keeps_order, table.dealer_on_top = True, dealer_on_top
    _set_rules(table, rules)
    return table


def seeded_copy(table: Table, seed: SeedSequence) -> Table:
    """A table of its own for one thread, with its own random numbers."""
    copy: Table = np.frombuffer(table.data, np.uint8).copy().view(layout.TABLE, np.recarray)[0]
    copy.generator[:] = SFC64(seed).state["state"]["state"]
    return copy


def seat_counter(table: Table, played: Collection[int], *, pitch: bool) -> None:
    """Give the counter these boxes, numbered from 1. In a pitch game he sees only their cards."""
    table.pitch = pitch
    table.boxes["counts"] = [number in played for number in range(1, MOST_BOXES + 1)]


def set_count(table: Table, tags: Sequence[float], start: float) -> None:
    """``tags`` is by card. They and the running count at the start are multiples of a half."""
    aces = table.value_of[: len(tags)] == ACE
    table.weight_of[: len(tags)] = 2 * np.array(tags) * HALF_POINT + aces * layout.ACE_SEEN - 1
    table.starting_count = (layout.RUNNING_ZERO + 2 * start) * HALF_POINT + len(tags)


def set_strategy(
    table: Table, plans: Sequence[tuple[ChartArray, bool]], divisors: Sequence[Fraction]
) -> None:
    """``plans`` has the counter's chart, and whether he insures, at each of ``LEVELS``.

    ``divisors`` has what he divides the running count by, for each number of cards unseen.
    """
    numbers: dict[tuple[bytes, bool], int] = {}
    by_level = np.empty(len(plans), np.uint8)
    for place, (chart, insures) in enumerate(plans):
        number = numbers.setdefault((chart.tobytes(), insures), FIXED_CHART + 1 + len(numbers))
        if number == layout.MOST_CHARTS:
            raise InputError(f"A strategy may change its chart at {number - 2} counts at most")
        by_level[place] = number
        table.charts[number] = chart * _HAS_A_CHOICE
        table.charts[number, ACE, layout.INSURANCE] = insures
    table.chart_at[:] = by_reading(by_level, divisors)


def _blank_table() -> Table:
    table: Table = np.zeros(1, layout.TABLE).view(np.recarray)[0]
    return table


def _set_rules(table: Table, rules: Rules) -> None:
    table.most_hands = rules.max_hands
    table.payouts[:] = _payouts(rules)
    table.has_hole_card = rules.hole_card == "peek"
    table.original_bets_only = rules.hole_card == "none-obo"
    table.dealer_hits[:] = [dealer_hits(rules, total) for total in _TOTALS]
    table.dealer_after[:] = np.where(table.dealer_hits, TOTAL_AFTER, range(layout.TOTALS))
    table.plays_of_total[:] = [_all_but(DOUBLE, may_double(rules, total)) for total in _TOTALS]
    for value in VALUES:
        early = surrenders_early(rules, value)
        table.surrenders_early[value] = early
        table.plays_against[value] = _all_but(SURRENDER, may_surrender(rules, value) and not early)
        table.plays_after_split[value] = _plays_after_split(rules, value)


def _payouts(rules: Rules) -> NDArray[np.float64]:
    """What a unit staked wins, by the hand's score and the dealer's."""
    points = np.arange(layout.POINTS + 1)
    payouts: NDArray[np.float64] = np.sign(points[:, None] - np.where(points > 21, 0.0, points))
    payouts[points > 21] = -1
    payouts[layout.NATURAL], payouts[layout.LATE_SURRENDER] = rules.blackjack_pays, -0.5
    payouts[:, layout.NATURAL] = np.where(points == layout.NATURAL, 0, -1)
    payouts[layout.EARLY_SURRENDER] = -0.5
    return payouts


def _plays_after_split(rules: Rules, value: int) -> int:
    plays = _all_but(DOUBLE, rules.double_after_split) & ~SURRENDER
    if value == ACE:
        plays &= _all_but(HIT | DOUBLE, rules.hit_split_aces) & _all_but(SPLIT, rules.resplit_aces)
    return plays


def _all_but(plays: int, allowed: bool) -> int:
    """Every play, less these unless they are allowed."""
    return EVERY_PLAY if allowed else EVERY_PLAY & ~plays
