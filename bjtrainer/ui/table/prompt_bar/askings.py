"""The words and the buttons for each prompt that the bar asks."""

from bjtrainer.game.hands import Action, hand_name, is_ace_and_ten
from bjtrainer.game.money import dollars
from bjtrainer.game.round import Decision, Offer
from bjtrainer.training.prompts import (
    BetPrompt,
    Broke,
    Command,
    Count,
    CountQuestion,
    ExamOver,
    Interruption,
    PayoutQuestion,
    PlayQuestion,
    ShoeOver,
    StopLoss,
)
from bjtrainer.training.turn import Status
from bjtrainer.ui.table.prompt_bar.ace_askings import ace_asking
from bjtrainer.ui.table.prompt_bar.asking import Asking, Choice, Input

_COUNT_NOTES = {
    Count.RUNNING: "Count every card that has shown in this shoe, those on the felt too.",
    Count.TRUE: "Divide your running count by the decks not yet seen.",
    Count.ACES: "The number of aces that have shown in this shoe, those on the felt too.",
}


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
        case CountQuestion(count=count):
            return _count(count)
    return _casino(prompt) or ace_asking(prompt, status)


def _casino(prompt: object) -> Asking | None:
    match prompt:
        case PayoutQuestion():
            note = "Check your hands against the dealer’s, and what you were paid."
            choices = (Choice("Yes", "Y", True), Choice("No", "N", False))
            return Asking("Were you settled correctly?", note, choices, quiz=True)
        case Interruption(speaker=speaker, words=words, choices=numbers):
            replies = (Choice(str(n), key, n) for key, n in zip("XYZ", numbers, strict=True))
            return Asking(f"{speaker} asks", f"“{words}”", tuple(replies), quiz=True)
        case ExamOver():
            practise = Choice("Back to practice", "Enter", Command.PRACTISE, primary=True)
            return Asking("The exam is over", "W shows the report again.", (practise,))
    return None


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


def _count(count: Count) -> Asking:
    answer = Choice("Answer", "Enter", Input.COUNT, primary=True)
    return Asking(f"What is the {count}?", _COUNT_NOTES[count], (answer,), Input.COUNT, quiz=True)
