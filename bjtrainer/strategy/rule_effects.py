"""What each rule adds to a game or costs it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bjtrainer.bundled import read_toml
from bjtrainer.exact.api import game_value
from bjtrainer.game.rules import Rules

# A change of a rule that cannot come into play moves the value by rounding at most.
_NOTHING = 1e-12


class RuleEffect(NamedTuple):
    change: str
    rules: Rules  # The game after the change.
    gain: float  # To the player, per round off the top.
    house_edge: float


def rule_effects(rules: Rules) -> Iterator[RuleEffect]:
    """Each single change that matters to this game, as it is worked out."""
    for change, fields in read_toml("rule_changes.toml").items():
        if abs(gain := gain_from(rules, **fields)) > _NOTHING:
            changed = replace(rules, **fields)
            yield RuleEffect(change, changed, gain, -off_the_top(changed))


def gain_from(rules: Rules, **changes: Any) -> float:
    return off_the_top(replace(rules, **changes)) - off_the_top(rules)


@lru_cache(maxsize=256)
def off_the_top(rules: Rules) -> float:
    return game_value(rules)
