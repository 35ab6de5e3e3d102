"""The small pieces that Review's panels share."""

from PySide6.QtWidgets import QHBoxLayout, QLayout, QVBoxLayout, QWidget

from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.text import label, set_colour


def heading(title: str, *asides: QWidget) -> QLayout:
    row = QHBoxLayout()
    row.addWidget(label(title, Size.HEADING, weight=700))
    row.addStretch()
    for aside in asides:
        row.addWidget(aside)
    return row


class Stat(QWidget):
    """A figure, with its name beneath it."""

    def __init__(self, name: str, size: int, tip: str, name_colour: str = COLOURS.muted) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self._figure = label(size=size, weight=700)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        column.addWidget(self._figure)
        column.addWidget(label(name, Size.NOTE, name_colour))

    def set_figure(self, text: str, colour: str = COLOURS.text) -> None:
        self._figure.setText(text)
        set_colour(self._figure, colour)
        self.setAccessibleDescription(text)
