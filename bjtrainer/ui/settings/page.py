"""The scrolling page, which deals its panels into as many columns as fit."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from bjtrainer.ui.theme import GAP

_LEAST_COLUMN = 384
_MOST_COLUMNS = 3


class Page(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Settings page")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._panels: list[QWidget] = []
        self._columns: list[QVBoxLayout] = []
        sheet = QWidget()
        self._row = QHBoxLayout(sheet)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(GAP)
        self.setWidget(sheet)
        self._deal(1)

    def add(self, panel: QWidget) -> None:
        self._panels.append(panel)
        self._place(len(self._panels) - 1)

    def reveal(self, part: QWidget) -> None:
        """Scroll to it, once the page has made room for it."""
        QTimer.singleShot(20, part, lambda: self.ensureWidgetVisible(part, 0, GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = (self.viewport().width() + GAP) // (_LEAST_COLUMN + GAP)
        columns = min(max(fitting, 1), _MOST_COLUMNS)
        if columns != len(self._columns):
            self._deal(columns)
        super().resizeEvent(event)

    def _deal(self, columns: int) -> None:
        for column in self._columns:
            self._row.removeItem(column)
            column.deleteLater()
        self._columns = [QVBoxLayout() for _ in range(columns)]
        for column in self._columns:
            column.addStretch(1)
            self._row.addLayout(column, 1)
        for index in range(len(self._panels)):
            self._place(index)

    def _place(self, index: int) -> None:
        place, column = divmod(index, len(self._columns))
        self._columns[column].insertWidget(place, self._panels[index])
