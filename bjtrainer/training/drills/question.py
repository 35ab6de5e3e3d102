"""One question of a drill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from bjtrainer.training.drills.asks import Ask, Reply
from bjtrainer.training.drills.scenes import Scene
from bjtrainer.training.grade import Grade


class Frame(NamedTuple):
    """A scene that shows for a time. With None it waits for Space, and the clock runs."""

    scene: Scene
    seconds: float | None
    prompt: str = ""


@dataclass(frozen=True, kw_only=True)
class Question(Generic[Reply]):
    """The ``lead_in`` plays, then the ``scene`` shows until there is a reply.

    ``grade`` is called by the window, so anything slow is worked out before the question is made.
    After a mistake the ``reveal``, if there is one, stays until Space. Learners see the ``hint``.
    """

    prompt: str
    scene: Scene
    ask: Ask[Reply]
    right: Reply
    grade: Callable[[Reply], Grade]
    lead_in: tuple[Frame, ...] = ()
    reveal: Scene | None = None
    hint: str = ""
    fact: str = ""


AnyQuestion = Question[Any]
