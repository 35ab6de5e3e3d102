"""What the question bar shows for a prompt."""

from dataclasses import dataclass
from enum import Enum, auto


class Input(Enum):
    """What is typed or set beside the buttons. As a choice's reply, it stands for that value."""

    BET = auto()
    COUNT = auto()
    CARDS = auto()
    SEQUENCE = auto()
    DEPTH = auto()


@dataclass(frozen=True)
class Choice:
    text: str
    key: str
    reply: object
    primary: bool = False


@dataclass(frozen=True)
class Asking:
    """A ``quiz`` is graded, and is framed in gold. ``how`` explains the way to answer it."""

    title: str
    note: str = ""
    choices: tuple[Choice, ...] = ()
    input: Input | None = None
    quiz: bool = False
    how: tuple[str, ...] = ()
