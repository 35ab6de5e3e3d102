"""A hand and an upcard: its index, and the play."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from bjtrainer.game.hands import LETTER_OF_ACTION, Action
from bjtrainer.strategy.counting import signed
from bjtrainer.strategy.index_play import INSURANCE, IndexPlay
from bjtrainer.strategy.indices import QUESTIONS, Strategy
from bjtrainer.training.drills.asks import Choice, NumberAndChoice
from bjtrainer.training.drills.drill import Level, Setup
from bjtrainer.training.drills.facts import index_fact
from bjtrainer.training.drills.hands import as_dealt, facing, plays_open
from bjtrainer.training.drills.indices import index_set
from bjtrainer.training.drills.question import AnyQuestion, Question
from bjtrainer.training.grade import Grade, Quiz, verdict_of

obstacle = index_set.no_indices

_LONGEST_LESSON = 12


def length(setup: Setup) -> int:
    indices = len(index_set.indices_in_play(setup.settings))
    return min(indices, _LONGEST_LESSON) if setup.level is Level.LEARN else indices


def questions(setup: Setup) -> Iterator[AnyQuestion]:
    strategy = index_set.strategy_taught(setup.settings)
    for index in index_set.indices_asked(setup):
        yield _question(setup, strategy, index)


def _question(setup: Setup, strategy: Strategy, index: index_set.Index) -> AnyQuestion:
    rules, (play, hands) = setup.settings.table.rules, index
    up, insurance = play.cell.up, play.cell == INSURANCE
    hand = as_dealt(hands, up, rules, strategy.chart, setup.rng)
    legal = plays_open(hand, up, rules).legal
    actions = [Action.INSURE] if insurance else [wish for wish in QUESTIONS[::-1] if wish in legal]
    letters = "".join(LETTER_OF_ACTION[action] for action in actions)
    label = play.subject * (setup.level is not Level.CASINO)
    return Question(
        prompt="What is the index for insurance?" if insurance else "Which index, for which play?",
        scene=facing(hand, up, rules, setup.rng, label),
        ask=NumberAndChoice("Index", Choice(tuple(map(str.capitalize, actions)), letters)),
        right=(Fraction(play.index), actions.index(play.action)),
        grade=partial(_grade, [play, *strategy.plays_in(play.cell)], actions),
        hint=f"{play}. Type the index, then {LETTER_OF_ACTION[play.action]}.",
        fact=index_fact(play),
    )


def _grade(
    plays: Sequence[IndexPlay], actions: Sequence[Action], reply: tuple[Fraction, int]
) -> Grade:
    """A hand can have two indices, and either is a right answer. The first was meant."""
    index, action = float(reply[0]), actions[reply[1]]
    named = [play for play in plays if (play.index, play.action) == (index, action)]
    play = (named or plays)[0]
    return Grade(
        quiz=Quiz.STRATEGY,
        step="index",
        subject=play.subject,
        given=f"{action} {index:g}",
        correct=f"{play.action} {play.index:g}",
        verdict=verdict_of(right=bool(named)),
        headline=f"{play.action.capitalize()} {play.brief}",
        detail=f"{play.subject}: you said {action} at {signed(index)}",
        reason=" ".join(f"{known}." for known in dict.fromkeys(plays)),
    )
