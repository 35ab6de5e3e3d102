import json

import pytest

from bjtrainer.cli.main import main


def figures(capsys, flags):
    assert main(["risk", *flags.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_risk_prints_the_worked_example(capsys):
    found = figures(capsys, "--win 0.015 --sd 3 --bankroll 400 --rounds 10,000")
    expected = {"lifetime_ruin": 0.2636, "trip_ruin": 0.08671, "n0": 40_000, "score": 25}
    assert found == pytest.approx(expected | {"losing": False}, abs=5e-6)


def test_without_rounds_there_is_no_trip(capsys):
    assert figures(capsys, "--win 0.015 --sd 3 --bankroll 10,000")["trip_ruin"] is None


@pytest.mark.parametrize("win", ["-0.005", "-5e-3", "-.005", "−0.005", "0"])
def test_a_losing_game_is_sure_ruin_in_valid_json(capsys, win):
    found = figures(capsys, f"--win {win} --sd 1.15 --bankroll 1e9 --rounds 1000")
    assert found == {"lifetime_ruin": 1, "trip_ruin": 0, "n0": None, "score": 0, "losing": True}


@pytest.mark.parametrize(("win", "words"), [("-0.005", "losing game"), ("0.015", "26.360%")])
def test_the_readable_table_gives_the_risk_or_says_that_the_game_loses(capsys, win, words):
    assert main(["risk", "--win", win, "--sd", "3", "--bankroll", "400", "--rounds", "50"]) == 0
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--win 0.01 --sd 3 --bankroll 0", "bankroll must be more than zero"),
        ("--win 0.01 --sd 3 --bankroll -5", "bankroll must be more than zero"),
        ("--win 0.01 --sd 0 --bankroll 400", "standard deviation must be more than zero"),
        ("--win nan --sd 3 --bankroll 400", "win must be a number"),
        ("--win 0,015 --sd 3 --bankroll 400", "'0,015' is not a number"),
        ("--win 0.01 --sd 3 --bankroll inf", "bankroll must be from"),
        ("--win 0.01 --sd 3 --bankroll 400 --rounds 0", "--rounds"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(capsys, flags, cause):
    assert main(["risk", *flags.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
