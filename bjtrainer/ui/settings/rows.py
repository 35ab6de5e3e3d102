"""A setting's row: its name, its control, a note, and why an edit was refused."""

from collections.abc import Callable
from dataclasses import dataclass
from textwrap import fill

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from bjtrainer.errors import InputError
from bjtrainer.training.settings import Settings
from bjtrainer.ui.preferences import Preferences
from bjtrainer.ui.settings.controls import Control, Entry, Switch
from bjtrainer.ui.settings.fields import Field
from bjtrainer.ui.settings.notice import Notice
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.text import label

_TIP_COLUMNS = 64


@dataclass(frozen=True)
class Setting:
    name: str
    field: Field
    control: Control
    tip: str
    note: Callable[[Settings], str] = lambda settings: ""
    applies: Callable[[Settings], bool] = lambda settings: True


class Row(QWidget):
    refused = Signal(QWidget)

    def __init__(self, setting: Setting, preferences: Preferences) -> None:
        super().__init__()
        self._setting = setting
        self._preferences = preferences
        self._control = setting.control
        self._control.setAccessibleName(setting.name)
        self._control.setAccessibleDescription(setting.tip)
        self._control.edited.connect(self._apply)
        self.setToolTip(fill(setting.tip, _TIP_COLUMNS))
        self._note = label(size=Size.NOTE, colour=COLOURS.muted, weight=400, wrap=True)
        self._refusal: Notice | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)
        self._column.addLayout(self._line())
        self._column.addWidget(self._note)
        self._show_value()
        self._follow()
        preferences.changed.connect(self._follow)

    def _line(self) -> QHBoxLayout:
        line = QHBoxLayout()
        if isinstance(self._control, Switch):
            self._control.setText(self._setting.name)
            line.addWidget(self._control, alignment=Qt.AlignmentFlag.AlignLeft)
        else:
            line.addWidget(label(self._setting.name), 1)
            line.addWidget(self._control)
        return line

    def _show_value(self) -> None:
        self._shown = self._setting.field.read(self._preferences.settings)
        self._control.show_value(self._shown)

    def _follow(self) -> None:
        settings = self._preferences.settings
        if self._setting.field.read(settings) != self._shown:
            self._show_value()
            self._drop_refusal()
        self._control.setEnabled(self._setting.applies(settings))
        self._note.setText(self._setting.note(settings))
        self._note.setVisible(bool(self._note.text()))

    def _apply(self, value: object) -> None:
        try:
            settings = self._setting.field.write(self._preferences.settings, value)
        except InputError as error:
            self._refuse(str(error))
        else:
            self._drop_refusal()
            self._preferences.change(settings)
            self._show_value()

    def _refuse(self, reason: str) -> None:
        if not isinstance(self._control, Entry):
            self._show_value()
        if not self._refusal:
            self._refusal = Notice(f"{self._setting.name}: not changed")
            self._column.insertWidget(1, self._refusal)
        self._refusal.say(f"Not changed. {reason}.")
        self.refused.emit(self)

    def _drop_refusal(self) -> None:
        if self._refusal:
            self._refusal.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drop_refusal()
