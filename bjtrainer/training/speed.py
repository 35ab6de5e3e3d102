"""The dealer's pace."""

from enum import StrEnum


class Speed(StrEnum):
    SLOW = "slow"
    STEADY = "steady"
    BRISK = "brisk"
    FAST = "fast"
    INSTANT = "instant"

    def stepped(self, steps: int) -> "Speed":
        """The speed that many steps faster, stopping at either end."""
        speeds = list(Speed)
        return speeds[min(max(speeds.index(self) + steps, 0), len(speeds) - 1)]
