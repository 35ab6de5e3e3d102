"""Turn the counts of where noted cards landed into the laws that the player goes by."""

import numpy as np

from bjtrainer.tracking.kernel import Counts, Landings
from bjtrainer.tracking.layout import REACH, Gaps, Player, Spread

# Added to every count, so that nothing is impossible and an empty count is an even spread.
_SURPRISE = 0.02


def learn_laws(player: Player, landings: Landings) -> None:
    for zone, law in enumerate(player.laws.view(np.recarray)):
        _set_spread(law["key"], landings.key[zone])
        _set_spread(law["ace"], landings.ace[zone])
        _set_gaps(law["early_gap"], landings.early_gap[zone])
        _set_gaps(law["gap"], landings.gap[zone])


def _set_spread(spread: Spread, counts: Counts) -> None:
    weights = counts + _SURPRISE
    spread["at"] = np.resize(weights / weights.sum(), len(spread["at"]))
    spread["before"] = spread["at"].cumsum() - spread["at"]


def _set_gaps(gaps: Gaps, counts: Counts) -> None:
    """In a small pack, more than half way round the ring counts as broken too."""
    weights, reach = counts + _SURPRISE, min(REACH, len(counts) // 2)
    gaps["of"][1:reach] = weights[1:reach] / weights.sum()
    gaps["at_least"] = gaps["of"][::-1].cumsum()[::-1]
    gaps["broken"] = 1 - gaps["at_least"][0]
