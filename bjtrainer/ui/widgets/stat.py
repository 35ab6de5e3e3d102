"""A tile with one figure on it."""

from PySide6.QtWidgets import QSizePolicy

from bjtrainer.ui.theme import COLOURS, PADDING, Size
from bjtrainer.ui.widgets.panel import Panel
from bjtrainer.ui.widgets.text import caption, label, set_colour

UNKNOWN = "–"


class Stat(Panel):
    """Tiles in a row share its width equally, whatever they say. ``meaning`` is the tooltip."""

    def __init__(self, name: str, meaning: str = "") -> None:
        super().__init__(name)
        self.setToolTip(meaning)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setMinimumWidth(110)
        self.caption = caption(name)
        self.figure = label(UNKNOWN, Size.MONEY, COLOURS.muted, 700)
        self.note = label(" ", Size.NOTE, COLOURS.muted, 400)
        self.body.setContentsMargins(PADDING, 12, 8, 12)
        self.body.setSpacing(2)
        for line in (self.caption, self.figure, self.note):
            self.body.addWidget(line)

    def show_figure(self, figure: str, note: str = "", colour: str = COLOURS.text) -> None:
        self.figure.setText(figure)
        self.note.setText(note or " ")
        set_colour(self.figure, colour)
        self.setAccessibleDescription(f"{figure} {note}".strip())

    def clear(self, note: str = "") -> None:
        self.show_figure(UNKNOWN, note, COLOURS.muted)
