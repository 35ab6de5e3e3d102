"""The one kernel that moves cards, for the table and for every simulation.

``piles`` has a row for each pile, bottom card first, so that cards come and go at a row's end.
``sizes`` says how many cards each row holds.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bjtrainer.jit import helper, kernel
from bjtrainer.shuffling.moves import Kind
from bjtrainer.shuffling.trace import Pile

Cards = NDArray[np.int16]
Sizes = NDArray[np.int64]

ROWS = {pile: row for row, pile in enumerate(Pile)}
DISCARDS, UNDEALT = ROWS[Pile.DISCARDS], ROWS[Pile.UNDEALT]
LEFT_HAND, RIGHT_HAND = ROWS[Pile.LEFT_HAND], ROWS[Pile.RIGHT_HAND]

CUT_ERROR = 2.0

# Drawing a random number costs more than dropping a card, so each one's bits serve three cards.
CARDS_A_DRAW = 3
CHANCE_BITS = 17
CHANCES = 2**CHANCE_BITS

MOVE = np.dtype(
    [(name, np.int64) for name in ("kind", "source", "target")]
    + [(name, np.float64) for name in ("cards", "share", "error", "error_share")]
)


class Hands(NamedTuple):
    """A dealer. ``packet_ends[n]`` is the chance that a packet of n cards takes just one more.

    It is out of ``CHANCES``, since whole numbers compare faster, and is empty for a dealer who
    follows Gilbert, Shannon and Reeds.
    """

    packet_ends: NDArray[np.int64]
    sloppiness: float


class Film(NamedTuple):
    """Frames of ``piles`` and ``sizes``.

    The first is worked on. If there are more, they get a copy of it after each move.
    """

    piles: Cards
    sizes: Sizes


@helper
def _how_many(move: np.void, sizes: Sizes, hands: Hands, rng: Generator) -> int:
    """How many cards a take or a cut lifts."""
    size: int = sizes[move["source"]]
    if move["kind"] == Kind.TAKE_ALL or size < 2:
        return size
    if move["kind"] == Kind.TAKE:
        both = size + sizes[move["target"]]
        aim = move["cards"] + move["share"] * both
        error = move["error"] + move["error_share"] * both
    elif len(hands.packet_ends):
        aim, error = size / 2, CUT_ERROR
    else:
        heads = 0
        for _ in range(size):
            heads += rng.random() < 0.5
        return heads
    lifted = int(aim + error * hands.sloppiness * rng.standard_normal() + 0.5)
    return min(max(lifted, 1), size - 1)


@helper
def _move_top(piles: Cards, sizes: Sizes, source: int, height: int, target: int) -> None:
    """Put the source's cards from this height up on the target."""
    count = sizes[source] - height
    # Unsigned indices spare Numba's check for negative ones.
    read, write = np.uint64(height), np.uint64(sizes[target])
    for offset in range(count):
        piles[target, write + np.uint64(offset)] = piles[source, read + np.uint64(offset)]
    sizes[source] -= count
    sizes[target] += count


@helper
def _interleave(
    piles: Cards, sizes: Sizes, target: int, hands: Hands, rng: Generator
) -> tuple[int, int]:
    """Drop cards until a hand is empty. Returns the other hand, and how many it has dropped."""
    packet_ends = hands.packet_ends
    in_left, in_right = sizes[LEFT_HAND], sizes[RIGHT_HAND]
    left = right = packet = bits = cards_to_serve = 0
    from_right = rng.random() < 0.5
    base = sizes[target]
    # Which thumb lets go is a coin toss, so the loop does sums where it might have branched.
    while left < in_left and right < in_right:
        if not cards_to_serve:
            bits, cards_to_serve = int(rng.random() * CHANCES**CARDS_A_DRAW), CARDS_A_DRAW
        chance = bits & (CHANCES - 1)
        bits, cards_to_serve = bits >> CHANCE_BITS, cards_to_serve - 1
        if len(packet_ends):
            ends = chance < packet_ends[np.uint64(packet)]
            packet = (packet + 1) * (not ends)
        else:
            ends = False
            from_right = chance * (in_left - left + in_right - right) < (in_right - right) * CHANCES
        place = left + (right - left) * from_right
        card = piles[np.uint64(LEFT_HAND + from_right), np.uint64(place)]
        piles[target, np.uint64(base + left + right)] = card
        left += not from_right
        right += from_right
        from_right ^= ends
    sizes[target] += left + right
    if left < in_left:
        sizes[RIGHT_HAND] = 0
        return LEFT_HAND, left
    sizes[LEFT_HAND] = 0
    return RIGHT_HAND, right


@helper
def _mix(piles: Cards, sizes: Sizes, source: int, target: int, rng: Generator) -> None:
    while sizes[source]:
        drawn = int(rng.random() * sizes[source])
        sizes[source] -= 1
        piles[target, sizes[target]] = piles[source, drawn]
        piles[source, drawn] = piles[source, sizes[source]]
        sizes[target] += 1


@helper
def _lay_out(piles: Cards, sizes: Sizes, undealt: int) -> None:
    cards = piles.shape[1]
    for height in range(cards):
        piles[DISCARDS, height] = cards - 1 - height
    for height in range(undealt):
        piles[UNDEALT, height] = undealt - 1 - height
    for pile in range(len(sizes)):
        sizes[pile] = 0
    sizes[DISCARDS], sizes[UNDEALT] = cards - undealt, undealt


@helper
def _photograph(film: Film, frame: int) -> None:
    for pile in range(film.sizes.shape[1]):
        film.sizes[frame, pile] = film.sizes[0, pile]
        for height in range(film.sizes[0, pile]):
            film.piles[frame, pile, height] = film.piles[0, pile, height]


@kernel
def make_moves(
    moves: NDArray[np.void], hands: Hands, undealt: int, film: Film, orders: Cards, rng: Generator
) -> None:
    """Fill each row of ``orders`` with the pile that the last move ends on, top first."""
    piles, sizes = film.piles[0], film.sizes[0]
    trials, cards = orders.shape
    last = moves[-1]["target"]
    for trial in range(trials):
        _lay_out(piles, sizes, undealt)
        for number in range(len(moves)):
            move = moves[number]
            source, target = move["source"], move["target"]
            if move["kind"] == Kind.MIX:
                _mix(piles, sizes, source, target, rng)
            elif move["kind"] == Kind.RIFFLE:
                hand, dropped = _interleave(piles, sizes, target, hands, rng)
                _move_top(piles, sizes, hand, dropped, target)
                sizes[hand] = 0
            else:
                height = sizes[source] - _how_many(move, sizes, hands, rng)
                _move_top(piles, sizes, source, height, target)
            if len(film.sizes) > 1:
                _photograph(film, number + 1)
        for position in range(cards):
            orders[trial, position] = piles[last, np.uint64(cards - 1 - position)]
