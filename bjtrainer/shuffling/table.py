"""The shuffle at the table, with every step kept for the animation."""

from numpy.random import Generator

from bjtrainer.errors import whole_number
from bjtrainer.shuffling.kernel import ROWS, Film
from bjtrainer.shuffling.moves import gathering_moves, shuffling_moves
from bjtrainer.shuffling.run import MOST_CARDS, film_of
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.shuffling.trace import Pile, ShuffleStep


def shuffle_steps(
    shuffle: Shuffle, undealt: int, discards: int, rng: Generator
) -> tuple[ShuffleStep, ...]:
    """From the untouched cards to the finished pile, which is the new order."""
    undealt = whole_number("undealt", undealt, 0, MOST_CARDS)
    discards = whole_number("discards", discards, 0 if undealt else 1, MOST_CARDS - undealt)
    cards = undealt + discards
    procedure = shuffle.procedure_model
    moves = gathering_moves(procedure, undealt, discards) if undealt else []
    moves += shuffling_moves(procedure, shuffle.riffles, cards)
    film = film_of(moves, shuffle.dealer_model, undealt, cards, rng)
    untouched = {Pile.DISCARDS: range(undealt, cards), Pile.UNDEALT: range(undealt)}
    gather = ShuffleStep("Gather", {pile: tuple(held) for pile, held in untouched.items() if held})
    steps = [
        ShuffleStep(move.verb, _piles_in(film, frame))
        for frame, move in enumerate(moves)
        if move.verb
    ]
    return (gather, *steps)


def _piles_in(film: Film, frame: int) -> dict[Pile, tuple[int, ...]]:
    sizes = film.sizes[frame].tolist()
    return {
        pile: tuple(film.piles[frame, row, sizes[row] - 1 :: -1].tolist())
        for pile, row in ROWS.items()
        if sizes[row]
    }
