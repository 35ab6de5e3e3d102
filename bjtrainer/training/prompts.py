"""What the table asks, and how each reply is read. A reply that is refused changes nothing."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, TypeVar

from bjtrainer.errors import IllegalActionError, InputError
from bjtrainer.game.hands import Action
from bjtrainer.game.money import dollars
from bjtrainer.game.round import Decision
from bjtrainer.training.grade import Quiz
from bjtrainer.training.settings import Settings, Table

Reply = TypeVar("Reply", covariant=True)

_NUMBER = re.compile(r"[+-]?(\d{1,4}([.,]\d{0,4})?|[.,]\d{1,4})")
_WHOLE_DOLLARS = re.compile(r"\$?(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.0{0,2})?")


class Prompt(ABC, Generic[Reply]):
    @abstractmethod
    def read(self, reply: object) -> Reply:
        """The reply as the sitting takes it. Raises InputError if it makes no sense here."""


class Command(Enum):
    HINT = auto()
    NOTE_KEY = auto()
    SKIP_TO_KEY = auto()
    SHUFFLE = auto()
    NEW_BANKROLL = auto()


@dataclass(frozen=True, kw_only=True)
class BetweenRounds(Prompt[Command | Settings | Decimal]):
    """Nothing is at stake, so commands and new settings for the same table are taken."""

    commands: frozenset[Command]

    def read(self, reply: object) -> Command | Settings | Decimal:
        if isinstance(reply, Settings) or (isinstance(reply, Command) and reply in self.commands):
            return reply
        raise IllegalActionError("That cannot be done now")


class ShoeOver(BetweenRounds):
    """The cut card is out."""


class Broke(BetweenRounds):
    """The bankroll does not cover the minimum."""


@dataclass(frozen=True, kw_only=True)
class BetPrompt(BetweenRounds):
    """Takes the bet for each of the user's boxes, as typed. Zero sits the round out.

    ``offered`` is the last bet, or the ramp's if betting is automatic. ``steps`` are the ramp's
    bets that the bankroll covers, after zero.
    """

    offered: Decimal
    steps: tuple[Decimal, ...]
    automatic: bool
    table: Table
    boxes: int
    bankroll: Decimal

    def read(self, reply: object) -> Command | Settings | Decimal:
        if not isinstance(reply, str | int | Decimal):
            return super().read(reply)
        typed = _WHOLE_DOLLARS.fullmatch(str(reply).strip())
        if not typed:
            raise InputError(f"“{str(reply)[:12]}” is not a bet. Type whole dollars, such as 25.")
        bet = Decimal(typed[1].replace(",", ""))
        if bet * self.boxes > self.bankroll:
            on_each = f" on {self.boxes} boxes" if self.boxes > 1 else ""
            have = dollars(self.bankroll)
            raise InputError(f"{dollars(bet)}{on_each} is more than your bankroll of {have}.")
        if bet and not self.table.minimum_bet <= bet <= self.table.maximum_bet:
            limits = f"{dollars(self.table.minimum_bet)} to {dollars(self.table.maximum_bet)}"
            raise InputError(f"{dollars(bet)} is outside the table’s limits of {limits}.")
        return bet


@dataclass(frozen=True)
class PlayQuestion(Prompt[Action | Command]):
    decision: Decision

    def read(self, reply: object) -> Action | Command:
        if reply is Command.HINT:
            return Command.HINT
        if not isinstance(reply, Action):
            raise IllegalActionError("Finish the hand first")
        self.decision.check(reply)
        return reply


@dataclass(frozen=True)
class CountQuestion(Prompt[Fraction]):
    quiz: Quiz

    def read(self, reply: object) -> Fraction:
        text = "".join(str(reply).replace("−", "-").replace("–", "-").split())
        if not text:
            raise InputError("Type the count first, such as 3 or −2.")
        if not _NUMBER.fullmatch(text):
            raise InputError(f"“{text[:12]}” is not a count. Type a number, such as 3 or −2.")
        count = Fraction(text.replace(",", "."))
        if self.quiz is Quiz.RUNNING_COUNT and count.denominator != 1:
            raise InputError("A Hi-Lo running count is a whole number.")
        return count


@dataclass(frozen=True)
class YesOrNo(Prompt[bool]):
    def read(self, reply: object) -> bool:
        if not isinstance(reply, bool):
            raise InputError("Answer yes or no.")
        return reply
