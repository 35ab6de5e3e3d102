"""The strip that tells of a failure while the app goes on."""

from PySide6.QtWidgets import QHBoxLayout

from bjtrainer.ui.theme import COLOURS
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.text import label
from bjtrainer.ui.widgets.verdict import VerdictBadge


class Banner(Panel):
    def __init__(self) -> None:
        super().__init__("Problem")
        self.set_accent(COLOURS.wrong)
        self._message = label(wrap=True)
        badge = VerdictBadge()
        badge.set_verdict("wrong")
        dismiss = KeyButton("Dismiss")
        dismiss.clicked.connect(self.hide)
        row = QHBoxLayout()
        row.addWidget(badge)
        row.addWidget(self._message, stretch=1)
        row.addWidget(dismiss)
        self.body.setContentsMargins(16, 6, 6, 6)
        self.body.addLayout(row)
        self.hide()

    def tell(self, message: str) -> None:
        self._message.setText(message)
        self.show()
