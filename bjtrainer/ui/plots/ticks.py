"""Round numbers for an axis."""

from math import ceil, floor, log10


def round_step(at_least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, 25, 50 and so on (or 0.1, 0.2, 0.5) that is no smaller."""
    power = 10.0 ** floor(log10(at_least))
    multiples = (1, 2, 2.5, 5, 10) if power >= 10 else (1, 2, 5, 10)
    return next(multiple * power for multiple in multiples if multiple * power >= at_least)


def whole_ticks(lowest: float, highest: float, most_gaps: float) -> range:
    """Round whole numbers between the limits, with at most that many gaps from end to end."""
    step = round(round_step(max(1, (highest - lowest) / max(1, most_gaps))))
    return range(ceil(lowest / step) * step, floor(highest) + 1, step)
