"""The words and the buttons for each prompt that the bar asks."""

from dataclasses import dataclass
from enum import Enum, auto

from bjtrainer.game.cards import face_name
from bjtrainer.game.hands import Action, hand_name, is_ace_and_ten
from bjtrainer.game.money import dollars
from bjtrainer.game.round import Decision, Offer
from bjtrainer.training.aces.prompts import (
    PASS,
    BoxQuestion,
    DepthQuestion,
    KeyQuestion,
    KeyShownQuestion,
    Skipping,
)
from bjtrainer.training.grade import Quiz
from bjtrainer.training.prompts import (
    BetPrompt,
    Broke,
    Command,
    CountQuestion,
    PlayQuestion,
    ShoeOver,
    StopLoss,
)
from bjtrainer.training.turn import Status


class Input(Enum):
    """What is typed or set beside the buttons. As a choice's reply, it stands for that value."""

    BET = auto()
    COUNT = auto()
    CARDS = auto()
    DEPTH = auto()


@dataclass(frozen=True)
class Choice:
    text: str
    key: str
    reply: object
    primary: bool = False


@dataclass(frozen=True)
class Asking:
    """A ``quiz`` is graded, and is framed in gold."""

    title: str
    note: str = ""
    choices: tuple[Choice, ...] = ()
    input: Input | None = None
    quiz: bool = False


def asking_for(prompt: object, status: Status) -> Asking:
    match prompt:
        case BetPrompt():
            return _bet(prompt)
        case ShoeOver():
            shuffle = Choice("Shuffle", "Space", Command.SHUFFLE, primary=True)
            return Asking("The cut card is out", "That was the shoe’s last round.", (shuffle,))
        case StopLoss():
            return _stop_loss(prompt, status)
        case Broke():
            return _broke(status)
        case PlayQuestion(decision=decision):
            return _offer(decision)
        case CountQuestion(quiz=quiz):
            return _count(quiz)
    return _ace_step(prompt)


def _bet(prompt: BetPrompt) -> Asking:
    purse, offered = prompt.purse, prompt.offered
    out = prompt.already_out.items()
    on_the_ace = "".join(f"{dollars(bet)} is on box {box} for the ace. " for box, bet in out)
    if prompt.automatic:
        ramp = f"The ramp bets {offered}." if offered.bet else "The ramp sits this round out."
        note = on_the_ace + (ramp if purse.most_hands else "")
        return Asking("Ready to deal", note, (Choice("Deal", "Space", offered, primary=True),))
    how = "Type a bet"
    if purse.usual_hands > 1:
        how += f" for each of your {purse.usual_hands} boxes"
    elif purse.most_hands > 1:
        how += ", 2x50 for two hands"
    note = f"{on_the_ace}{how}, or step along the ramp. 0 sits the round out."
    deal = Choice("Deal", "Space", Input.BET, primary=True)
    return Asking("Place your bet", note, (deal,), Input.BET)


def _stop_loss(prompt: StopLoss, status: Status) -> Asking:
    return Asking(
        f"You have reached your stop-loss of {dollars(prompt.limit)}",
        f"This sitting is down {dollars(-status.net)}. Stopping bounds the day’s loss; it does not "
        "change your edge.",
        (
            Choice("Play on", "N", Command.PLAY_ON),
            Choice("End the sitting", "Y", Command.LEAVE),
        ),
        quiz=True,
    )


def _broke(status: Status) -> Asking:
    fresh = dollars(status.settings.betting.starting_bankroll)
    return Asking(
        "Your bankroll is gone",
        f"{dollars(status.bankroll)} does not cover the minimum. Your statistics are kept.",
        (Choice(f"Start again with {fresh}", "Enter", Command.NEW_BANKROLL, primary=True),),
    )


def _offer(decision: Decision) -> Asking:
    half = dollars(decision.bet / 2)
    if decision.offer is Offer.EARLY_SURRENDER:
        title, yes = "Surrender early?", Action.SURRENDER
        note = f"Give up {half} now, whether or not the dealer has a blackjack."
    else:
        title, yes = (
            "Even money?" if is_ace_and_ten(decision.values) else "Insurance?",
            Action.INSURE,
        )
        note = f"An insurance bet of {half} pays 2 to 1 if the dealer has a blackjack."
    choices = (Choice("Yes", "Y", yes), Choice("No", "N", Action.DECLINE))
    whose = f"Box {decision.spot.box} holds {hand_name(decision.values)}."
    return Asking(title, f"{whose} {note}", choices, quiz=True)


def _count(quiz: Quiz) -> Asking:
    note = "Count every card that has shown in this shoe, those on the felt too."
    if quiz is Quiz.TRUE_COUNT:
        note = "Divide your running count by the decks not yet seen."
    answer = Choice("Answer", "Enter", Input.COUNT, primary=True)
    return Asking(f"What is the {quiz.heading.lower()}?", note, (answer,), Input.COUNT, quiz=True)


def _ace_step(prompt: object) -> Asking:
    match prompt:
        case KeyQuestion():
            return _keys(prompt)
        case DepthQuestion(ace=ace):
            answer = Choice("Answer", "Enter", Input.DEPTH, primary=True)
            title = f"How deep is the {face_name(ace.face)}?"
            note = "Read the tray, and set the line to the decks beneath it."
            return Asking(title, note, (answer,), Input.DEPTH, quiz=True)
        case KeyShownQuestion():
            note = "A key is the card noted right before one of this shoe’s aces, in rank and suit."
            choices = (Choice("Yes", "Y", True), Choice("No", "N", False))
            return Asking("Did a key show in this round?", note, choices, quiz=True)
        case BoxQuestion():
            return _box(prompt)
        case Skipping():
            note = "The table plays, notes keys and cuts for you."
            return Asking("Skipping to the next key…", note, (Choice("Stop", "Esc", False),))
    raise TypeError(f"The bar cannot ask {prompt!r}")


def _keys(prompt: KeyQuestion) -> Asking:
    ace = face_name(prompt.ace.face)
    choices = (Choice("Skip", "N", None), Choice("Note", "Enter", Input.CARDS, primary=True))
    if prompt.keys_wanted == 1:
        note = "Click or type the card that the scoop will leave on top of it in the tray."
        return Asking(f"Which card is the key to the {ace}?", note, choices, Input.CARDS, quiz=True)
    note = "Click or type the two cards that will lie on top of it in the tray, upper one first."
    return Asking(f"Which are the keys to the {ace}?", note, choices, Input.CARDS, quiz=True)


def _box(prompt: BoxQuestion) -> Asking:
    key, ace = face_name(prompt.noted.keys[-1]), face_name(prompt.noted.ace)
    since = {0: "It was the last card dealt", 1: "1 card has followed it"}.get(
        prompt.cards_since, f"{prompt.cards_since} cards have followed it"
    )
    boxes = (Choice("", str(box), box) for box in range(prompt.boxes, 0, -1))
    return Asking(
        f"Which box will the {ace} open?",
        f"The {key} showed. {since}. Pass if no box stands out.",
        (*boxes, Choice("Pass", "N", PASS)),
        quiz=True,
    )
