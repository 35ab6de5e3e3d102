"""How fast things move."""

from enum import IntEnum

from bjtrainer.training.speed import Speed

_STRETCH = {Speed.SLOW: 2.0, Speed.STEADY: 1.4, Speed.BRISK: 1.0, Speed.FAST: 0.5, Speed.INSTANT: 0}


class Motion(IntEnum):
    """Milliseconds at brisk speed."""

    DEAL = 220
    BETWEEN_CARDS = 90
    FLIP = 180
    CHIPS = 260
    SCOOP = 400
    RIFFLE = 600
    CUT = 350
    ODDS_REVEAL = 500
    FEEDBACK = 160
    THOUGHT = 450
    GLANCE = 1100


def duration(motion: int, speed: Speed) -> int:
    """Milliseconds that a motion takes at this speed; none when instant."""
    return round(motion * _STRETCH[speed])
