"""How runs and their times are written."""

from bjtrainer.training.drills.drill import Level
from bjtrainer.training.drills.results import DrillRun, Standing


def seconds_text(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def run_text(run: DrillRun) -> str:
    return f"{run.right}/{run.answers} · {seconds_text(run.median_seconds)}"


def best_text(standing: Standing, level: Level) -> str:
    best = standing.best(level)
    return f"Your best: {run_text(best)}" if best else "No best at this level yet"
