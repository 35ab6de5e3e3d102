"""The one route for work off the GUI thread."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThreadPool, Signal

from bjtrainer.errors import InputError

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Lane(Enum):
    """Each lane is one thread, which takes its jobs in order. No lane waits for another."""

    TABLE = auto()
    LAB = auto()
    RECORDS = auto()


@dataclass(eq=False)
class Job:
    """A cancelled job does not start, or has its result dropped."""

    done: Callable[[Any], object] | None = None
    refused: Callable[[str], object] | None = None
    failed: Callable[[], object] | None = None
    cancelled: bool = False


class JobRunner(QObject):
    failed = Signal(str)
    _arrived = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lanes = {lane: self._one_thread() for lane in Lane}
        self._latest: dict[str, Job] = {}
        self.closing = False
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        lane: Lane,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        *,
        refused: Callable[[str], object] | None = None,
        failed: Callable[[], object] | None = None,
        topic: str = "",
    ) -> None:
        """Call ``work`` on the lane's thread, then ``done`` with its result on the GUI thread.

        The message of an InputError goes to ``refused``. Any other failure is told by the
        ``failed`` signal, and then calls ``failed``. A job cancels the last one on its ``topic``.
        """
        job = Job(done, refused, failed)
        if topic:
            self._latest.get(topic, Job()).cancelled = True
            self._latest[topic] = job
        self._lanes[lane].start(partial(self._work, lane, job, work))

    def relay(self, callback: Callable[..., object]) -> Callable[..., None]:
        """A function for a job to call, as for progress, which calls back on the GUI thread."""
        return lambda *arguments: self._arrived.emit(Job(), partial(callback, *arguments))

    def shut_down(self) -> None:
        """Drop all results, finish what is being written, and wait for the threads."""
        self.closing = True
        for pool in self._lanes.values():
            pool.waitForDone()

    def _one_thread(self) -> QThreadPool:
        pool = QThreadPool(self)
        pool.setMaxThreadCount(1)
        pool.setExpiryTimeout(-1)
        # A thread's stack is 512 kB on macOS, which is too little for LLVM.
        pool.setStackSize(8 * 2**20)
        return pool

    def _work(self, lane: Lane, job: Job, work: Callable[[], object]) -> None:
        if job.cancelled or (self.closing and lane is not Lane.RECORDS):
            return
        try:
            result = work()
        except InputError as error:
            self._arrived.emit(job, partial(job.refused or self.failed.emit, str(error)))
        except Exception as error:
            _log.exception("A job failed")
            message = f"Something went wrong ({type(error).__name__}: {error})."
            self._arrived.emit(job, partial(self.failed.emit, message))
            if job.failed:
                self._arrived.emit(job, job.failed)
        else:
            if job.done:
                self._arrived.emit(job, partial(job.done, result))

    def _deliver(self, job: Job, callback: Callable[[], object]) -> None:
        if not (job.cancelled or self.closing):
            callback()
