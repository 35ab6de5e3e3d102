"""A diagnosis in words that claim no more than it knows."""

from bjtrainer.strategy.counting import signed
from bjtrainer.training.slips.diagnosis import Diagnosis, FollowUp, Suspect
from bjtrainer.training.slips.trail import DEAL, DEALER_DRAWS, HOLE_CARD, PAY_OFF, Stretch

_LIKELY = 0.75
_WHEN = {
    DEAL: "after the deal",
    HOLE_CARD: "just after the hole card was turned",
    DEALER_DRAWS: "once the dealer had drawn",
    PAY_OFF: "when the round was over",
}


def finding(diagnosis: Diagnosis) -> str:
    suspects = diagnosis.suspects
    if not suspects:
        return "No single slip explains it, so there were probably several."
    first = suspects[0]
    if len(suspects) == 1:
        return f"One cause fits: {first.cause}."
    if first.chance >= _LIKELY:
        return f"Probably {first.cause}, though other causes fit."
    return f"Several causes fit. The likeliest is {first.cause}, then {suspects[1].cause}."


def evidence(diagnosis: Diagnosis, suspect: Suspect) -> str:
    others = suspect.ways - 1
    elsewhere = f" (or {others} other {'place' if others == 1 else 'places'})" if others else ""
    number = diagnosis.stretch.round_of(suspect.slip.places[0])
    return f"Round {number}: {suspect.slip.words}{elsewhere}"


def round_heading(stretch: Stretch, number: int) -> str:
    first, last = stretch.stages[0].round_number, stretch.stages[-1].round_number
    stages = [place for place, stage in enumerate(stretch.stages) if stage.round_number == number]
    before, after = (signed(stretch.count_after(stage)) for stage in (stages[0] - 1, stages[-1]))
    among = f" ({number - first + 1} of {last - first + 1})" if last > first else ""
    return f"Round {number}{among} took the count from {before} to {after}"


def question(diagnosis: Diagnosis, follow_up: FollowUp) -> str:
    number, name = diagnosis.stretch.stages[follow_up.stage]
    when = _WHEN.get(name, f"once {name.lower()}’s cards had shown")
    return f"If you remember: in round {number}, what was your count {when}?"
