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
        self.setToolTip(tip)
        self._figure = label(size=size, weight=700)
        self._name = label(size=Size.NOTE, colour=name_colour)
        self.set_name(name)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        column.addWidget(self._figure)
        column.addWidget(self._name)

    def set_name(self, name: str) -> None:
        self._name.setText(name)
        self.setAccessibleName(name)

    def set_figure(self, text: str, colour: str = COLOURS.text) -> None:
        self._figure.setText(text)
        set_colour(self._figure, colour)
        self.setAccessibleDescription(text)
