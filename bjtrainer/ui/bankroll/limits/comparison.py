"""The same days with and without limits, ready to plot."""

import math
from typing import NamedTuple

import numpy as np

from bjtrainer.bankroll.limits import Days, Limits, Rounds, play_days
from bjtrainer.ui.plots.layers import Columns, Layer, Line, Marker
from bjtrainer.ui.plots.ticks import round_step
from bjtrainer.ui.theme import COLOURS

_MOST_BARS = 64
_SHOWN = 0.999  # Of days. The rest are counted in the outermost bars.


class Comparison(NamedTuple):
    limits: Limits
    limited: Days
    free: Days
    layers: list[Layer]


def compare(rounds: Rounds, rounds_a_day: int, limits: Limits) -> Comparison:
    limited, free = (play_days(rounds, rounds_a_day, kept) for kept in (limits, Limits()))
    return Comparison(limits, limited, free, _layers(limited, free, limits))


def _layers(limited: Days, free: Days, limits: Limits) -> list[Layer]:
    reach = max(float(np.quantile(np.abs(free.results), _SHOWN)), 1.0)
    width = round_step(2 * reach / _MOST_BARS)
    bars = math.ceil(reach / width)
    edges = width * np.arange(-bars, bars + 1, dtype=float)
    middles = edges[:-1] + width / 2
    marks = [
        Marker(name, x=at, colour=colour)
        for name, at, colour in (
            ("Stop-loss", -limits.stop_loss, COLOURS.wrong),
            ("Win limit", limits.win_limit, COLOURS.right),
        )
        if abs(at) < reach
    ]
    shares = limited.shares(edges)
    room_for_names = Line("", [0], [1.1 * shares.max()], width=0)
    return [
        Columns("With the limits", middles, shares, width=0.86 * width),
        Line("With no limits", middles, free.shares(edges)),
        room_for_names,
        *marks,
    ]
