"""Fitting drills into ten minutes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bjtrainer.training.coach.levels import level_for, moved
from bjtrainer.training.drills.drill import Drill, Level, Request
from bjtrainer.training.drills.facts import drill_for
from bjtrainer.training.drills.results import DrillRun

SECONDS = 600
SECONDS_A_FACT = 4
MOST_PARTS = 5

_FACTS_OF = {"flash_cards": "chart plays", "many_cards": "long hands", "at_the_edge": "indices"}
_READING_SECONDS = 15  # For a drill's instructions and summary.
_UNTRIED_SECONDS = {Level.LEARN: 100, Level.PRACTISE: 120, Level.CASINO: 180}
_LONGEST_RUN = 360  # A run that took longer was probably paused.


class Part(NamedTuple):
    name: str
    request: Request
    seconds: float

    def __str__(self) -> str:
        return f"{self.name} · {max(round(self.seconds / 60), 1)} min"


def fact_parts(facts: Sequence[str]) -> list[Part]:
    """A part for each drill that asks some of them."""
    parts = []
    for key in dict.fromkeys(map(drill_for, facts)):
        focus = tuple(fact for fact in facts if drill_for(fact) == key)
        name = f"{len(focus)} {_FACTS_OF[key]}"
        seconds = _READING_SECONDS + SECONDS_A_FACT * len(focus)
        parts.append(Part(name, Request(key, focus=focus), seconds))
    return parts


def skill_part(drill: Drill, runs: Sequence[DrillRun], harder: int = 0) -> Part:
    """It is expected to take as long as it last did at that level."""
    level = moved(level_for(drill, runs), harder)
    alike = (run for run in reversed(runs) if (run.drill, run.level) == (drill.key, level))
    took = ((run.ended - run.began).total_seconds() for run in alike if run.whole)
    seconds = min(next(took, _UNTRIED_SECONDS[level]), _LONGEST_RUN)
    name = f"{drill.name}, harder" if harder else drill.name
    return Part(name, Request(drill.key, level), _READING_SECONDS + seconds)


def ten_minutes(wanted: Iterable[Part]) -> tuple[Part, ...]:
    """In order, each part that brings the total nearer to ten minutes."""
    parts: dict[Request, Part] = {}
    for part in wanted:
        taken = sum(chosen.seconds for chosen in parts.values())
        if len(parts) < MOST_PARTS and taken + part.seconds / 2 <= SECONDS:
            parts.setdefault(part.request, part)
    return tuple(parts.values())
