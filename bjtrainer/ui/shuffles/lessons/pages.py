"""The lessons, page by page. Every figure comes from the worked example."""

from bjtrainer.game.cards import face_name
from bjtrainer.tracking.example import (
    ACE,
    CARDS_SHOWN,
    CARDS_SINCE,
    EARLY_KEY,
    KEY,
    Example,
    Odds,
    worked_example,
)
from bjtrainer.tracking.setup import BOXES
from bjtrainer.training.aces.levels import AceLevel
from bjtrainer.ui.shuffles.lessons.stage import Lesson, Page, Slot

_KEY, _ACE = face_name(KEY), face_name(ACE)
_SEATS = ("",) * (1 + CARDS_SINCE) + (*(f"Box {n + 1}" for n in range(BOXES)), "Dealer")
_ANY_ACE = "The chance of any ace"


def lessons() -> tuple[Lesson, Lesson]:
    example = worked_example()
    return (
        Lesson(AceLevel.LEARN_PERFECT, _perfect_pages(example)),
        Lesson(AceLevel.LEARN, _real_pages(example)),
    )


def _perfect_pages(example: Example) -> tuple[Page, ...]:
    tray, once, twice = example.runs
    gap, box = example.gap, example.box
    return (
        Page(
            "The key",
            "Note the card that lies on the ace",
            f"As the dealer scoops, the {_KEY} goes into the tray on top of the {_ACE}. That makes "
            "it the ace’s key: if the shuffle keeps them close, the key will be dealt first, and "
            "warn you that the ace is coming.",
            "In the tray, top card first",
            _slots(tray),
        ),
        Page(
            "One riffle",
            "A perfect riffle doubles the gap",
            "A perfect dealer drops one card from each hand in turn, so one stranger falls between "
            f"every two neighbours. The ace is now card {once.index(ACE)} after its key.",
            "After one perfect riffle",
            _slots(once),
        ),
        Page(
            "Two riffles",
            f"After two, the ace is card {gap}",
            "The second riffle doubles the gap again. The cards between are strangers, but the "
            "order holds: the key still comes first.",
            "After two perfect riffles",
            _slots(twice),
        ),
        Page(
            "The key returns",
            "Which box gets the ace?",
            f"In the next shoe the {_KEY} shows near the end of a round, and {CARDS_SINCE} more "
            f"cards follow it. You play {BOXES} boxes, and the next round starts with one card to "
            "each. Count on from the key before you turn the page.",
            "The end of one round, and the start of the next",
            _slots(twice, face_up=CARDS_SINCE, seated=True),
        ),
        Page(
            "The box",
            f"{gap} − {CARDS_SINCE} = box {box}",
            f"The ace is card {gap} after the key, and {CARDS_SINCE} have gone, so it opens box "
            f"{box}. Raise that bet, and leave the minimum on the others: they keep an ace that "
            "comes a little early or late away from the dealer.",
            "The end of one round, and the start of the next",
            _slots(twice, seated=True),
        ),
    )


def _real_pages(example: Example) -> tuple[Page, ...]:
    run, gaps, sure = example.runs[-1], example.gaps, example.true_key
    one, two = example.one_key, example.two_keys
    return (
        Page(
            "Real gaps",
            "A real dealer’s gap is a spread",
            "A casino dealer often drops two or three cards together. After two such riffles the "
            f"ace is card {example.gap} only {gaps[example.gap - 1]:.0%} of the time, and card "
            f"{_likeliest(gaps)} is the likeliest, at {max(gaps):.0%}.",
            f"The chance that the {_ACE} is each card after its key",
            _slots(run, face_up=0, odds=gaps),
        ),
        Page(
            "The same scene",
            f"Box {_likeliest(sure)} is now the best",
            f"Again {CARDS_SINCE} cards have followed the key, and neither was the ace. If this is "
            f"the true key, its ace opens {_first_two(sure)}. The rule of thumb is one box out, "
            f"and {sure[-1]:.0%} of the time the ace is the dealer’s upcard.",
            f"The chance of the {_ACE}, if the key is the true one",
            _slots(run, face_up=CARDS_SINCE, seated=True, odds=sure),
        ),
        Page(
            "False keys",
            f"But six decks hold six of the {_KEY}",
            "Five of them are false keys. Even with the ace’s zone cut to the top, where this one "
            f"showed, it may be a look-alike. An ace opens {_first_two(one)}, against "
            f"{example.no_key:.0%} with no key at all.",
            f"{_ANY_ACE}, with one key and the zone",
            _slots(run, face_up=CARDS_SINCE, seated=True, odds=one),
        ),
        Page(
            "Two keys",
            "A second key exposes the look-alikes",
            f"Note also the card that lay on the key, the {face_name(EARLY_KEY)}. If it showed "
            f"just before, the key is very likely true, and an ace opens {_first_two(two)}. Most "
            "bets still miss, so judge a call by its odds and not by the card that falls.",
            f"{_ANY_ACE}, with two keys and the zone",
            _slots(run, face_up=CARDS_SINCE, seated=True, odds=two),
        ),
    )


def _likeliest(odds: Odds) -> int:
    return odds.index(max(odds)) + 1


def _first_two(odds: Odds) -> str:
    return f"the first box {odds[0]:.0%} of the time and the second {odds[1]:.0%}"


def _slots(
    run: tuple[str, ...], face_up: int = CARDS_SHOWN, *, seated: bool = False, odds: Odds = ()
) -> tuple[Slot, ...]:
    """The key, and then ``face_up`` cards, show. The ``odds`` are those of the last cards."""
    chances = (None,) * (len(run) - len(odds)) + odds
    return tuple(
        Slot(
            face=face if place <= face_up else None,
            tag=str(place) if place else "Key",
            seat=_SEATS[place] if seated else "",
            chance=chance,
            marked=chance == max(odds) if odds else face == ACE and place <= face_up,
        )
        for place, (face, chance) in enumerate(zip(run, chances, strict=True))
    )
