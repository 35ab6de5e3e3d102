from decimal import Decimal

import numpy as np
import pytest

from bjtrainer.bankroll.kelly import Prospect
from bjtrainer.bankroll.paths import Paths, fixed_bets, flat_bets, follow, kelly_bets
from bjtrainer.bankroll.ramp import BetLimits, Ramp, RampStep
from bjtrainer.bankroll.risk import trip_ruin

POOR, RICH = Prospect(-0.01, 1.0, 0.5), Prospect(0.1, 1.0, 0.5)
RAMP = Ramp(
    {
        -1: RampStep(0.3, POOR, Decimal(0)),
        0: RampStep(0.4, POOR, Decimal(10)),
        1: RampStep(0.3, RICH, Decimal(50), 2),
    },
    1.0,
)


def path_of(policy, bankroll, *rounds):
    """Each round is its count and the results of two hands."""
    table, path = np.array(rounds, float), np.full(len(rounds) + 1, float(bankroll))
    follow(policy, table[:, 0].astype(np.int16), table[:, 1:].copy(), path)
    return path.tolist()[1:]


def test_a_ramp_sits_out_and_spreads_to_two_hands_while_flat_bets_do_neither():
    rounds = (-7, 1, 1), (0, 1.5, -1), (9, -1, -2)
    assert path_of(fixed_bets(RAMP, 10), 1000, *rounds) == [1000, 1015, 865]
    assert path_of(flat_bets(RAMP, 10), 1000, *rounds) == [1010, 1025, 1015]


def test_kelly_is_resized_for_every_round_in_chips_and_within_the_limits():
    kelly = kelly_bets(RAMP, 1.0, BetLimits(10, 120, 5), 20)
    # Each of two hands takes 0.1 ÷ 1.5 of the bankroll: $100, then $115, then the maximum.
    rounds = (1, 1, 1), (1, 1, 1), (1, -1, 0), (0, 1, 1)
    assert path_of(kelly, 1500, *rounds) == [1700, 1930, 1810, 1820]


def test_no_bet_exceeds_the_bankroll_and_a_broke_player_stays_broke():
    assert path_of(fixed_bets(RAMP, 10), 30, (1, 1, 1), (1, -2, 1), (1, 1, 1)) == [60, 0, 0]


def test_the_share_of_paths_that_go_broke_is_the_trip_ruin():
    ramp = Ramp({0: RampStep(1.0, RICH, Decimal(1))}, 1.0)
    paths, rng = Paths({"flat": fixed_bets(ramp, 1)}, 20, 2000), np.random.default_rng(1)
    for _ in range(paths.most):
        paths.add(np.zeros(1000, np.int16), np.where(rng.random((1000, 1)) < 0.51, 1.0, -1.0))
    fan = paths.fans()["flat"]
    assert fan.broke.value == pytest.approx(trip_ruin(0.02, 1, 20, 1000), abs=4 * fan.broke.error)
    assert fan.halved.value > fan.broke.value
    assert (np.diff(fan.bands, axis=0) >= 0).all()
    assert [end.value for end in fan.ends] == pytest.approx(fan.bands[:, -1])
