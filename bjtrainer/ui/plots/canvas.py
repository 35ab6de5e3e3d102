"""A pyqtgraph view in the theme, which the mouse can read but not move."""

from collections.abc import Mapping

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGraphicsGridLayout, QGraphicsView

from bjtrainer.ui.theme import COLOURS, Size, font
from bjtrainer.ui.widgets.painting import text_width

AXIS_HEIGHT = 18
LEAST_AXIS_WIDTH = 44


def _axis(side: str, view: pg.ViewBox) -> pg.AxisItem:
    axis = pg.AxisItem(side, pen=pg.mkPen(None), textPen=COLOURS.muted, tickPen=COLOURS.line)
    axis.setStyle(tickFont=font(Size.LABEL, 400), tickLength=0, hideOverlappingLabels=False)
    axis.linkToView(view)
    return axis


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """A view box and two axes. A PlotItem would also build menus, which take 30 ms or more."""

    def __init__(self) -> None:
        super().__init__(background=COLOURS.panel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.setAntialiasing(True)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.view = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.view.disableAutoRange()
        self._left, self._bottom = _axis("left", self.view), _axis("bottom", self.view)
        self._left.setGrid(200)
        self._left.setZValue(self.view.zValue() - 1)
        self._bottom.setHeight(AXIS_HEIGHT)
        grid = QGraphicsGridLayout()
        grid.setContentsMargins(0, 0, 12, 0)
        grid.setSpacing(0)
        grid.addItem(self._left, 0, 0)
        grid.addItem(self.view, 0, 1)
        grid.addItem(self._bottom, 1, 1)
        frame = pg.GraphicsWidget()
        frame.setLayout(grid)
        self.setCentralItem(frame)

    def label_left(self, ticks: Mapping[int, str]) -> None:
        widths = (text_width(text, font(Size.LABEL, 400)) + 8 for text in ticks.values())
        self._left.setWidth(round(max([LEAST_AXIS_WIDTH, *widths])))
        self._left.setTicks([list(ticks.items())])

    def label_bottom(self, ticks: Mapping[int, str]) -> None:
        self._bottom.setTicks([list(ticks.items())])

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel is left to scroll the page."""
        event.ignore()
