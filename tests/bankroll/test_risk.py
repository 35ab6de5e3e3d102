import math
from itertools import product

import numpy as np
import pytest

from bjtrainer.bankroll import risk
from bjtrainer.errors import InputError

# Rounds like a flat bettor's: doubles and splits, losses, pushes, wins and blackjacks.
RESULTS = np.array([-2, -1, 0, 1, 1.5, 2])
WINNING = np.array([0.04, 0.425, 0.085, 0.335, 0.05, 0.065])
LOSING = np.array([0.045, 0.445, 0.085, 0.325, 0.045, 0.055])
# A round carries a path past a level by about this many standard deviations (Siegmund, 1979).
OVERSHOOT = 0.583


def agrees(happened, chance):
    error = math.sqrt(chance * (1 - chance) / len(happened))
    return happened.mean() == pytest.approx(chance, abs=4 * error)


def test_the_worked_example_gives_its_published_figures():
    assert risk.n0(0.015, 3) == pytest.approx(40_000)
    assert risk.score(0.015, 3) == pytest.approx(25)
    assert risk.lifetime_ruin(0.015, 3, 400) == pytest.approx(0.26360, abs=5e-6)
    assert risk.trip_ruin(0.015, 3, 400, 10_000) == pytest.approx(0.08671, abs=5e-6)


@pytest.mark.parametrize("chances", [WINNING, LOSING])
def test_ruin_and_goals_agree_with_simulated_paths(chances):
    win = RESULTS @ chances
    sd = math.sqrt(RESULTS**2 @ chances - win**2)
    paths = np.random.default_rng(1).choice(RESULTS, (6000, 800), p=chances).cumsum(axis=1)
    broke, ahead = (np.maximum.accumulate(side, axis=1) for side in (paths < -15.2, paths > 20.2))
    bankroll, gain = 15.2 + OVERSHOOT * sd, 20.2 + OVERSHOOT * sd
    for rounds in (150, 800):
        assert agrees(broke[:, rounds - 1], risk.trip_ruin(win, sd, bankroll, rounds))
        reached = (ahead & ~broke)[:, :rounds].any(axis=1)
        assert agrees(reached, risk.goal_chance_within(win, sd, bankroll, gain, rounds))
    settled = (ahead | broke)[:, -1]
    assert agrees(reached[settled], risk.goal_chance(win, sd, bankroll, gain))


def test_a_long_enough_trip_is_a_lifetime():
    assert risk.trip_ruin(0.015, 3, 400, 1e9) == pytest.approx(risk.lifetime_ruin(0.015, 3, 400))
    # Just short of the rounds at which the series gives way to the limit.
    within = risk.goal_chance_within(0.015, 3, 400, 400, 639_000)
    assert within == pytest.approx(risk.goal_chance(0.015, 3, 400, 400), abs=1e-12)


def test_a_fair_game_reaches_a_goal_in_proportion_to_the_bankroll():
    assert risk.goal_chance(0, 3, 300, 100) == 0.75
    assert risk.goal_chance(1e-12, 3, 300, 100) == pytest.approx(0.75)


@pytest.mark.parametrize("chance", [1e-9, 0.05, 0.9])
def test_the_money_for_a_risk_has_that_risk(chance):
    bankroll = risk.bankroll_for_risk(0.015, 3, chance)
    assert risk.lifetime_ruin(0.015, 3, bankroll) == pytest.approx(chance)
    for win in (0.015, 0, -0.015):
        cash = risk.cash_for_risk(win, 3, chance, 2000)
        assert risk.trip_ruin(win, 3, cash, 2000) == pytest.approx(chance)


def test_a_losing_game_is_sure_ruin_and_is_given_no_bankroll():
    assert risk.lifetime_ruin(-0.005, 1.15, 1e12) == 1
    assert (risk.n0(-0.005, 1.15), risk.score(-0.005, 1.15)) == (math.inf, 0)
    with pytest.raises(InputError, match="loses"):
        risk.bankroll_for_risk(-0.005, 1.15, 0.05)


def test_a_large_bankroll_in_a_losing_game_lasts_until_the_expected_loss_reaches_it():
    before, at, after = (risk.trip_ruin(-0.01, 1, 1e6, rounds) for rounds in (9e7, 1e8, 1.1e8))
    assert before < 1e-20
    assert at == pytest.approx(0.5 + 1 / (200 * math.sqrt(math.tau)), abs=1e-7)
    assert after == 1


def test_every_chance_is_a_chance_however_extreme_the_input():
    sizes = [risk.SMALLEST, 1e-3, 1, 1e6, risk.LARGEST]
    wins = [0, 5e-324, *sizes, *(-size for size in sizes)]
    for win, sd, bankroll, rounds in product(wins, sizes, sizes, sizes):
        assert 0 <= risk.trip_ruin(win, sd, bankroll, rounds) <= 1
        assert 0 <= risk.goal_chance_within(win, sd, bankroll, 1e3, rounds) <= 1
        assert 0 <= risk.lifetime_ruin(win, sd, bankroll) <= 1
        assert risk.n0(win, sd) > 0
        assert math.isfinite(risk.score(win, sd))


@pytest.mark.parametrize("chance", [0, 1, math.nan])
def test_a_risk_lies_between_never_and_always(chance):
    with pytest.raises(InputError, match="risk"):
        risk.cash_for_risk(0.015, 3, chance, 100)
