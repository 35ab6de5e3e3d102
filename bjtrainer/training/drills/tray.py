"""The discard tray as a scene."""

from dataclasses import dataclass

from bjtrainer.training.drills.drill import Level, Setup
from bjtrainer.training.drills.scenes import Scene, Sign


@dataclass(frozen=True)
class Tray(Scene):
    """Seen from ``turn`` degrees to its right and ``tilt`` above. ``zone`` counts upwards."""

    cards: int
    decks: int
    ruler: bool = False
    turn: float = 18
    tilt: float = 14
    zone: range = range(0)


def tray_from_a_seat(setup: Setup, cards: int, signs: tuple[Sign, ...] = ()) -> Tray:
    """A learner has a ruler and keeps one seat. In a casino the seat is anywhere."""
    decks = setup.settings.table.rules.decks
    if setup.level is Level.LEARN:
        return Tray(cards, decks, ruler=True, signs=signs)
    turn, tilt = setup.by_level((0, 0), (25, 18), (45, 30))
    return Tray(
        cards,
        decks,
        turn=setup.rng.uniform(-turn, turn),
        tilt=setup.rng.uniform(10, tilt),
        signs=signs,
    )
