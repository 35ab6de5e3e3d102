"""The aces that the user is tracking: this shoe's, and those noted for the next."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from bjtrainer.game.cards import DECK
from bjtrainer.training.aces.levels import AceLevel
from bjtrainer.training.aces.prompts import MOST_ACES
from bjtrainer.training.prompts import Command
from bjtrainer.training.turn import Status
from bjtrainer.ui.table.ace_tiles import AceTiles
from bjtrainer.ui.widgets.keys import KeyHint
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.text import caption, label

_TILE_HEIGHT = 48


class AceKeysPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Ace keys")
        self.note = KeyHint("Note", "K")
        self.note.setToolTip("After a round, note the keys of an ace on the felt")
        self.skip = KeyHint("Skip", "J")
        self.skip.setToolTip("Let the table play on until a key shows")
        self.see = KeyHint("Reveal", "V")
        self.see.setToolTip("See where an ace that has been dealt really lay")
        self._live = AceTiles("Aces in this shoe", MOST_ACES, "No ace to watch for in this shoe")
        self._noted = AceTiles("Aces for the next shoe", MOST_ACES, "Note keys as aces are scooped")
        title = label("Ace keys", 14, weight=700)
        title.setToolTip(
            "A key is the card scooped next to an ace. It comes out shortly before it."
        )
        self.body.setContentsMargins(16, 8, 14, 12)
        self.body.setSpacing(0)
        self._add_row(title, self.skip, self.see)
        self._add_row(caption("This shoe"))
        self.body.addSpacing(3)
        self.body.addWidget(self._live)
        self.body.addSpacing(2)
        self._add_row(caption("Next shoe"), self.note)
        self.body.addWidget(self._noted)
        for tiles in (self._live, self._noted):
            tiles.setFixedHeight(_TILE_HEIGHT)
        self.offer(frozenset())
        self.see.setEnabled(False)

    def _add_row(self, heading: QWidget, *hints: KeyHint) -> None:
        row = QHBoxLayout()
        row.addWidget(heading, stretch=1)
        for hint in hints:
            row.addWidget(hint)
        self.body.addLayout(row)

    def show_status(self, status: Status) -> None:
        self.note.setText("Note")
        if status.settings.aces_at is AceLevel.CASINO:
            self.note.setText("Raise a box")
            self._live.say(f"{len(status.live) or 'None'} to watch for, from memory")
            self._noted.say("Remember keys, aces and depths. You type them at the shuffle.")
        else:
            windows = (ace.best for ace in status.live)
            notes = [f"Deck {w.start / DECK:.1f}–{w.stop / DECK:.1f}" for w in windows]
            self._live.show_aces([ace.noted for ace in status.live], notes)
            self._noted.show_aces(status.noted)
        self.note.updateGeometry()
        self.see.setEnabled(bool(status.reveals))

    def offer(self, commands: frozenset[Command]) -> None:
        self.note.setEnabled(not commands.isdisjoint({Command.NOTE_KEY, Command.CALL_BOX}))
        self.skip.setEnabled(Command.SKIP_TO_KEY in commands)
