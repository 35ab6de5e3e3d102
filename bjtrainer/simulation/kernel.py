"""Play shoe after shoe, and sum the results by the count before each round."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.dealing.count import aces_seen, halves_in, level_index
from bjtrainer.dealing.layout import UNSEEN, Table
from bjtrainer.dealing.round import play_round
from bjtrainer.dealing.shoe import is_finished, load_shoe, mix
from bjtrainer.jit import helper, kernel
from bjtrainer.simulation.procedure import Bench, Routine, shuffle_by_hand
from bjtrainer.simulation.setup import HIGHEST_COUNT
from bjtrainer.simulation.tally import BATCHES, RESULTS, ROUND_SQUARES, ROUNDS, SQUARES, Floats


class Bettor(NamedTuple):
    """How the counter works out his betting count.

    By cards unseen, a side count adds ``ace_bonus`` and takes off ``ace_worth`` for each ace seen.
    Both are on the scale of the table's ``point_worth``.
    """

    ace_bonus: NDArray[np.int64]
    ace_worth: NDArray[np.int64]
    count_at: NDArray[np.int16]  # By level.
    leave_below: int


class Log(NamedTuple):
    """Each round's betting count, and its result by played box. With no rows, none is kept."""

    counts: NDArray[np.int16]
    results: Floats


class Slice(NamedTuple):
    """Play stops after ``shoes`` or ``rounds``, whichever comes first."""

    shoes: int
    rounds: int
    sums: Floats
    log: Log


@helper
def _betting_count(table: Table, bettor: Bettor) -> int:
    seen = table.count_before[table.dealt]
    aces = bettor.ace_bonus[seen & UNSEEN] - aces_seen(seen) * bettor.ace_worth[seen & UNSEEN]
    count: int = bettor.count_at[level_index(halves_in(table, seen) + aces)]
    return count


@helper
def _add_round(table: Table, sums: Floats, row: int, batch: int) -> None:
    total = squares = 0.0
    for number in range(table.box_count):
        result = table.boxes[number].net * table.boxes[number].counts
        total += result
        squares += result * result
    sums[row, batch, ROUNDS] += 1
    sums[row, batch, RESULTS] += total
    sums[row, batch, SQUARES] += squares
    sums[row, batch, ROUND_SQUARES] += total * total


@helper
def _log_round(table: Table, log: Log, row: int, count: int) -> None:
    log.counts[row] = count
    column = 0
    for number in range(table.box_count):
        if table.boxes[number].counts:
            log.results[row, column] = table.boxes[number].net
            column += 1


@kernel
def play_shoes(
    table: Table, bettor: Bettor, routine: Routine, bench: Bench, work: Slice, rng: Generator
) -> int:
    """Returns the number of shoes begun. The first is washed, like any new pack."""
    sums, log = work.sums, work.log
    by_hand = len(routine.shuffling) > 0
    shoes = rounds = 0
    while shoes < work.shoes and rounds < work.rounds:
        if by_hand and shoes:
            shuffle_by_hand(table, routine, bench, rng)
        else:
            mix(table, np.int64(0), np.int64(table.pack))  # type: ignore[arg-type]
        load_shoe(table)
        while not is_finished(table) and rounds < work.rounds:
            count = _betting_count(table, bettor)
            if count < bettor.leave_below:
                break
            play_round(table)
            _add_round(table, sums, count + HIGHEST_COUNT, shoes % BATCHES)
            if len(log.counts):
                _log_round(table, log, rounds, count)
            rounds += 1
        # The shoe that the counter leaves is still dealt out before a dealer shuffles it.
        while by_hand and not is_finished(table):
            play_round(table)
        shoes += 1
    return shoes
