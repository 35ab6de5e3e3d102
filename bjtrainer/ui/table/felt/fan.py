"""Spreads one hand in the room that it has, as large as may be, with every index in view."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bjtrainer.ui.art.cards import CARD, INDEX, JUMBO_INDEX

ASPECT = CARD.height() / CARD.width()
TIGHT_STEP = INDEX.width() / CARD.width() + 0.02
LEAST_PLAIN_WIDTH = 56  # Any smaller, and a card needs the jumbo index to be read.


class Place(NamedTuple):
    """A card's centre, from the centre of its fan, before the fan is tilted."""

    x: float
    y: float
    sideways: bool
    last_row: bool


class Fan(NamedTuple):
    places: tuple[Place, ...]
    card_width: float
    jumbo: bool
    tilt: float
    width: float
    height: float

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height that it takes once tilted."""
        sine, cosine = abs(math.sin(math.radians(self.tilt))), math.cos(math.radians(self.tilt))
        return self.width * cosine + self.height * sine, self.height * cosine + self.width * sine

    @property
    def legibility(self) -> float:
        """Large cards are best, but one row and a natural tilt are each worth a little size."""
        in_one_row = self.places[0].last_row
        return self.card_width * (1 if in_one_row else 0.85) * (1.12 if self.tilt else 1)


class Style(NamedTuple):
    """How a hand lies when it has all the room it wants. Steps are in card widths."""

    card_width: float
    steps: tuple[float, ...]
    tilt: float = 0
    rise: float = 0


class _Spread(NamedTuple):
    per_row: int
    step: float
    jumbo: bool = False
    tilt: float = 0
    rise: float = 0


@lru_cache(maxsize=512)
def best_fan(cards: int, doubled: bool, style: Style, width: float, height: float) -> Fan:
    fans = []
    for spread in _spreads(cards, style):
        unit = _unit_fan(cards, doubled, spread)
        across, down = unit.extent
        largest = LEAST_PLAIN_WIDTH * 0.85 if spread.jumbo else style.card_width
        size = min(largest, width / across, height / down)
        if spread.jumbo or size >= LEAST_PLAIN_WIDTH:
            fans.append(unit._replace(card_width=size))
    return _scaled(max(fans, key=lambda fan: fan.legibility))


def _spreads(cards: int, style: Style) -> Iterator[_Spread]:
    """Ways to lay the cards, the handsomest first."""
    for step in (*style.steps, TIGHT_STEP):
        yield _Spread(cards, step, tilt=style.tilt, rise=style.rise)
        yield _Spread(cards, step, tilt=style.tilt)
        yield _Spread(cards, step)
    for per_row in sorted({math.ceil(cards / rows) for rows in (1, 2, 3, 4)}, reverse=True):
        if per_row > 1 or cards == 1:
            yield _Spread(per_row, TIGHT_STEP)
            yield _Spread(per_row, JUMBO_INDEX.width() / CARD.width() + 0.02, jumbo=True)


@lru_cache(maxsize=512)
def _unit_fan(cards: int, doubled: bool, spread: _Spread) -> Fan:
    """The fan in cards of width 1. A card lies to the right of each earlier index, or below it."""
    drop = (JUMBO_INDEX if spread.jumbo else INDEX).height() / CARD.width() + 0.02
    places, right, top, bottom = [], 0.0, 0.0, 0.0
    for number in range(cards):
        row, column = divmod(number, spread.per_row)
        sideways = doubled and number == 2
        across, down = (ASPECT, 1.0) if sideways else (1.0, ASPECT)
        x = column * spread.step
        y = row * drop - column * spread.rise + (0.3 if sideways and column else 0)
        last_row = row == (cards - 1) // spread.per_row
        places.append(Place(x + across / 2, y + down / 2, sideways, last_row))
        right, top, bottom = max(right, x + across), min(top, y), max(bottom, y + down)
    centred = (
        place._replace(x=place.x - right / 2, y=place.y - (top + bottom) / 2) for place in places
    )
    return Fan(tuple(centred), 1, spread.jumbo, spread.tilt, right, bottom - top)


def _scaled(fan: Fan) -> Fan:
    size = fan.card_width
    places = tuple(place._replace(x=place.x * size, y=place.y * size) for place in fan.places)
    return fan._replace(places=places, width=fan.width * size, height=fan.height * size)
