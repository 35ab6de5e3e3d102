"""Who wins a hand, and how much. ``bjtrainer.game.settlement`` has the same rules for ``Round``."""

from bjtrainer.dealing.count import turn_up
from bjtrainer.dealing.hands import points
from bjtrainer.dealing.layout import BLACKJACK, DEALER, Box, Hand, Table
from bjtrainer.game.cards import ACE, TEN
from bjtrainer.jit import helper


@helper
def dealer_has_blackjack(table: Table) -> bool:
    dealer = table.hands[DEALER]
    has_it: bool = (dealer.total == BLACKJACK) & (dealer.held == 2)
    return has_it


@helper
def blackjack_may_come(table: Table) -> bool:
    """Whether a dealer with no hole card may still draw to a blackjack."""
    return not table.has_hole_card and (table.up == ACE or table.up == TEN)


@helper
def _fixed_result(table: Table, hand: Hand) -> float:
    """What a natural, a surrender or a bust wins, unless the dealer has a blackjack."""
    lost = 0.5 if hand.surrendered else 1.0 * hand.stake
    won: float = table.blackjack_pays if hand.natural else -lost
    return won


@helper
def retire(table: Table, box: Box, hand: Hand, stake_waits: bool) -> None:
    """Send a natural, a surrender or a bust to the tray at once."""
    turn_up(table, hand)
    hand.binned = True
    table.early_slots[table.early_count] = hand.slot
    table.early_count += 1
    if stake_waits:
        table.waiting = True
    else:
        hand.settled = True
        box.net += _fixed_result(table, hand)


@helper
def settle_insurance(table: Table) -> None:
    if table.insured:
        table.insured = False
        for number in range(table.box_count):
            box = table.boxes[number]
            box.net += box.insured * (1.0 if dealer_has_blackjack(table) else -0.5)


@helper
def _result(table: Table, box: Box, hand: Hand) -> float:
    stake: int = hand.stake
    if dealer_has_blackjack(table):
        if table.original_bets_only:
            stake = 1 if hand.slot == box.first_slot else 0
        return 0.0 if hand.natural else -1.0 * stake
    if hand.natural | hand.binned:
        return _fixed_result(table, hand)
    dealer_points = points(table.hands[DEALER])
    to_beat = dealer_points * (dealer_points <= 21)
    return float(stake * ((points(hand) > to_beat) - (points(hand) < to_beat)))


@helper
def settle_hands(table: Table) -> None:
    for number in range(table.box_count):
        box = table.boxes[number]
        for turn in range(box.hands):
            hand = table.hands[box.first_slot + turn]
            if not hand.settled:
                turn_up(table, hand)
                box.net += _result(table, box, hand)
