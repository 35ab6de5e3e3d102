"""Weighing the slips that would give the count that the user gave."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import log
from typing import NamedTuple

from bjtrainer.training.slips.causes import Cause, Slip, possible_slips
from bjtrainer.training.slips.trail import Stretch

# Before the user has a history, each cause stands as if they had made it this many times.
_PRIOR_SLIPS = {
    Cause.HOLE_CARD: 1.0,
    Cause.SIGN: 1.0,
    Cause.TWICE: 1.0,
    Cause.TAG: 1.0,
    Cause.HAND: 0.25,
}
_SURE_ENOUGH = 0.95
MOST_FOLLOW_UPS = 3


class Suspect(NamedTuple):
    """``chance`` is the cause's, given one slip. ``slip`` is the likeliest of its ``ways``."""

    cause: Cause
    chance: float
    slip: Slip
    ways: int


class FollowUp(NamedTuple):
    """What was the user's count after this stage? Each of ``counts`` fits some slip."""

    stage: int
    counts: tuple[float, ...]


@dataclass(frozen=True)
class Diagnosis:
    """``slips`` are those that fit all that the user has said, weighted by their chance."""

    stretch: Stretch
    said: float
    slips: tuple[Slip, ...]
    follow_ups: int = 0
    follow_up: FollowUp | None = field(init=False)

    def __post_init__(self) -> None:
        # Over a whole shoe this is slow enough to belong on the sitting's thread.
        object.__setattr__(self, "follow_up", self._best_question())

    @property
    def suspects(self) -> list[Suspect]:
        """Likeliest first. There are none if no single slip fits."""
        found = []
        for cause, chance in _chances(self.slips).items():
            slips = [slip for slip in self.slips if slip.cause is cause]
            likeliest = max(slips, key=lambda slip: slip.weight)
            found.append(Suspect(cause, chance, likeliest, len({slip.places for slip in slips})))
        return sorted(found, key=lambda suspect: -suspect.chance)

    def _best_question(self) -> FollowUp | None:
        """The question that is expected to leave the least doubt about the cause."""
        chances = _chances(self.slips).values()
        if self.follow_ups >= MOST_FOLLOW_UPS or max(chances, default=1) >= _SURE_ENOUGH:
            return None
        splits = {stage: self._split_at(stage) for stage in range(len(self.stretch.stages))}
        telling = [stage for stage in reversed(splits) if len(splits[stage]) > 1]
        if not telling:
            return None
        stage = min(telling, key=lambda stage: sum(map(_doubt, splits[stage].values())))
        count = self.stretch.count_after(stage)
        return FollowUp(stage, tuple(count + error for error in sorted(splits[stage])))

    def given(self, stage: int, count: float | None) -> "Diagnosis":
        """Once the user recalls their count after a stage. None is a count that no slip gives."""
        right = self.stretch.count_after(stage)
        fitting = [slip for slip in self.slips if right + slip.error_after(stage) == count]
        return replace(self, slips=tuple(fitting), follow_ups=self.follow_ups + 1)

    def _split_at(self, stage: int) -> dict[float, list[Slip]]:
        by_error = defaultdict(list)
        for slip in self.slips:
            by_error[slip.error_after(stage)].append(slip)
        return by_error


class SlipHistory:
    """People repeat their slips, so each diagnosis weighs on the next."""

    def __init__(self) -> None:
        self._made = dict(_PRIOR_SLIPS)

    def diagnose(self, stretch: Stretch, said: float) -> Diagnosis:
        error = said - stretch.count_after(len(stretch.stages))
        slips = tuple(
            slip._replace(weight=slip.weight * self._made[slip.cause])
            for slip in possible_slips(stretch)
            if slip.error == error
        )
        for cause, chance in _chances(slips).items():
            self._made[cause] += chance
        return Diagnosis(stretch, said, slips)


def _chances(slips: Iterable[Slip]) -> Mapping[Cause, float]:
    weights: dict[Cause, float] = defaultdict(float)
    for slip in slips:
        weights[slip.cause] += slip.weight
    return {cause: weight / sum(weights.values()) for cause, weight in weights.items()}


def _doubt(slips: list[Slip]) -> float:
    """The entropy of the cause among these slips, times their weight."""
    entropy = -sum(chance * log(chance) for chance in _chances(slips).values())
    return entropy * sum(slip.weight for slip in slips)
