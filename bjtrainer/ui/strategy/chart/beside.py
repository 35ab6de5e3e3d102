"""The basic chart beside the chart at a count."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from bjtrainer.ui.strategy.chart.board import Board, Legend
from bjtrainer.ui.strategy.matrix_panels import ValuesPanel
from bjtrainer.ui.theme import MARGIN, Size
from bjtrainer.ui.widgets.text import label


class Half(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.caption = label(size=Size.BODY, weight=600)
        self.values = ValuesPanel(brief=True)
        self.board = Board(name, under_hard=self.values)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.caption)
        column.addWidget(self.board, stretch=1)


class Beside(QWidget):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Two charts")
        self.basic, self.at_count = Half("Basic chart"), Half("Chart at the count")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(MARGIN)
        for column, half in enumerate((self.basic, self.at_count)):
            half.board.picked.connect(self.picked)
            grid.addWidget(half, 0, column)
            grid.setColumnStretch(column, 1)
        grid.addWidget(Legend(self.at_count.board, lines=1), 1, 0, 1, 2)
