"""A trial's figures and verdict, as they are shown."""

from bjtrainer.game.money import dollars
from bjtrainer.tracking.setup import BOXES
from bjtrainer.tracking.tally import AceTally, Measured
from bjtrainer.tracking.verdict import Stakes, Verdict
from bjtrainer.ui.theme import COLOURS
from bjtrainer.ui.widgets.stat import UNKNOWN
from bjtrainer.ui.widgets.table import Cell, Column, words

_ERROR = "After ± comes one standard error."
COLUMNS = (
    words("Shuffle", "The random row is what counting aces gives, with no key to go by.", 112),
    Column("Hit rate", meaning=f"How often the box picked got an ace as first card.\n{_ERROR}"),
    Column("Bets a shoe", meaning="A hit rate means nothing without the number of bets."),
    Column("Edge", meaning=f"What those bets won when played out.\n{_ERROR}"),
    Column("Win per hour", meaning=f"With the waiting bets on every box.\n{_ERROR}"),
)

QUESTION = "Can this shuffle be beaten?"
METHOD = (
    f"A player with a perfect memory takes {BOXES} boxes at your table and plays the basic chart. "
    "He bets the minimum on each, and raises the best one when the odds of aces give it an edge "
    "of over 1%. He keeps no count, and the cut is made at random."
)
_VERDICTS = {
    Verdict.BEATEN: (
        "✓ Yes, with a perfect memory",
        COLOURS.right,
        "That is with no key forgotten, no box lost to another player, and a house that lets you "
        "spread so far. Try it with only as many sequences as you can really hold.",
    ),
    Verdict.EATEN_BY_WAITING: (
        "✗ Not at these bets",
        COLOURS.wrong,
        "The keys do find aces, but the waiting bets cost more than the ace bets win.",
    ),
    Verdict.TOO_CLOSE: (
        "≈ Too close to call",
        COLOURS.close,
        "The keys do find aces, but so far luck could explain either a win or a loss.",
    ),
    Verdict.KEYS_ADD_NOTHING: (
        "✗ The keys show no gain",
        COLOURS.wrong,
        "These shoes do no better than a random shuffle’s, within their errors. Any gain is too "
        "small to show in this many.",
    ),
}


def verdict_words(verdict: Verdict, tally: AceTally, stakes: Stakes) -> tuple[str, str, str]:
    """The headline, its colour, and the reasons."""
    headline, colour, reason = _VERDICTS[verdict]
    win = stakes.win_per_hour(tally)
    result = (
        f"Waiting at {dollars(stakes.waiting_bet)} on each of {BOXES} boxes and raising one to "
        f"{dollars(stakes.ace_bet)} {'won' if win.value > 0 else 'lost'} "
        f"{dollars(round(abs(win.value)))} ± {dollars(round(win.error))} in an hour of "
        f"{stakes.rounds_per_hour} rounds."
    )
    return headline, colour, f"{result} {reason}"


def row(name: str, tally: AceTally, stakes: Stakes, *, leads: bool) -> list[Cell]:
    figures = [UNKNOWN] * (len(COLUMNS) - 1)
    if tally.shoes:
        win = stakes.win_per_hour(tally)
        figures = [
            _percent(tally.hit_rate),
            f"{tally.bets_per_shoe:.2f}",
            _percent(tally.edge),
            f"{dollars(round(win.value), signed=True)} ± {dollars(round(win.error))}",
        ]
    return [
        Cell(text, COLOURS.text if leads else COLOURS.muted, leads) for text in (name, *figures)
    ]


def _percent(share: Measured | None) -> str:
    return f"{share.value:.1%} ± {share.error:.1%}".replace("-", "−") if share else "no bets"
