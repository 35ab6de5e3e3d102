"""Have a dealer make a list of moves: many times over, or once on film."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.shuffling.catalogue import Dealer
from bjtrainer.shuffling.kernel import CHANCES, MOVE, ROWS, STRIDE, Cards, Film, Hands, make_moves
from bjtrainer.shuffling.moves import Move

MOST_CARDS = 1_040  # Twenty decks.


def orders_after(
    moves: Sequence[Move], dealer: Dealer, undealt: int, cards: int, trials: int, rng: Generator
) -> Cards:
    """For each trial and each new position, top first, the card's position before."""
    orders = np.empty((trials, cards), np.int16)
    make_moves(move_array(moves), hands_of(dealer), undealt, blank_film(1, cards), orders, rng)
    return orders


def film_of(
    moves: Sequence[Move], dealer: Dealer, undealt: int, cards: int, rng: Generator
) -> Film:
    """A frame for each move, with the piles as it leaves them."""
    film = blank_film(1 + len(moves), cards)
    make_moves(
        move_array(moves), hands_of(dealer), undealt, film, np.empty((1, cards), np.int16), rng
    )
    return Film(film.piles[1:], film.sizes[1:])


def move_array(moves: Sequence[Move]) -> NDArray[np.void]:
    rows = [(kind, ROWS[source], ROWS[target], *aim) for kind, source, target, _, *aim in moves]
    return np.array(rows, MOVE)


def hands_of(dealer: Dealer) -> Hands:
    shares = np.array(dealer.packets, np.float64) / sum(dealer.packets)
    chances = np.diff(np.rint(shares.cumsum() * CHANCES), prepend=0).astype(np.int64)
    return Hands(np.repeat(np.arange(len(shares)) + 1, chances), float(dealer.sloppiness))


def blank_film(frames: int, cards: int) -> Film:
    shape = (frames, len(ROWS))
    return Film(np.empty((*shape, cards + STRIDE), np.int16), np.empty(shape, np.int64))
