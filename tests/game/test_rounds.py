"""rounds.json holds stacked rounds, most of them faults that other programs have shipped."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from bjtrainer import Rules, play_round

REFERENCE = json.loads(Path(__file__).with_name("rounds.json").read_text())


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["about"])
def test_reference_round(case):
    arguments = (Rules(**case["rules"]), case["cards"], case["actions"], case["bets"])
    if case.get("error"):
        with pytest.raises(ValueError, match="Cannot"):
            play_round(*arguments)
        return
    result = play_round(*arguments)
    assert result.net == Decimal(str(case["net"]))
    assert result.cards_used == case["cards_used"]
    if "discards" in case:
        assert " ".join(map(str, result.discards)) == case["discards"]


@pytest.mark.parametrize(
    ("about", "rules", "cards", "actions", "net", "used"),
    [
        ("insurance is lost, then the hand is played", "6D", "T A T 7", "IS", 5, 4),
        ("late surrender follows the peek", "LS", "T T 6 9", "R", -5, 4),
        ("early surrender comes before insurance", "ES", "T A 6 K", "NI", 0, 4),
        ("early surrender against a 9 is an ordinary play", "ES", "T 9 6 K", "R", -5, 4),
        ("a natural is not offered early surrender", "ES", "A T K 9", "", 15, 4),
        ("a hand of 21 stands by itself", "6D", "7 T 7 9 7", "H", 10, 5),
        ("split aces that draw an ace have no decision", "6D", "A 9 A T A A", "P", -20, 6),
        ("resplit aces may stand", "RSA", "A 9 A T A 9", "PS", 0, 6),
        ("a double after a split", "DAS", "4 6 4 T 7 T T T", "PDS", 30, 8),
        ("no hole card: the dealer takes none after a bust", "ENHC", "T T 6 T", "H", -10, 4),
        ("no hole card: a natural waits for the ten's card", "ENHC", "A T K A", "", 0, 4),
        ("no hole card: a natural is paid at once against a 9", "ENHC", "A 9 K", "", 15, 3),
        ("no hole card: insurance waits for a bust hand", "ENHC", "T A 6 T K", "IH", 0, 5),
        ("no hole card: both split hands are lost", "ENHC", "8 T 8 T T A", "PSS", -20, 6),
        (
            "no hole card: late surrender loses all to a blackjack",
            "ENHC LS",
            "T T 6 A",
            "R",
            -10,
            4,
        ),
        ("no hole card: early surrender saves half", "ENHC ES", "T T 6", "R", -5, 3),
        ("original bets only: one of a split", "OBO", "8 T 8 T T A", "PSS", -10, 6),
        ("original bets only: a bust split comes back", "OBO", "8 T 8 T 7 T A", "PSH", -10, 7),
        ("original bets only: without a blackjack it is lost", "OBO", "T T 6 T 5", "D", -20, 5),
    ],
)
def test_rule(about, rules, cards, actions, net, used):
    result = play_round(Rules.parse(rules), cards, actions)
    assert (result.net, result.cards_used) == (net, used), about


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "cause"),
    [
        ("6D", "T 7 6 T", "R", "not in this game"),
        ("ES10", "T A 6 9", "NR", "not against an ace"),
        ("ES", "T T 6 9", "NR", "already declined"),
        ("LS", "8 6 8 T 8", "PR", "not after a split"),
        ("NDAS", "8 6 8 T 3 T", "PD", "not after a split"),
        ("D10", "5 6 4 T T", "D", "hard 10–11 only"),
        ("D9", "A 6 8 T T", "D", "hard 9–11 only"),
        ("SP2", "8 6 8 T 8", "PP", "2 hands at most"),
        ("SP1", "8 6 8 T", "P", "not in this game"),
        ("RSA", "A 6 A T A", "PH", "aces get one card"),
        ("6D", "T A 6 9", "H", "insure or decline"),
        ("6D", "T 7 6 T", "", "missing"),
        ("6D", "T 7 T T", "SS", "round is over"),
        ("6D", "T 7 6 T", "X", "'X' is not an action"),
        ("6D", "T 7 6 T", "H", "more than the 4 cards"),
        ("6D", "A 5 K", "", "more than the 3 cards"),
        ("6D", "T 7 1 T", "S", "'1' in"),
    ],
)
def test_refusal_names_its_cause(rules, cards, actions, cause):
    with pytest.raises(ValueError, match=cause):
        play_round(Rules.parse(rules), cards, actions)


@pytest.mark.parametrize("bets", [(), (0,), (-5,), ("ten",), (float("nan"),), (1,) * 8, 10, "10"])
def test_impossible_bets_are_refused(bets):
    with pytest.raises(ValueError, match=r"[Bb]et"):
        play_round(Rules(), "T 7 T T", "S", bets)


def test_cards_are_spelled_as_they_were_given():
    result = play_round(Rules(), "10h, 7c, k♠, t", "s")
    assert [str(card) for card in result.discards] == ["7c", "t", "10h", "k♠"]
