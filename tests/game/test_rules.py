import subprocess
import sys

import pytest
from hypothesis import given

from bjtrainer import Rules
from bjtrainer.game.rules import presets
from tests.game.any_rules import any_rules


@pytest.mark.parametrize(
    "text",
    [
        "6D H17 DAS LS RSA",
        "rsa,ls, das;h17/6d",
        "6D-H17-DAS-LS-RSA",
        " h17 | LS_rsa\n",
        "H17.LS.RSA",
    ],
)
def test_shorthand_is_read_in_any_case_order_or_separator(text):
    assert Rules.parse(text) == Rules(hit_soft_17=True, surrender="late", resplit_aces=True)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("2D NDAS D9", {"decks": 2, "double_after_split": False, "double_on": "9-11"}),
        ("D10 ES10 6:5", {"double_on": "10-11", "surrender": "early-10", "blackjack_pays": 1.2}),
        (
            "ES ENHC HSA SP2",
            {"surrender": "early", "hole_card": "none", "hit_split_aces": True, "max_hands": 2},
        ),
        ("ENHC OBO", {"hole_card": "none-obo"}),
        ("H17:8D:6:5", {"hit_soft_17": True, "decks": 8, "blackjack_pays": 1.2}),
        ("H17:6:5", {"hit_soft_17": True, "blackjack_pays": 1.2}),
        ("S17.2D", {"decks": 2}),
    ],
)
def test_each_word_sets_its_rule(text, fields):
    assert Rules.parse(text) == Rules(**fields)


@given(any_rules)
def test_rules_read_back_from_their_own_shorthand(rules):
    assert Rules.parse(str(rules)) == rules


def test_a_preset_is_read_by_its_name():
    assert Rules.parse("atlantic  CITY") == Rules(decks=8, surrender="late")
    assert len({Rules.parse(name) for name in presets()}) == len(presets())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6D H17 S17", "H17 and S17 contradict"),
        ("2D 6D", "2D and 6D contradict"),
        ("9D", "decks must be"),
        ("-6D", "'-6D' is not a rule"),
        ("1.5D", "'1.5D' is not a rule"),
        ("6D XYZ", "'XYZ' is not a rule"),
        ("SP5", "max_hands"),
        ("6:0", "not a rule"),
        ("1:2", "blackjack_pays"),
        ("", "No rules given"),
        (None, "must be text"),
    ],
)
def test_bad_shorthand_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        Rules.parse(text)


@pytest.mark.parametrize(
    "field",
    [
        {"decks": 0},
        {"decks": 2.5},
        {"decks": True},
        {"max_hands": 5},
        {"double_on": "8-11"},
        {"surrender": True},
        {"hole_card": "european"},
        {"hit_soft_17": "no"},
        {"blackjack_pays": float("nan")},
        {"blackjack_pays": "3:2"},
    ],
)
def test_impossible_rules_name_the_field(field):
    with pytest.raises(ValueError, match=next(iter(field))):
        Rules(**field)


def test_the_package_and_a_round_need_neither_qt_nor_numba():
    program = (
        "import sys, bjtrainer; bjtrainer.play_round(bjtrainer.Rules(), 'T 7 T T', 'S');"
        "print([name for name in ('PySide6', 'numba') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
