"""A setup turned into the kernels' arrays, and played in slices that each have their own seed."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import NDArray

from bjtrainer.dealing.layout import HALF_POINT, Table
from bjtrainer.dealing.levels import LEVELS, by_reading
from bjtrainer.dealing.table import new_table, seat_counter, seeded_copy, set_count, set_strategy
from bjtrainer.errors import whole_number
from bjtrainer.game.cards import SUITS, new_pack
from bjtrainer.simulation.charts import chart_array, plans_by_level
from bjtrainer.simulation.kernel import Bettor, Log, Slice, play_shoes
from bjtrainer.simulation.procedure import effort_of, new_bench, routine_for
from bjtrainer.simulation.setup import HIGHEST_COUNT, SimulationSetup
from bjtrainer.simulation.tally import BATCHES, ROUNDS, SUMS, Tally
from bjtrainer.strategy.counting import Rounding, rounding_of

LARGEST_SEED = 2**128 - 1

# About 20 ms of work, in cards dealt. Starting a shoe costs as much as dealing some more.
_CARDS_A_SLICE = 2_800_000
_CARDS_A_START = 50

_NO_LOG = Log(np.empty(0, np.int16), np.empty((0, 0)))


class Game:
    """It is never changed, so any number of threads may play its slices."""

    def __init__(self, setup: SimulationSetup) -> None:
        self._cards, self._boxes = setup.cards, len(setup.played)
        decks = [setup.habit.estimate_decks(unseen) for unseen in range(setup.cards + 1)]
        divisors = decks if setup.system.balanced else [Fraction(1)] * len(decks)
        self._table = _table(setup, divisors)
        self._bettor = _bettor(setup, decks, divisors)
        self._routine = routine_for(setup.shuffle, setup.cards)
        effort = setup.cards + _CARDS_A_START + effort_of(setup.shuffle, setup.cards)
        self._shoes_a_slice = BATCHES * max(_CARDS_A_SLICE // (effort * BATCHES), 1)

    def play_slice(self, seed: int, number: int, most_rounds: int, log: Log = _NO_LOG) -> Tally:
        """Slices are whole shoes: one cut short would favour the counts at the top of a shoe."""
        seed = whole_number("The seed", seed, 0, LARGEST_SEED)
        mixing, handling = SeedSequence(seed, spawn_key=(number,)).spawn(2)
        table, rng = seeded_copy(self._table, mixing), np.random.default_rng(handling)
        sums = np.zeros((2 * HIGHEST_COUNT + 1, BATCHES, SUMS))
        work = Slice(self._shoes_a_slice, most_rounds, sums.ravel(), log)
        shoes = play_shoes(table, self._bettor, self._routine, new_bench(self._cards), work, rng)
        lowest, highest = np.flatnonzero(sums[..., ROUNDS].any(axis=1))[[0, -1]].tolist()
        return Tally(self._boxes, shoes, lowest - HIGHEST_COUNT, sums[lowest : highest + 1].copy())


@lru_cache(maxsize=8)
def game_of(setup: SimulationSetup) -> Game:
    return Game(setup)


def _table(setup: SimulationSetup, divisors: list[Fraction]) -> Table:
    rules, system = setup.rules, setup.system
    table = new_table(rules, setup.seats, setup.cards_dealt, chart_array(setup.strategy.chart))
    table.keeps_order = setup.shuffle is not None
    seat_counter(table, setup.played, pitch=setup.pitch)
    set_count(
        table, [system.tag(card) for card in new_pack(rules.decks)], system.start(rules.decks)
    )
    set_strategy(table, plans_by_level(setup.strategy), divisors)
    return table


def _bettor(setup: SimulationSetup, decks: list[Fraction], divisors: list[Fraction]) -> Bettor:
    weight = Fraction(setup.system.ace_weight if setup.ace_side_count else 0)
    # As if no ace had been seen yet. The kernel takes off those that have.
    bonuses = [weight * len(SUITS) * (setup.rules.decks - left) for left in decks]
    rows = _rows_by_level(rounding_of(setup.system, setup.habit))
    lowest_row = 0 if setup.leave_below is None else int(setup.leave_below) + HIGHEST_COUNT
    return Bettor(by_reading(rows, divisors, bonuses), int(2 * weight * HALF_POINT), lowest_row)


def _rows_by_level(rounding: Rounding) -> NDArray[np.uint8]:
    counts = np.clip([rounding.of(level / 4) for level in LEVELS], -HIGHEST_COUNT, HIGHEST_COUNT)
    return np.array(counts + HIGHEST_COUNT, np.uint8)
