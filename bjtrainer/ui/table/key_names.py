"""Key presses by the names that the controls show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_NAMES = {
    Qt.Key.Key_Space: "Space",
    Qt.Key.Key_Return: "Enter",
    Qt.Key.Key_Enter: "Enter",
    Qt.Key.Key_Escape: "Esc",
    Qt.Key.Key_Up: "↑",
    Qt.Key.Key_Down: "↓",
    Qt.Key.Key_Left: "←",
    Qt.Key.Key_Right: "→",
}
_CONTROL = Qt.KeyboardModifier.ControlModifier
_ALT = Qt.KeyboardModifier.AltModifier
_PRINTABLE = range(0x21, 0x7F)
_CARDS_WITH_SHIFT = 13


def key_name(event: QKeyEvent) -> str:
    """Such as "H", "Space" or "Ctrl+N"; empty for a key that no control shows."""
    key = event.key()
    name = chr(key) if key in _PRINTABLE else _NAMES.get(Qt.Key(key), "")
    held = event.modifiers() & (_CONTROL | _ALT)
    # Ctrl and Alt together are AltGr, which many layouts need for the brackets.
    prefix = {_CONTROL: "Ctrl+", _ALT: "Alt+"}.get(held, "")
    return name and prefix + name


def cards_moved(event: QKeyEvent) -> int:
    """How far Left or Right moves a line, cut or window; 0 for any other key."""
    direction = {"←": -1, "→": 1}.get(key_name(event), 0)
    shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    return direction * (_CARDS_WITH_SHIFT if shifted else 1)
