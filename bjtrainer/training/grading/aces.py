"""Grading each step of the ace cycle. The odds set a grade; where the ace falls does not."""

from collections.abc import Mapping, Sequence
from functools import partial

from bjtrainer.game.cards import DECK, face_name
from bjtrainer.training.aces.prompts import PASS, BoxQuestion
from bjtrainer.training.grade import Figure, Figures, Grade, Quiz, Verdict, verdict_of
from bjtrainer.training.reading import decks_text

QUARTER_DECK = DECK // 4
RIGHT_SHARE_OF_BEST = 0.9
CLOSE_SHARE_OF_BEST = 0.75
# An ace as first card is worth about half a bet, so two points of its chance are about 1% of edge.
GAIN_WORTH_A_BET = 0.02

_ace_grade = partial(Grade, quiz=Quiz.ACE)
_SCOOP = (
    "A key lies just above its ace in the tray, so it is dealt before it in the next shoe. Within "
    "a hand, it is the card dealt before the ace. An ace that opens a hand lies under the last "
    "card of the hand to its left, and the last box’s under the dealer’s, unless the house scoops "
    "her hand to the other end. Naturals, busts and surrenders go in first, beneath box 1."
)


def faces_text(faces: Sequence[str]) -> str:
    return " ".join(face_name(face) for face in faces)


def grade_keys(ace: str, keys: tuple[str, ...], noted: tuple[str, ...]) -> Grade:
    verdict = verdict_of(right=noted == keys, close=noted in (keys[::-1], keys[-1:]))
    if verdict is Verdict.WRONG:
        reason = "This is charged once. The later steps go by the keys as you noted them."
    elif len(noted) < len(keys):
        reason = "One key will do, but a second tells a true key from its look-alikes."
    else:
        reason = f"In the next shoe, look for {', then '.join(map(face_name, (*keys, ace)))}."
    return _ace_grade(
        step="key",
        subject=face_name(ace),
        given=" ".join(noted),
        correct=" ".join(keys),
        verdict=verdict,
        headline=f"The {'keys are' if len(keys) > 1 else 'key is'} {faces_text(keys)}",
        detail=f"You noted {faces_text(noted)} for the {face_name(ace)}",
        reason=reason,
        why=(_SCOOP,),
    )


def grade_depth(ace: str, depth: int, tray: int, answer: int) -> Grade:
    """Anywhere from the ace to the top of its round is a fair reading of the tray."""
    miss = max(depth - answer, answer - tray, 0)
    return _ace_grade(
        step="depth",
        subject=face_name(ace),
        given=str(answer),
        correct=str(depth),
        verdict=verdict_of(right=miss <= QUARTER_DECK, close=miss <= 2 * QUARTER_DECK),
        headline=f"It lies on {depth / DECK:.1f} decks",
        detail=f"You said {answer / DECK:.1f} decks",
        reason=f"{depth} cards lie beneath the {face_name(ace)}. Within {QUARTER_DECK} is right.",
        why=("An ace’s depth in the tray says which part of the stack to follow in the shuffle.",),
    )


def grade_cut(ace: str, odds: Mapping[int, float], cut: int, reach: int) -> Grade:
    best = max(odds, key=odds.__getitem__)
    verdict = _against_best(odds[cut], odds[best])
    return _ace_grade(
        step="cut",
        subject=face_name(ace),
        given=str(cut),
        correct=str(best),
        verdict=verdict,
        headline="Well cut" if verdict is Verdict.RIGHT else f"The best cut was at {best}",
        detail=f"The chance that the {face_name(ace)} is in the top {decks_text(reach)}",
        figures=_comparison("cut", odds[cut], odds[best], blind=sum(odds.values()) / len(odds)),
    )


def grade_window(ace: str, odds: Sequence[float], start: int, blind: float) -> Grade:
    best = max(range(len(odds)), key=odds.__getitem__)
    verdict = _against_best(odds[start], odds[best])
    headlines = {Verdict.RIGHT: "Well marked", Verdict.CLOSE: "Nearly on it"}
    return _ace_grade(
        step="window",
        subject=face_name(ace),
        given=str(start),
        correct=str(best),
        verdict=verdict,
        headline=headlines.get(verdict, "It is likelier elsewhere"),
        detail="The odds set your grade. Where the ace fell does not.",
        figures=_comparison("window", odds[start], odds[best], blind),
    )


def grade_key_shown(shown: Sequence[str], answer: bool) -> Grade:
    return _ace_grade(
        step="key shown",
        subject=faces_text(shown),
        given="yes" if answer else "no",
        correct="yes" if shown else "no",
        verdict=verdict_of(right=answer == bool(shown)),
        headline=f"{faces_text(shown)} showed" if shown else "No key showed",
        detail=f"You said {'yes' if answer else 'no'}",
        reason="It may be a look-alike: go by its second key and its zone." if shown else "",
        why=("A key is known by rank and suit, and each deck in the shoe has a card like it.",),
    )


def grade_box(question: BoxQuestion, odds: Mapping[int, float], plain: float, box: int) -> Grade:
    """``plain`` is any box's chance of an ace with no key to go by."""
    best = max(odds, key=odds.__getitem__)
    gain = odds[best] - plain
    worth_a_bet = gain >= GAIN_WORTH_A_BET and plain < RIGHT_SHARE_OF_BEST * odds[best]
    if box == PASS:
        verdict = verdict_of(right=not worth_a_bet, close=gain < 2 * GAIN_WORTH_A_BET)
    else:
        verdict = _against_best(odds[box], odds[best])
    key = face_name(question.noted.keys[-1])
    weak = "This key adds too little: likely a look-alike, or its ace is not due in these cards."
    rows = [
        Figure(f"Box {n}", odds[n], f"{odds[n]:.1%}", worth_a_bet and n == best, given=n == box)
        for n in sorted(odds, key=lambda n: (n not in (best, box), -odds[n]))[:3]
    ]
    return _ace_grade(
        step="box",
        subject=f"{key} and {question.cards_since} cards",
        given=str(box),
        correct=str(best if worth_a_bet else PASS),
        verdict=verdict,
        headline=f"Box {best} is likeliest" if worth_a_bet else "No box stands out",
        detail="You passed" if box == PASS else f"You chose box {box}",
        reason="The odds set your grade, not the card that falls." if worth_a_bet else weak,
        figures=Figures(
            "Ace as first card",
            (*sorted(rows, key=lambda row: -row.value), Figure("No key", plain, f"{plain:.1%}")),
        ),
        why=(
            "Each riffle about doubles the gap from a key to its ace: two perfect riffles make it "
            "4, so with two cards dealt after the key, the ace opens box 4 − 2 = 2.",
            "A real dealer’s gaps are spread out, and the short ones are commonest. These odds "
            "also weigh the key’s look-alikes, its second key, and where the zone should lie.",
            f"Passing is right when the key adds under {GAIN_WORTH_A_BET * 100:.0f} points.",
        ),
    )


def _against_best(odds: float, best: float) -> Verdict:
    return verdict_of(
        right=odds >= RIGHT_SHARE_OF_BEST * best, close=odds >= CLOSE_SHARE_OF_BEST * best
    )


def _comparison(what: str, odds: float, best: float, blind: float) -> Figures:
    rows = (
        Figure(f"Your {what}", odds, f"{odds:.0%}", given=True),
        Figure(f"Best {what}", best, f"{best:.0%}", correct=True),
        Figure("Blind guess", blind, f"{blind:.0%}"),
    )
    return Figures("Chance", rows)
