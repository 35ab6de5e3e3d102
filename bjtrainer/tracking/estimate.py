"""Quick odds of an ace among the cards to come: Bayes's rule for each noted ace on its own.

A weight is the chance that a card lands in a place, times the chance that the place then shows
what it does. That is 1 or 0 for a card that is face up, and the face's share for a hidden one.

The player waits for a key. Until one shows, its ace is spread evenly over the hidden cards.
"""

import numpy as np
from numpy.typing import NDArray

from bjtrainer.dealing.hints import stay_compact, unsigned
from bjtrainer.jit import helper, kernel
from bjtrainer.tracking.layout import NO_FACE, REACH, Gaps, Note, Player, Spread

_TINY = 1e-30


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
def _weigh_hidden_key(player: Player, note: Note, parted: float) -> float:
    """An early key that is still whole with it is taken to be hidden too."""
    law, early = player.laws[note.zone], 1.0
    if note.early_key != NO_FACE:
        early = law.early_gap.at_least[0] * _share(player, note.early_key) + parted
    return _share(player, note.key) * _still_hidden(player, law.key) * early


@helper
def _follow(player: Player, note: Note, ahead: int) -> float:
    """Add what this ace does to the odds. Returns the chance that its key has just announced it."""
    law, parted = player.laws[note.zone], 0.0
    if note.early_key != NO_FACE:
        parted = law.early_gap.broken * _weight_anywhere(player, law.key, note.early_key)
    for card in range(ahead):
        player.weights[card] = 0.0
    keys_shown, ace_shown, ace_to_come = _weigh_keys_shown(player, note, parted, ahead)
    key_hidden, share = _weigh_hidden_key(player, note, parted), _share(player, note.ace)
    whole = ace_shown + share * (ace_to_come + key_hidden * law.gap.at_least[0])
    broken = (
        (keys_shown + key_hidden) * law.gap.broken * _weight_anywhere(player, law.ace, note.ace)
    )
    scale: float = share / (whole + broken + _TINY)
    for card in range(ahead):
        # An ace whose key has yet to come cannot come too soon.
        held_back = key_hidden * law.gap.at_least[card + 1] * player.one_hidden
        player.expected[card] += (player.weights[card] - held_back) * scale
    return ace_to_come * scale


@kernel
def estimate(player: Player, chances: NDArray[np.float64]) -> None:
    """Fill in the chance that each of the cards to come is an ace."""
    stay_compact()
    ahead, unannounced = len(chances), float(player.aces_hidden)
    for card in range(ahead):
        player.expected[card] = 0.0
    for number in range(player.note_count):
        unannounced -= _follow(player, player.notes[number], ahead)
    by_chance = max(unannounced, 0.0) * player.one_hidden
    for card in range(ahead):
        chances[card] = min(max(player.expected[card] + by_chance, 0.0), 1.0)
