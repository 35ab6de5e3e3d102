"""Play shoe after shoe, and sum the results by the count before each round."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.dealing.hints import unsigned, whole
from bjtrainer.dealing.layout import ACE_SEEN, READINGS, Table
from bjtrainer.dealing.round import play_round, try_round_alone
from bjtrainer.dealing.shoe import is_finished, load_mixed_shoe, load_shoe
from bjtrainer.jit import helper, kernel
from bjtrainer.simulation.procedure import Bench, Routine, shuffle_by_hand
from bjtrainer.simulation.setup import HIGHEST_COUNT
from bjtrainer.simulation.tally import (
    BATCHES,
    RESULTS,
    ROUND_SQUARES,
    ROUNDS,
    SQUARES,
    SUMS,
    Floats,
)


class Bettor(NamedTuple):
    """How the counter works out his betting count. A row is that count plus ``HIGHEST_COUNT``."""

    row_at: NDArray[np.uint8]  # By reading.
    ace_weight: int  # What a side count takes off the reading for each ace seen.
    lowest_row: int  # Below this he leaves.


class Log(NamedTuple):
    """Each round's betting count, and its result by played box. With no rows, none is kept."""

    counts: NDArray[np.int16]
    results: Floats


class Slice(NamedTuple):
    """Play stops after ``shoes`` or ``rounds``, whichever comes first."""

    shoes: int
    rounds: int
    sums: Floats  # A tally's, for every row, laid flat.
    log: Log


@helper
def _betting_row(table: Table, bettor: Bettor) -> int:
    count = table.count_before[table.dealt]
    return whole(bettor.row_at[(count - count // ACE_SEEN * bettor.ace_weight) % READINGS])


@helper
def _add_round(table: Table, boxes: int, sums: Floats, cell: int) -> None:
    total = squares = 0.0
    for number in range(boxes):
        if table.boxes[number].counts:
            total += table.boxes[number].net
            squares += table.boxes[number].net * table.boxes[number].net
    sums[unsigned(cell + ROUNDS)] += 1
    sums[unsigned(cell + RESULTS)] += total
    sums[unsigned(cell + SQUARES)] += squares
    sums[unsigned(cell + ROUND_SQUARES)] += total * total


@helper
def _log_round(table: Table, log: Log, turn: int, count: int) -> None:
    log.counts[turn] = count
    column = 0
    for number in range(table.box_count):
        if table.boxes[number].counts:
            log.results[turn, column] = table.boxes[number].net
            column += 1


@kernel
def play_shoes(
    table: Table, bettor: Bettor, routine: Routine, bench: Bench, work: Slice, rng: Generator
) -> int:
    """Returns the number of shoes begun. The first is washed, like any new pack."""
    sums, log = work.sums, work.log
    by_hand = len(routine.shuffling) > 0
    alone = table.box_count == 1 and not table.keeps_order
    shoes = rounds = 0
    while shoes < work.shoes and rounds < work.rounds:
        if by_hand and shoes:
            shuffle_by_hand(table, routine, bench, rng)
            load_shoe(table)
        else:
            load_mixed_shoe(table)
        while not is_finished(table) and rounds < work.rounds:
            row = _betting_row(table, bettor)
            if row < bettor.lowest_row:
                break
            cell = (row * BATCHES + shoes % BATCHES) * SUMS
            if alone and try_round_alone(table):
                _add_round(table, whole(1), sums, cell)
            else:
                play_round(table)
                _add_round(table, whole(table.box_count), sums, cell)
            if len(log.counts):
                _log_round(table, log, rounds, row - HIGHEST_COUNT)
            rounds += 1
        # The shoe that the counter leaves is still dealt out before a dealer shuffles it.
        while by_hand and not is_finished(table):
            play_round(table)
        shoes += 1
    return shoes
