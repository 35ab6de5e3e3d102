"""The button that starts a new bankroll, once the user has confirmed it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from bjtrainer.game.money import dollars
from bjtrainer.ui.preferences import Preferences
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.text import label

_HEIGHT = 32


class NewBankroll(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._words = label(size=Size.NOTE, colour=COLOURS.gold, wrap=True)
        self._start = KeyButton("Start a new bankroll")
        self._yes = KeyButton("Replace it", "Y", primary=True)
        self._no = KeyButton("Keep it", "N")
        # The question takes the button's whole place, so that a double click cannot answer it.
        self._words.setMinimumHeight(_HEIGHT)
        buttons = QHBoxLayout()
        for button in (self._start, self._yes, self._no):
            # Taking the focus applies a figure that is still being typed.
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            button.setFixedHeight(_HEIGHT)
            buttons.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._words)
        column.addLayout(buttons)
        self._start.clicked.connect(self._ask)
        self._yes.clicked.connect(self._confirm)
        self._no.clicked.connect(self._rest)
        preferences.changed.connect(self._rest)
        self._rest()

    @property
    def _amount(self) -> str:
        return dollars(self._preferences.settings.betting.starting_bankroll)

    def _ask(self) -> None:
        self._say(f"Replace your bankroll with {self._amount}? A round in play is void.")
        self._yes.show()
        self._no.show()
        self._no.setFocus()
        self._start.hide()

    def _confirm(self) -> None:
        self._rest()
        self._say(f"You start afresh with {self._amount}. Your sittings are kept.")
        self._preferences.new_bankroll_wanted.emit()

    def _rest(self) -> None:
        self._start.show()
        if self._yes.hasFocus() or self._no.hasFocus():
            self._start.setFocus()
        for part in (self._words, self._yes, self._no):
            part.hide()

    def _say(self, text: str) -> None:
        self._words.setText(text)
        self._words.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._yes.isVisible() and event.key() == Qt.Key.Key_Y:
            self._confirm()
        elif self._no.isVisible() and event.key() in (Qt.Key.Key_N, Qt.Key.Key_Escape):
            self._rest()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest()
