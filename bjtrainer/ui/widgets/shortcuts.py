"""Keys that act only while one widget has the focus."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

ENTER = ("Return", "Enter")


def on_keys(widget: QWidget, keys: Iterable[str], act: Callable[[], object]) -> None:
    for key in keys:
        shortcut = QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(act)
