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
STRIP_PACKETS = 6
PLUGS = 3
PLUG_SIZE_ERROR = 2.0
PLUG_PLACE_ERROR = 8.0

MOVE = np.dtype(
    [(name, np.int64) for name in ("kind", "source", "target")]
    + [(name, np.float64) for name in ("share", "cards", "error")]
)


class Hands(NamedTuple):
    """A dealer. ``packet_ends[n]`` is the chance that a packet which reaches n + 1 cards ends there.

    It is empty for a dealer who follows Gilbert, Shannon and Reeds.
    """

    packet_ends: NDArray[np.float64]
    sloppiness: float


class Film(NamedTuple):
    """Frames of ``piles`` and ``sizes``.

    The first is worked on. If there are more, they get a copy of it after each move.
    """

    piles: Cards
    sizes: Sizes


@helper
def _about(mean: float, error: float, fewest: int, most: int, rng: Generator) -> int:
    """A rounded normal within limits. Where they cross, ``most`` wins."""
    return min(max(int(mean + error * rng.standard_normal() + 0.5), fewest), most)


@helper
def _part_of(size: int, mean: float, error: float, rng: Generator) -> int:
    """How many cards a hand takes: some, but not all, of a pile that has two or more."""
    return _about(mean, error, 1, size - 1, rng) if size > 1 else size


@helper
def _copy(piles: Cards, sizes: Sizes, source: int, start: int, stop: int, target: int) -> None:
    # Unsigned indices spare Numba's check for negative ones, so the loop is vectorised.
    read, write = np.uint64(start), np.uint64(sizes[target])
    for offset in range(stop - start):
        piles[target, write + np.uint64(offset)] = piles[source, read + np.uint64(offset)]
    sizes[target] += stop - start


@helper
def _take(piles: Cards, sizes: Sizes, source: int, count: int, target: int) -> None:
    _copy(piles, sizes, source, sizes[source] - count, sizes[source], target)
    sizes[source] -= count


@helper
def _cut_size(size: int, hands: Hands, rng: Generator) -> int:
    if len(hands.packet_ends):
        return _part_of(size, size / 2, CUT_ERROR * hands.sloppiness, rng)
    heads = 0
    for _ in range(size):
        heads += rng.random() < 0.5
    return heads


@helper
def _riffle(piles: Cards, sizes: Sizes, target: int, hands: Hands, rng: Generator) -> None:
    packet_ends = hands.packet_ends
    in_left, in_right = sizes[LEFT_HAND], sizes[RIGHT_HAND]
    left = right = packet = 0
    from_right = rng.random() < 0.5
    base = sizes[target]
    # Which thumb lets go is a coin toss, so the loop does sums where it might have branched.
    while left < in_left and right < in_right:
        chance = rng.random()
        if len(packet_ends):
            ends = chance < packet_ends[np.uint64(packet)]
            packet = (packet + 1) * (not ends)
        else:
            ends = False
            from_right = chance * (in_left - left + in_right - right) < in_right - right
        place = left + (right - left) * from_right
        card = piles[np.uint64(LEFT_HAND + from_right), np.uint64(place)]
        piles[target, np.uint64(base + left + right)] = card
        left += not from_right
        right += from_right
        from_right ^= ends
    sizes[target] += left + right
    _copy(piles, sizes, LEFT_HAND, left, in_left, target)
    _copy(piles, sizes, RIGHT_HAND, right, in_right, target)
    sizes[LEFT_HAND] = sizes[RIGHT_HAND] = 0


@helper
def _strip(
    piles: Cards, sizes: Sizes, source: int, target: int, sloppiness: float, rng: Generator
) -> None:
    packet = sizes[source] / STRIP_PACKETS
    for _ in range(STRIP_PACKETS - 1):
        count = _part_of(sizes[source], packet, packet / 4 * sloppiness, rng)
        _take(piles, sizes, source, count, target)
    _take(piles, sizes, source, sizes[source], target)


@helper
def _plug(piles: Cards, sizes: Sizes, target: int, sloppiness: float, rng: Generator) -> None:
    discards, undealt = sizes[DISCARDS], sizes[UNDEALT]
    place = plugged = 0
    for plug in range(1, PLUGS + 1):
        aim = discards * plug / (PLUGS + 1)
        next_place = _about(aim, PLUG_PLACE_ERROR * sloppiness, place + 1, discards - 1, rng)
        next_place = max(next_place, place)
        count = undealt - plugged
        if plug < PLUGS:
            count = _part_of(count, undealt / PLUGS, PLUG_SIZE_ERROR * sloppiness, rng)
        _copy(piles, sizes, DISCARDS, place, next_place, target)
        _copy(piles, sizes, UNDEALT, plugged, plugged + count, target)
        place, plugged = next_place, plugged + count
    _copy(piles, sizes, DISCARDS, place, discards, target)
    sizes[DISCARDS] = sizes[UNDEALT] = 0


@helper
def _mix(piles: Cards, sizes: Sizes, source: int, target: int, rng: Generator) -> None:
    while sizes[source]:
        drawn = int(rng.random() * sizes[source])
        sizes[source] -= 1
        piles[target, sizes[target]] = piles[source, drawn]
        piles[source, drawn] = piles[source, sizes[source]]
        sizes[target] += 1


@helper
def _make(move: np.void, piles: Cards, sizes: Sizes, hands: Hands, rng: Generator) -> None:
    kind, source, target = move["kind"], move["source"], move["target"]
    if kind == Kind.RIFFLE:
        _riffle(piles, sizes, target, hands, rng)
    elif kind == Kind.STRIP:
        _strip(piles, sizes, source, target, hands.sloppiness, rng)
    elif kind == Kind.PLUG:
        _plug(piles, sizes, target, hands.sloppiness, rng)
    elif kind == Kind.MIX:
        _mix(piles, sizes, source, target, rng)
    else:
        count = sizes[source]
        if kind == Kind.CUT:
            count = _cut_size(count, hands, rng)
        elif kind == Kind.TAKE:
            aim = move["share"] * count + move["cards"]
            count = _part_of(count, aim, move["error"] * hands.sloppiness, rng)
        _take(piles, sizes, source, count, target)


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
            _make(moves[number], piles, sizes, hands, rng)
            if len(film.sizes) > 1:
                _photograph(film, number + 1)
        for position in range(cards):
            orders[trial, position] = piles[last, np.uint64(cards - 1 - position)]
