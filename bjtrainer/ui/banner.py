"""The strip that tells of a failure or a loss while the app goes on."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout

from bjtrainer.training.settings import Settings
from bjtrainer.ui.preferences import Preferences
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.text import label
from bjtrainer.ui.widgets.verdict import VERDICT_COLOURS, VerdictBadge


class Banner(Panel):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Notice")
        self._preferences = preferences
        self._before: Settings | None = None
        self._message = label(wrap=True)
        self._badge = VerdictBadge()
        self._undo = KeyButton("Undo", "Alt Z")
        self._undo.setShortcut(QKeySequence("Alt+Z"))
        self._undo.clicked.connect(self._take_back)
        dismiss = KeyButton("Dismiss", "Alt X")
        dismiss.setShortcut(QKeySequence("Alt+X"))
        dismiss.clicked.connect(self.hide)
        row = QHBoxLayout()
        row.addWidget(self._badge)
        row.addWidget(self._message, stretch=1)
        row.addWidget(self._undo)
        row.addWidget(dismiss)
        self.body.setContentsMargins(16, 6, 6, 6)
        self.body.addLayout(row)
        self.hide()
        preferences.dropped.connect(self._say)

    def tell(self, problem: str) -> None:
        self._say(problem, None)

    def _say(self, message: str, before: Settings | None) -> None:
        """With the settings from ``before``, it is a loss that can be undone."""
        self._before, verdict = before, "note" if before else "wrong"
        self.set_accent(VERDICT_COLOURS[verdict])
        self._badge.set_verdict(verdict)
        self._message.setText(message)
        self._undo.setVisible(before is not None)
        self.show()

    def _take_back(self) -> None:
        if self._before:
            self._preferences.change(self._before)
        self.hide()
