"""What the selftest measures: the time to the first window, stalls and memory."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from PySide6.QtCore import QObject, Qt, QTimer

_BEAT_MS = 2
_BEATS_PER_MEMORY_READING = 25


def seconds_since_process_start() -> float:
    started = psutil.Process().create_time()
    if sys.platform == "linux":
        # Linux gives the boot time in whole seconds, but the time since boot exactly.
        return time.clock_gettime(time.CLOCK_BOOTTIME) - (started - psutil.boot_time())
    return time.time() - started


class Gauges(QObject):
    """A stall is the gap between two beats of a fast timer on the GUI thread."""

    def __init__(self) -> None:
        super().__init__()
        self.first_window_s: float | None = None
        self.longest_stall_ms = 0.0
        self.peak_memory_mb = 0.0
        self._process = psutil.Process()
        self._beats = 0
        self._last_beat = 0.0
        self._timer = QTimer(self, interval=_BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def start(self) -> None:
        self.first_window_s = seconds_since_process_start()
        self._last_beat = time.perf_counter()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    @contextmanager
    def not_counting(self) -> Iterator[None]:
        """For the selftest's own work on the GUI thread, such as saving a screenshot."""
        began = time.perf_counter()
        yield
        self._last_beat += time.perf_counter() - began

    def _beat(self) -> None:
        now = time.perf_counter()
        self.longest_stall_ms = max(self.longest_stall_ms, 1000 * (now - self._last_beat))
        self._last_beat = now
        if self._beats % _BEATS_PER_MEMORY_READING == 0:
            self.peak_memory_mb = max(self.peak_memory_mb, self._process.memory_info().rss / 1e6)
        self._beats += 1
