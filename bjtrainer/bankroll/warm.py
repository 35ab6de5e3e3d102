"""Get the kernel that follows a bankroll ready before anyone waits for it."""

from decimal import Decimal

import numpy as np

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.bankroll.paths import Paths, fixed_bets
from bjtrainer.bankroll.ramp import Ramp, RampStep


def warm_up() -> None:
    ramp = Ramp({0: RampStep(1.0, Prospect(0.0, 1.0, 0.0), Decimal(1))}, 1.0)
    Paths({"": fixed_bets(ramp, 1)}, 1.0, 1).add(np.zeros(1, np.int16), np.zeros((1, 1)))
