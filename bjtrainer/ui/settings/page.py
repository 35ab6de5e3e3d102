"""The scrolling page, which deals its panels into as many columns as fit."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from bjtrainer.ui.theme import GAP

_LEAST_COLUMN = 380  # With room for a scroll bar.
_MOST_COLUMNS = 3


class Page(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Settings page")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidgetResizable(True)
        self._panels: list[QWidget] = []
        self._columns = [QVBoxLayout() for _ in range(_MOST_COLUMNS)]
        sheet = QWidget()
        self._row = QHBoxLayout(sheet)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(GAP)
        for column in self._columns:
            column.addStretch(1)
            self._row.addLayout(column)
        self.setWidget(sheet)
        self._deal(1)

    def add(self, panel: QWidget) -> None:
        self._panels.append(panel)
        self._place(len(self._panels) - 1)

    def reveal(self, part: QWidget) -> None:
        """Scroll to it, once the page has made room for it."""
        QTimer.singleShot(20, part, lambda: self.ensureWidgetVisible(part, 0, GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = min(max(self.width() // (_LEAST_COLUMN + GAP), 1), _MOST_COLUMNS)
        if fitting != self._in_use:
            self._deal(fitting)
        super().resizeEvent(event)

    def _deal(self, in_use: int) -> None:
        self._in_use = in_use
        for index, column in enumerate(self._columns):
            self._row.setStretch(index, index < in_use)
            for panel in self._panels:
                column.removeWidget(panel)
        for index in range(len(self._panels)):
            self._place(index)

    def _place(self, index: int) -> None:
        place, column = divmod(index, self._in_use)
        self._columns[column].insertWidget(place, self._panels[index])
