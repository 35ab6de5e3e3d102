"""The Kelly tab's curves."""

import numpy as np

from bjtrainer.bankroll.growth import NO_GROWTH, growth_share, halving_chance, odds_bet
from bjtrainer.bankroll.kelly import kelly_bet
from bjtrainer.bankroll.stakes import Stakes
from bjtrainer.ui.plots.layers import DASHED, DOTTED, Layer, Line, Marker
from bjtrainer.ui.theme import COLOURS

_FRACTIONS = np.linspace(0, NO_GROWTH, 41).tolist()


def by_fraction(tried: float, own: float) -> list[Layer]:
    """Dots mark the fraction that is tried, and a line the user's own."""
    growth = [growth_share(fraction) for fraction in _FRACTIONS]
    halving = [halving_chance(fraction) for fraction in _FRACTIONS]
    dots = [growth_share(tried), halving_chance(tried)]
    return [
        Line("Growth, as a share of full Kelly’s", _FRACTIONS, growth, COLOURS.right),
        Line("Chance of halving", _FRACTIONS, halving, COLOURS.wrong, DASHED),
        Marker("Yours", x=own, colour=COLOURS.gold),
        Line("", [tried, tried], dots, COLOURS.text, width=0, dots=True),
    ]


def by_count(stakes: Stakes, count: int, fraction: float) -> list[Layer]:
    """One hand's bet, from the last count with no edge."""
    steps, money = stakes.ramp.steps, stakes.bankroll
    first = max((n for n, step in steps.items() if step.prospect.edge <= 0), default=min(steps))
    counts = [n for n in sorted(steps) if n >= min(first - 1, count)]
    prospects = [steps[n].prospect for n in counts]
    by_odds = [odds_bet(prospect, money) for prospect in prospects]
    full = [kelly_bet(prospect, money) for prospect in prospects]
    return [
        Line("Edge ÷ odds", counts, by_odds, COLOURS.muted, DOTTED),
        Line("Edge ÷ variance", counts, full, COLOURS.blue, DASHED),
        Line(f"{fraction:g} Kelly", counts, [fraction * bet for bet in full], dots=True),
        Marker("", x=count, colour=COLOURS.text),
    ]
