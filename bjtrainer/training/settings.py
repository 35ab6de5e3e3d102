"""What the user has chosen. Impossible settings cannot be constructed."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from bjtrainer.bankroll.ramp import OwnStep
from bjtrainer.errors import InputError, whole_number
from bjtrainer.game.cards import DECK
from bjtrainer.game.events import Outcome
from bjtrainer.game.money import CENT
from bjtrainer.game.round import MOST_BOXES
from bjtrainer.game.rules import Rules
from bjtrainer.game.settlement import payout
from bjtrainer.shuffling.shuffle import Shuffle
from bjtrainer.strategy.choice import IndexChoice
from bjtrainer.strategy.counting import CountingHabit, CountingSystem, hi_lo
from bjtrainer.training.aces.levels import AceLevel
from bjtrainer.training.casino.conditions import Conditions
from bjtrainer.training.grade import Quiz
from bjtrainer.training.speed import Speed

LARGEST_BET = 100_000
LARGEST_BANKROLL = 100_000_000


@dataclass(frozen=True)
class Table:
    """The casino's game. Limits are whole dollars.

    ``cut_margin`` is the fewest cards that a cut may leave at either end; None is a sixth of the
    pack. ``dealer_on_top`` says which end of a scooped round the dealer's hand goes to.
    ``two_hand_minimum`` is how many times the minimum each box must bet, for a player of several.
    """

    rules: Rules = field(default_factory=lambda: Rules(hit_soft_17=True))
    cards_dealt: int = 234
    minimum_bet: int = 10
    maximum_bet: int = 1000
    shuffle: Shuffle = field(default_factory=Shuffle)
    cut_margin: int | None = None
    dealer_on_top: bool = True
    rounds_per_hour: int = 100
    two_hand_minimum: int = 1

    def __post_init__(self) -> None:
        pack = f"a pack of {self.cards}"
        whole_number(f"The cards dealt from {pack}", self.cards_dealt, 13, self.cards - 5)
        whole_number("The table minimum", self.minimum_bet, 1, LARGEST_BET)
        whole_number("The table maximum", self.maximum_bet, self.minimum_bet, LARGEST_BET)
        whole_number("The rounds per hour", self.rounds_per_hour, 10, 1000)
        most = min(5, self.maximum_bet // self.minimum_bet)
        whole_number("The minimum for two hands, in minimums,", self.two_hand_minimum, 1, most)
        if self.cut_margin is not None:
            whole_number(f"The margin of a cut in {pack}", self.cut_margin, 1, self.cards // 3)
        if payout(self.rules, Outcome.BLACKJACK) % CENT:
            raise InputError(f"The blackjack of {self.rules} cannot be paid in whole cents")

    @property
    def cards(self) -> int:
        return self.rules.decks * DECK

    def least_bet(self, boxes: int) -> int:
        """The minimum on each of that many boxes."""
        return self.minimum_bet * (self.two_hand_minimum if boxes > 1 else 1)

    @property
    def legal_cuts(self) -> range:
        margin = self.cut_margin or round(self.cards / 6)
        return range(margin, self.cards - margin + 1)


@dataclass(frozen=True)
class Seating:
    """Computer players take the boxes that the user does not."""

    boxes: int = 4
    user_boxes: frozenset[int] = frozenset({2, 3})

    def __post_init__(self) -> None:
        whole_number("The number of boxes", self.boxes, 1, MOST_BOXES)
        if not self.user_boxes:
            raise InputError("Choose at least one box to play")
        for box in self.user_boxes:
            whole_number("A box that you play", box, 1, self.boxes)


@dataclass(frozen=True)
class Betting:
    """The top bet is ``spread`` times the table minimum, if the table's maximum allows.

    An ``own_ramp`` takes the place of Kelly's. A sitting warns when it has lost the ``stop_loss``
    share of the ``session_bankroll``; None stands for the whole bankroll, and 0 for no stop.
    """

    starting_bankroll: int = 20_000
    kelly_fraction: float = 0.5
    spread: int = 15
    chip: int = 5
    own_ramp: tuple[OwnStep, ...] = ()
    session_bankroll: int | None = None
    stop_loss: float = 0.5

    def __post_init__(self) -> None:
        whole_number("The bankroll", self.starting_bankroll, 1, LARGEST_BANKROLL)
        whole_number("The spread", self.spread, 1, 1000)
        whole_number("The smallest chip", self.chip, 1, LARGEST_BET)
        if self.session_bankroll is not None:
            whole_number("The session bankroll", self.session_bankroll, 1, LARGEST_BANKROLL)
        if not 0 <= self.stop_loss <= 1:
            raise InputError(f"The stop-loss must be a share from 0 to 1, not {self.stop_loss}")
        if any(low.count >= high.count for low, high in pairwise(self.own_ramp)):
            raise InputError("The steps of a ramp must be in order of count, one to a count")
        if not 0.01 <= self.kelly_fraction <= 2:
            raise InputError(
                f"The Kelly fraction must be from 0.01 to 2, not {self.kelly_fraction}"
            )

    @property
    def kelly_name(self) -> str:
        names = {1.0: "full", 0.5: "half", 0.25: "quarter"}
        return f"{names.get(self.kelly_fraction, f'{self.kelly_fraction:g}')} Kelly"


@dataclass(frozen=True)
class Counting:
    """``tolerance`` is how many decks out a reading of the tray may be, and still be close."""

    habit: CountingHabit = field(default_factory=CountingHabit)
    tolerance: float = 0.5
    indices: IndexChoice = field(default_factory=IndexChoice)
    ask_every: int = 5
    system: CountingSystem = field(default_factory=hi_lo)
    ace_side_count: bool = False

    def __post_init__(self) -> None:
        whole_number("The rounds between count questions", self.ask_every, 1, 50)
        if not 0 <= self.tolerance <= 1:
            raise InputError(f"The tolerance must be from 0 to 1 deck, not {self.tolerance}")
        self.indices.check(self.system)

    @property
    def counts_aces(self) -> bool:
        return self.ace_side_count and self.system.ignores_aces

    @property
    def derives_indices(self) -> bool:
        return self.indices.kind in ("best", "all")

    def with_system(self, system: CountingSystem) -> "Counting":
        if system == self.system:
            return self
        return replace(self, system=system, indices=self.indices.carried_to(system))


class Mode(StrEnum):
    STRATEGY = "strategy"
    COUNTING = "counting"
    ACES = "aces"
    EVERYTHING = "everything"


_ALONE = Seating(1, frozenset({1}))
_MODES = {
    Mode.STRATEGY: (_ALONE, frozenset({Quiz.STRATEGY})),
    Mode.COUNTING: (_ALONE, frozenset(Quiz) - {Quiz.ACE}),
    Mode.ACES: (Seating(4, frozenset({1, 2, 3, 4})), frozenset({Quiz.ACE})),
    Mode.EVERYTHING: (Seating(), frozenset(Quiz)),
}


@dataclass(frozen=True)
class SavedGame:
    """A casino's table under a name, and how the user plays it."""

    name: str
    table: Table
    seating: Seating
    betting: Betting
    counting: Counting

    def __post_init__(self) -> None:
        if not 1 <= len(self.name.strip()) <= 40:
            raise InputError("A saved game needs a name of 1 to 40 characters")


@dataclass(frozen=True)
class Settings:
    """Plays and bets that are not quizzed are made automatically.

    ``card_words`` pairs a face, such as ``"7h"``, with the user's own word for remembering it.
    """

    table: Table = field(default_factory=Table)
    seating: Seating = field(default_factory=Seating)
    betting: Betting = field(default_factory=Betting)
    counting: Counting = field(default_factory=Counting)
    quizzes: frozenset[Quiz] = frozenset(Quiz)
    ace_level: AceLevel = AceLevel.PRACTISE
    speed: Speed = Speed.BRISK
    saved_games: tuple[SavedGame, ...] = ()
    card_words: tuple[tuple[str, str], ...] = ()
    conditions: Conditions = field(default_factory=Conditions)
    sound: bool = False

    def __post_init__(self) -> None:
        for step in self.betting.own_ramp:
            least, most = self.table.least_bet(step.hands), self.table.maximum_bet
            if step.bet and not least <= step.bet <= most:
                raise InputError(
                    f"Your own ramp bets ${step.bet:,}, outside the limits of ${least:,} to "
                    f"${most:,}: change the ramp, or go back to Kelly’s"
                )
        if self.betting.starting_bankroll < self.least_stake:
            raise InputError(
                f"A bankroll of ${self.betting.starting_bankroll:,} does not cover one round, "
                f"which takes ${self.least_stake:,}"
            )

    @property
    def top_of_spread(self) -> int:
        return min(self.table.minimum_bet * self.betting.spread, self.table.maximum_bet)

    @property
    def least_stake(self) -> int:
        """The least that the user's ramp can put out in a round that they play."""
        boxes = 1 if self.betting.own_ramp else len(self.seating.user_boxes)
        return self.table.least_bet(boxes) * boxes

    @property
    def mode(self) -> Mode | None:
        """The mode that asks just these quizzes, if there is one."""
        return next((mode for mode, (_, asked) in _MODES.items() if asked == self.quizzes), None)

    @property
    def pace(self) -> Speed:
        """The speed in force. Cards that are swept away must be on the felt long enough to see."""
        if self.conditions.real_pace:
            return Speed.STEADY
        return Speed.FAST if self.conditions.swept and self.speed is Speed.INSTANT else self.speed

    def with_speed(self, speed: Speed) -> "Settings":
        return replace(self, speed=speed, conditions=replace(self.conditions, real_pace=False))

    @property
    def hides_count(self) -> bool:
        return bool(self.quizzes & {Quiz.RUNNING_COUNT, Quiz.TRUE_COUNT, Quiz.BET})

    def with_system(self, system: CountingSystem) -> "Settings":
        """Another system counts on another scale, which a ramp of the user's own would not fit."""
        betting = (
            self.betting if system == self.counting.system else replace(self.betting, own_ramp=())
        )
        return replace(self, betting=betting, counting=self.counting.with_system(system))

    def shares_a_shoe_with(self, other: "Settings") -> bool:
        """Whether a sitting can go on from one to the other."""
        return (self.table, self.counting.system) == (other.table, other.counting.system)

    def with_rules(self, rules: Rules) -> "Settings":
        """Another game at the same table, dealt as deep."""
        table = self.table
        cards = rules.decks * DECK
        dealt = min(max(round(table.cards_dealt * cards / table.cards), 13), cards - 5)
        margin = table.cut_margin and min(table.cut_margin, cards // 3)
        return replace(
            self, table=replace(table, rules=rules, cards_dealt=dealt, cut_margin=margin)
        )

    @property
    def in_play(self) -> "Settings":
        """These settings as a sitting takes them.

        A ramp of two hands gets a second box. A learner of aces gets the lesson's shuffle, and
        is asked nothing else.
        """
        seating = self.seating
        if len(seating.user_boxes) == 1 and any(step.hands == 2 for step in self.betting.own_ramp):
            (box,) = seating.user_boxes
            beside = box - 1 if box > 1 else 2
            seating = Seating(max(seating.boxes, beside), frozenset({box, beside}))
        if self.conditions.full_table:
            seating = replace(seating, boxes=MOST_BOXES)
        settings = replace(self, seating=seating)
        if self.aces_at and self.aces_at.is_learning:
            table = replace(self.table, shuffle=self.ace_level.lesson_shuffle)
            return replace(settings, table=table, quizzes=frozenset({Quiz.ACE}))
        return settings

    @property
    def aces_at(self) -> AceLevel | None:
        """The level of the ace cycle, if it is on."""
        return self.ace_level if Quiz.ACE in self.quizzes else None

    @property
    def saved_game(self) -> SavedGame | None:
        """The saved game that these settings are, if they are one."""
        return next((game for game in self.saved_games if game == self._as_game(game.name)), None)

    def with_game(self, game: SavedGame) -> "Settings":
        return replace(
            self,
            table=game.table,
            seating=game.seating,
            betting=game.betting,
            counting=game.counting,
        )

    def saved_as(self, name: str) -> "Settings":
        """With the game in force saved, in place of any other of that name."""
        game = self._as_game(name.strip())
        others = self.without_game(game.name).saved_games
        return replace(self, saved_games=tuple(sorted((*others, game), key=lambda kept: kept.name)))

    def without_game(self, name: str) -> "Settings":
        return replace(self, saved_games=tuple(g for g in self.saved_games if g.name != name))

    def _as_game(self, name: str) -> SavedGame:
        return SavedGame(name, self.table, self.seating, self.betting, self.counting)

    def in_mode(self, mode: Mode) -> "Settings":
        seating, quizzes = _MODES[mode]
        return replace(self, seating=seating, quizzes=quizzes)
