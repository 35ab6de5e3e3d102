"""Every key, for the sheet that F1 opens."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from bjtrainer.bundled import read_toml
from bjtrainer.ui.widgets.keys import KeyCap
from bjtrainer.ui.widgets.text import caption, label


def key_list() -> QWidget:
    listing = QWidget()
    grid = QGridLayout(listing)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(14)
    for column, (heading, uses) in enumerate(read_toml("keys.toml").items()):
        grid.addWidget(caption(heading), 0, 2 * column, 1, 2)
        grid.setColumnStretch(2 * column + 1, 1)
        for row, (use, keys) in enumerate(uses.items(), start=1):
            caps = QHBoxLayout()
            caps.setSpacing(3)
            for key in keys.split():
                caps.addWidget(KeyCap(key))
            grid.addLayout(caps, row, 2 * column, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(label(use, weight=400), row, 2 * column + 1)
    return listing
