"""A real shuffle of the very cards in the shoe and the tray, by the table's own kernel."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.dealing.hints import stay_compact, whole
from bjtrainer.dealing.layout import Table
from bjtrainer.jit import kernel
from bjtrainer.shuffling.kernel import MOVE, ROWS, Cards, Film, Hands, make_moves
from bjtrainer.shuffling.moves import Kind, gathering_moves, shuffling_moves
from bjtrainer.shuffling.run import blank_film, film_of, hands_of, move_array
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.shuffling.trace import Pile


class Routine(NamedTuple):
    """A dealer's moves. ``gathering`` has a row for each number of cards left undealt.

    Without any moves, it stands for a perfect shuffle.
    """

    gathering: NDArray[np.void]
    shuffling: NDArray[np.void]
    hands: Hands
    least_cut: int


class Bench(NamedTuple):
    """Room for one thread to shuffle in."""

    film: Film
    orders: Cards
    stack: NDArray[np.uint16]


def routine_for(shuffle: Shuffle | None, cards: int) -> Routine:
    if shuffle is None:
        nobody = Hands(np.empty(0, np.int64), 0.0)
        return Routine(np.empty((0, 0), MOVE), np.empty(0, MOVE), nobody, 0)
    procedure = shuffle.procedure_model
    gathering = [gathering_moves(procedure, left, cards - left) for left in range(cards + 1)]
    return Routine(
        np.stack([move_array(moves) for moves in gathering]),
        move_array(shuffling_moves(procedure, shuffle.riffles, cards)),
        hands_of(shuffle.dealer_model),
        round(cards / 6),
    )


def effort_of(shuffle: Shuffle | None, cards: int) -> int:
    """Roughly how many cards could be dealt in the time that this shuffle takes."""
    if shuffle is None:
        return 0
    moves = shuffling_moves(shuffle.procedure_model, shuffle.riffles, cards)
    film = film_of(moves, shuffle.dealer_model, 0, cards, np.random.default_rng(0))
    riffled = film.sizes[[move.kind is Kind.RIFFLE for move in moves], ROWS[Pile.PACKET]]
    return 2 * (cards + int(riffled.sum()))


def new_bench(cards: int) -> Bench:
    orders = np.empty((2, cards), np.int16)
    return Bench(blank_film(1, cards), orders, np.empty(cards, np.uint16))


@kernel
def shuffle_by_hand(table: Table, routine: Routine, bench: Bench, rng: Generator) -> None:
    """Gather the cards, shuffle them and cut at random, ready for ``load_shoe``."""
    stay_compact()
    stack, orders = bench.stack, bench.orders
    pack = len(stack)
    undealt = pack - table.in_tray
    for place in range(pack):
        in_shoe = place < undealt
        stack[place] = table.cards[table.dealt + place] if in_shoe else table.tray[pack - 1 - place]
    make_moves(routine.gathering[undealt], routine.hands, undealt, bench.film, orders[:1], rng)
    make_moves(routine.shuffling, routine.hands, whole(0), bench.film, orders[1:], rng)
    cut = routine.least_cut + int(rng.random() * (pack - 2 * routine.least_cut + 1))
    for place in range(pack):
        # An index below zero counts from the bottom, which completes the cut.
        table.cards[place] = stack[orders[0, orders[1, place + cut - pack]]]
