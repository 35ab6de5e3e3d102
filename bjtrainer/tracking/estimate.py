"""Quick odds of an ace among the cards to come: Bayes's rule for each noted ace on its own.

A weight is the chance that a card lands in a place, times the chance that the place then shows
what it does. That is 1 or 0 for a card that is face up, and the face's share for a hidden one.
"""

import numpy as np
from numpy.typing import NDArray

from bjtrainer.dealing.hints import stay_compact, unsigned
from bjtrainer.game.cards import SUITS
from bjtrainer.jit import helper, kernel
from bjtrainer.tracking.layout import NO_FACE, REACH, Gaps, Note, Player, Spread

_ACES_A_DECK = len(SUITS)
_TINY = 1e-30
_LEAST_DOUBT = 1e-9


@helper
def _share(player: Player, face: int) -> float:
    """This face's share of the hidden cards."""
    share: float = (player.decks - player.copies_shown[unsigned(face)]) * player.one_hidden
    return share


@helper
def _at(player: Player, spread: Spread, place: int) -> float:
    chance: float = spread.at[unsigned(player.cut + place)]
    return chance


@helper
def _still_hidden(player: Player, spread: Spread) -> float:
    top, next_card = unsigned(player.cut + 1), unsigned(player.cut + player.dealt)
    shown: float = spread.before[next_card] - spread.before[top]
    return 1 - shown


@helper
def _weight_anywhere(player: Player, spread: Spread, face: int) -> float:
    weight = _share(player, face) * _still_hidden(player, spread)
    for copy in range(player.copies_shown[unsigned(face)]):
        weight += _at(player, spread, player.shown_at[unsigned(face), copy])
    return weight


@helper
def _weight_shown(player: Player, gaps: Gaps, face: int, key: int, direction: int) -> float:
    """Of the copies of a face that showed after the key's place (1) or before it (−1)."""
    weight = 0.0
    for copy in range(player.copies_shown[unsigned(face)]):
        gap = direction * (player.shown_at[unsigned(face), copy] - key)
        weight += gaps.of[unsigned(max(gap, 0))]
    return weight


@helper
def _early_weight(player: Player, note: Note, key: int, parted: float) -> float:
    """Of the early key, for a key that showed. ``parted`` is its weight if they were parted."""
    if note.early_key == NO_FACE:
        return 1.0
    gaps = player.laws[note.zone].early_gap
    behind_the_cut: float = gaps.at_least[unsigned(key)] * _share(player, note.early_key)
    return _weight_shown(player, gaps, note.early_key, key, -1) + behind_the_cut + parted


@helper
def _weigh_early_key_ahead(player: Player, note: Note, parted: float, ahead: int) -> float:
    """Set ``keys`` to the early key's weight, for a key that is each card ahead.

    Returns its weight for a key further off, whose early key is taken to be hidden too.
    """
    if note.early_key == NO_FACE:
        for key in range(ahead):
            player.keys[key] = 1.0
        return 1.0
    gaps, share = player.laws[note.zone].early_gap, _share(player, note.early_key)
    further_off: float = gaps.at_least[0] * share + parted
    for key in range(ahead):
        face_up = gaps.at_least[key + 1] - gaps.at_least[unsigned(player.dealt + key)]
        player.keys[key] = further_off - face_up * share
    for copy in range(player.copies_shown[note.early_key]):
        since = player.dealt - player.shown_at[note.early_key, copy]
        if since < REACH:
            for key in range(ahead):
                player.keys[key] += gaps.of[unsigned(since + key)]
    return further_off


@helper
def _weigh_keys_shown(player: Player, note: Note, parted: float, ahead: int) -> tuple[float, ...]:
    """The weight of the keys that showed: alone, with their ace shown, and with it hidden."""
    law = player.laws[note.zone]
    keys = ace_shown = ace_to_come = 0.0
    for copy in range(player.copies_shown[note.key]):
        key = player.shown_at[note.key, copy]
        weight = _at(player, law.key, key) * _early_weight(player, note, key, parted)
        since = player.dealt - key
        keys += weight
        ace_shown += weight * _weight_shown(player, law.gap, note.ace, key, 1)
        ace_to_come += weight * law.gap.at_least[unsigned(since)]
        if since < REACH:
            for card in range(ahead):
                player.weights[card] += weight * law.gap.of[unsigned(since + card)]
    return keys, ace_shown, ace_to_come


@helper
def _weigh_hidden_key(player: Player, note: Note, parted: float, ahead: int) -> float:
    law, share = player.laws[note.zone], _share(player, note.key)
    unannounced = _weigh_early_key_ahead(player, note, parted, ahead)
    keys, further_off = 0.0, _still_hidden(player, law.key)
    for card in range(ahead):
        chance, follows_a_key = _at(player, law.key, player.dealt + card), 0.0
        for key in range(card):
            follows_a_key += player.keys[unsigned(key)] * law.gap.of[unsigned(card - key)]
        player.weights[card] += follows_a_key
        player.keys[card] *= share * chance
        keys += player.keys[card]
        further_off -= chance
    return keys + share * max(further_off, 0.0) * unannounced


@helper
def _follow(player: Player, note: Note, ahead: int) -> float:
    """Set ``weights`` to this ace's chance of being each card ahead. Returns that it is hidden."""
    law, parted = player.laws[note.zone], 0.0
    if note.early_key != NO_FACE:
        parted = law.early_gap.broken * _weight_anywhere(player, law.key, note.early_key)
    for card in range(ahead):
        player.weights[card] = 0.0
    keys_shown, ace_shown, ace_to_come = _weigh_keys_shown(player, note, parted, ahead)
    key_hidden = _weigh_hidden_key(player, note, parted, ahead)
    ace_to_come += key_hidden * law.gap.at_least[0]
    broken, share = (keys_shown + key_hidden) * law.gap.broken, _share(player, note.ace)
    total = ace_shown + share * ace_to_come + broken * _weight_anywhere(player, law.ace, note.ace)
    scale = share / (total + _TINY)
    for card in range(ahead):
        by_chance = broken * _at(player, law.ace, player.dealt + card)
        player.weights[card] = (player.weights[card] + by_chance) * scale
    hidden: float = (ace_to_come + broken * _still_hidden(player, law.ace)) * scale
    return hidden


@kernel
def estimate(player: Player, chances: NDArray[np.float64]) -> None:
    """Fill in the chance that each of the cards to come is an ace.

    The hidden aces can be counted. What the separate odds are over or short of that count is shared
    among the aces by how much doubt there is that each is hidden.
    """
    stay_compact()
    ahead, strays = len(chances), _ACES_A_DECK * player.decks - player.note_count
    hidden = _still_hidden(player, player.stray)
    aces_hidden, doubt = strays * hidden, strays * hidden * (1 - hidden)
    for card in range(ahead):
        player.expected[card] = strays * _at(player, player.stray, player.dealt + card)
        player.in_doubt[card] = player.expected[card] * (1 - hidden)
    for number in range(player.note_count):
        hidden = _follow(player, player.notes[number], ahead)
        aces_hidden += hidden
        doubt += hidden * (1 - hidden)
        for card in range(ahead):
            player.expected[card] += player.weights[card]
            player.in_doubt[card] += player.weights[card] * (1 - hidden)
    short = (player.aces_hidden - aces_hidden) / max(doubt, _LEAST_DOUBT)
    for card in range(ahead):
        chances[card] = min(max(player.expected[card] + short * player.in_doubt[card], 0.0), 1.0)
