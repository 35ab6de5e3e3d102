"""The time that an answer takes, without pauses."""

import time
from collections.abc import Callable


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._banked = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._clock() - self._since)

    def reset(self) -> None:
        self._banked = 0.0
        self._since = None if self._since is None else self._clock()

    def set_running(self, running: bool) -> None:
        self._banked = self.seconds
        self._since = self._clock() if running else None
