import numpy as np
import pytest

from bjtrainer.tracking.skill import (
    GUESSING,
    MCDOWELL,
    Record,
    chance_to_tell,
    hits_in_13,
    tries_to_tell,
)

# From the model in McDowell's "Blackjack Ace Prediction": 0 to 6 hits in 13 tries.
SKILLED = [0.14667, 0.31038, 0.29481, 0.1663, 0.06212, 0.01622, 0.00304]
UNSKILLED = [0.34577, 0.39087, 0.19473, 0.0565, 0.01063, 0.00137, 0.00012]


def test_skill_hits_in_13_tries_85_times_in_100_and_guessing_65():
    assert hits_in_13(42)[:7] == pytest.approx(SKILLED, abs=1e-5)
    assert hits_in_13(24)[:7] == pytest.approx(UNSKILLED, abs=1e-5)


def test_mcdowells_skill_shows_four_times_in_five_after_some_200_tries():
    tries = tries_to_tell(MCDOWELL)
    assert 180 < tries < 220
    assert chance_to_tell(MCDOWELL, tries - 1) < 0.8 <= chance_to_tell(MCDOWELL, tries)
    hits = np.random.default_rng(1).binomial(tries, MCDOWELL, 500)
    shown = [Record(int(n), tries).chance_by_luck <= 0.025 for n in hits]
    assert np.mean(shown) == pytest.approx(0.8, abs=0.07)


def test_guessing_never_shows_as_skill():
    assert tries_to_tell(GUESSING) is tries_to_tell(0) is None
    assert 0.015 < chance_to_tell(GUESSING, 300) < 0.025


def test_a_record_of_all_hits_or_none_has_its_figures():
    assert Record(2, 2).chance_by_luck == pytest.approx(1 / 169)
    assert Record(0, 5_000).chance_by_luck == pytest.approx(1)
    assert Record(0, 3).hits_in_13()[0] == Record(3, 3).hits_in_13()[13] == 1
    assert (chance_to_tell(0, 5), chance_to_tell(1, 5)) == (0, 1)
