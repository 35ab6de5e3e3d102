"""One round, card for card as ``bjtrainer.game.round.Round`` deals it."""

from bjtrainer.dealing.count import playing_place, see, turn_up
from bjtrainer.dealing.hands import clear, deal_to
from bjtrainer.dealing.layout import BLACKJACK, DEALER, SURRENDER, Table
from bjtrainer.dealing.plays import choose, play_box
from bjtrainer.dealing.settlement import (
    blackjack_may_come,
    dealer_has_blackjack,
    retire,
    settle_hands,
    settle_insurance,
)
from bjtrainer.dealing.tray import scoop
from bjtrainer.game.cards import ACE
from bjtrainer.jit import helper, kernel

_ANY_PLAY = 0xFF


@helper
def _clear_felt(table: Table) -> None:
    table.contested = table.waiting = table.insured = False
    table.early_count = 0
    clear(table.hands[DEALER])
    for number in range(table.box_count):
        box = table.boxes[number]
        box.net, box.hands = 0.0, 1
        clear(table.hands[box.first_slot])


@helper
def _deal_first_cards(table: Table) -> None:
    dealer = table.hands[DEALER]
    for number in range(table.box_count):
        box = table.boxes[number]
        deal_to(table, table.hands[box.first_slot], box.hidden)
    deal_to(table, dealer, False)
    table.up = table.value_of[dealer.cards[0]]
    for number in range(table.box_count):
        box = table.boxes[number]
        hand = table.hands[box.first_slot]
        deal_to(table, hand, box.hidden)
        hand.natural = hand.total == BLACKJACK
    if table.has_hole_card:
        deal_to(table, dealer, True)


@helper
def _offer_early_surrender(table: Table) -> None:
    for number in range(table.box_count):
        box = table.boxes[number]
        hand = table.hands[box.first_slot]
        if not hand.natural and choose(table, box, hand, _ANY_PLAY) == SURRENDER:
            hand.surrendered = True
            retire(table, box, hand, False)


@helper
def _offer_insurance(table: Table) -> None:
    insures = table.insures_at[playing_place(table)]
    for number in range(table.box_count):
        box = table.boxes[number]
        box.insured = insures & box.counts & (not table.hands[box.first_slot].settled)
        table.insured |= box.insured


@helper
def _pay_naturals(table: Table) -> None:
    for number in range(table.box_count):
        box = table.boxes[number]
        hand = table.hands[box.first_slot]
        if hand.natural and blackjack_may_come(table):
            turn_up(table, hand)
            table.waiting = True
        elif hand.natural:
            retire(table, box, hand, False)


@helper
def _play_dealer(table: Table) -> None:
    dealer = table.hands[DEALER]
    if table.has_hole_card:
        dealer.face_down = 0
        see(table, dealer.cards[1])
    elif table.contested or table.waiting or table.insured:
        deal_to(table, dealer, False)
    settle_insurance(table)
    while table.contested & table.dealer_hits[dealer.total]:
        deal_to(table, dealer, False)


@helper
def _clear_up(table: Table) -> None:
    if table.void:
        for number in range(table.box_count):
            table.boxes[number].net = table.boxes[number].net_when_void
    elif table.keeps_order or table.ran_out:
        scoop(table)
    table.in_tray = table.dealt


@kernel
def play_round(table: Table) -> None:
    """Deal, play, settle and scoop. Each box's result is left in its ``net``."""
    _clear_felt(table)
    _deal_first_cards(table)
    if table.surrenders_early[table.up]:
        _offer_early_surrender(table)
    if table.up == ACE:
        _offer_insurance(table)
    if not dealer_has_blackjack(table):
        if table.has_hole_card:
            settle_insurance(table)
        _pay_naturals(table)
        for number in range(table.box_count):
            play_box(table, table.boxes[number])
    _play_dealer(table)
    settle_hands(table)
    _clear_up(table)
