"""Estimate a dealer's packet sizes from riffles."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from bjtrainer.shuffling.catalogue import LARGEST_PACKET, Dealer

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Fit:
    """The ``shares`` of packets of 1, 2 … cards, from that many whole ``packets``."""

    shares: tuple[float, ...]
    packets: int

    def interval(self, share: float) -> tuple[float, float]:
        """Wilson's 95% interval about a share."""
        padded = self.packets + _Z**2
        middle = (share * self.packets + _Z**2 / 2) / padded
        reach = _Z * sqrt(max(share * (1 - share), 0) * self.packets + _Z**2 / 4) / padded
        return max(middle - reach, 0), min(middle + reach, 1)

    def dealer(self, title: str) -> Dealer:
        """Riffles say nothing of grabs and strips, so those are as true as a casino dealer's."""
        return Dealer(title.strip(), 1.0, self.shares)


def fit(riffles: Sequence[Sequence[int]]) -> Fit:
    """Kaplan and Meier's estimate, from the runs of each riffle, top first.

    The top run is what was left when a hand emptied, and is no packet. The run under it was cut
    short by that, so it shows only that a packet reached its size.
    """
    whole = [min(size, LARGEST_PACKET) for runs in riffles for size in runs[2:]]
    cut_short = [min(runs[1], LARGEST_PACKET) for runs in riffles]
    shares, longer = [], 1.0
    for size in range(1, max(whole + cut_short)):
        reached = sum(other >= size for other in whole) + sum(other > size for other in cut_short)
        shares.append(longer * whole.count(size) / reached)
        longer -= shares[-1]
    return Fit((*shares, longer), len(whole))


def packet_shares(dealer: Dealer, sizes: int) -> list[float]:
    """The shares of the first few sizes, the last of which takes in all that are larger.

    Between even halves a Gilbert–Shannon–Reeds dealer tosses a coin for each card.
    """
    shares = dealer.packets or tuple(0.5**size for size in range(1, sizes))
    first = [*shares, *[0.0] * sizes][: sizes - 1]
    return [*first, max(1 - sum(first), 0)]
