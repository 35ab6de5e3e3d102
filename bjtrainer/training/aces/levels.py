"""How much help the ace cycle gives."""

from enum import StrEnum

from bjtrainer.shuffling.shuffle import Shuffle


class AceLevel(StrEnum):
    """Learning starts with a perfect dealer, whose gaps are exact, and goes on to a real one."""

    LEARN_PERFECT = "learn-perfect"
    LEARN = "learn"
    PRACTISE = "practise"
    CASINO = "casino"

    @property
    def heading(self) -> str:
        dealers = {AceLevel.LEARN_PERFECT: "a perfect dealer", AceLevel.LEARN: "a real dealer"}
        return f"Learn, with {dealers[self]}" if self.is_learning else self.capitalize()

    @property
    def is_learning(self) -> bool:
        return self in (AceLevel.LEARN_PERFECT, AceLevel.LEARN)

    @property
    def lesson_shuffle(self) -> Shuffle:
        return Shuffle(dealer="perfect" if self is AceLevel.LEARN_PERFECT else "casino")
