"""Run a simulation on all cores."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import count

import psutil

from bjtrainer.errors import whole_number
from bjtrainer.simulation.game import game_of
from bjtrainer.simulation.setup import MOST_ROUNDS, MOST_THREADS, SimulationSetup
from bjtrainer.simulation.tally import Tally

_SECONDS_BETWEEN_REPORTS = 0.1
_POLL_SECONDS = 0.015
_SLICES_AHEAD = 2  # For each thread, so that none waits while a result is added up.


def simulate(
    setup: SimulationSetup,
    rounds: int,
    seed: int,
    *,
    threads: int | None = None,
    progress: Callable[[Tally], object] | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Tally:
    """Play exactly this many rounds. If cancelled, return the tally so far.

    ``progress`` is given the tally after the first slice, then ten times a second, and at the end.
    Both functions are called on the caller's thread. No more threads run than there are cores.
    """
    rounds = whole_number("The number of rounds", rounds, 1, MOST_ROUNDS)
    asked = MOST_THREADS if threads is None else threads
    threads = whole_number("The number of threads", asked, 1, MOST_THREADS)
    threads = min(threads, psutil.cpu_count() or 1)
    game, tally, report_at = game_of(setup), Tally.empty(len(setup.played)), 0.0
    ahead: deque[Future[Tally]] = deque()
    pool = ThreadPoolExecutor(threads, "simulation")
    try:
        for number in count():
            left = rounds - tally.rounds
            if not left:
                break
            # No more slices are begun than the rounds left are likely to need.
            needed = 1 + left * number // tally.rounds if number else threads
            while len(ahead) < min(_SLICES_AHEAD * threads, needed):
                ahead.append(pool.submit(game.play_slice, seed, number + len(ahead), left))
            if not _finishes(ahead[0], cancelled):
                break
            # Slices are added in their own order, so the sums do not depend on the threads.
            played = ahead.popleft().result()
            tally += played if played.rounds <= left else game.play_slice(seed, number, left)
            if progress and (tally.rounds == rounds or time.monotonic() >= report_at):
                progress(tally)
                report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    finally:
        pool.shutdown(cancel_futures=True)
    return tally


def _finishes(work: Future[Tally], cancelled: Callable[[], bool]) -> bool:
    while not cancelled():
        if wait([work], _POLL_SECONDS).done:
            return True
    return False
