"""The tests' perfect player over varied rules: ``python -m benchmarks.perfect_player``."""

from collections import Counter

from tests.training.perfect_player import PerfectPlayer
from tests.training.sittings import sit, turns_of, varied_settings

GAMES = 100
ROUNDS = 1000


def main() -> None:
    verdicts: Counter[tuple[str, str]] = Counter()
    for seed in range(1000, 1000 + GAMES):
        settings = varied_settings(seed)
        for turn in turns_of(sit(settings, seed), PerfectPlayer(settings).reply, ROUNDS):
            verdicts.update((a.grade.step, a.grade.verdict) for a in turn.news.answers)
    print(f"{GAMES * ROUNDS:,} rounds in {GAMES} games, {verdicts.total():,} answers")
    for (step, verdict), answers in sorted(verdicts.items()):
        print(f"{step:<16} {verdict:<6} {answers:>8,}")
    if any(verdict != "right" for _, verdict in verdicts):
        raise SystemExit("The perfect player was not always marked right")


if __name__ == "__main__":
    main()
