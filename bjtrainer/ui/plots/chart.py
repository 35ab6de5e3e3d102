"""A titled plot of lines, bands, bars, error bars and markers. It belongs on a Panel.

chart = Chart("Growth", Axis("Hours"), Axis("Dollars", dollars), empty="Press Run")
chart.plot(Band("Middle half", hours, low, high), Line("Median", hours, median))
"""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from bjtrainer.ui.exporting import ask_to_save, suffix_of, write_csv
from bjtrainer.ui.plots.axis import Axis
from bjtrainer.ui.plots.canvas import Reading
from bjtrainer.ui.plots.chart_canvas import ChartCanvas
from bjtrainer.ui.plots.layers import Layer, figures, series_of
from bjtrainer.ui.plots.legend import Legend
from bjtrainer.ui.plots.picture import PLOT_FORMATS, write_picture
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.text import label


class Chart(QWidget):
    """``heading`` is the row of the title, to which a control may be added."""

    def __init__(self, title: str, x: Axis, y: Axis, *, empty: str = "Nothing to show yet") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._title = label(size=Size.HEADING, weight=700)
        self._y_title = label(size=Size.NOTE, colour=COLOURS.muted, weight=400)
        self._x_title = label(size=Size.LABEL, colour=COLOURS.muted, weight=400)
        self._canvas = ChartCanvas(x, y, empty)
        self._canvas.setMinimumHeight(60)
        self._legend = Legend(())
        self._lay_out()
        self.set_title(title)
        self.set_axes(x, y)

    def _lay_out(self) -> None:
        self._y_title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._y_title.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._x_title.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.heading = QHBoxLayout()
        self.heading.setSpacing(12)
        self.heading.addWidget(self._title)
        self.heading.addWidget(self._y_title, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(self.heading)
        column.addSpacing(4)
        column.addWidget(self._canvas, 1)
        column.addWidget(self._x_title)
        column.addWidget(self._legend)

    def sizeHint(self) -> QSize:
        return QSize(360, 220)

    @property
    def layers(self) -> list[Layer]:
        return list(self._canvas.layers)

    def set_title(self, title: str) -> None:
        self._title.setText(title)
        self.setAccessibleName(title)
        self._canvas.setAccessibleName(f"{title}: the arrow keys read the plot")

    def set_axes(self, x: Axis, y: Axis) -> None:
        self._canvas.x_axis, self._canvas.y_axis = x, y
        self._x_title.setText(x.title)
        self._y_title.setText(y.title)
        self.plot(*self._canvas.layers)

    def plot(self, *layers: Layer) -> None:
        """Show these in place of the last. Keep a line to a few hundred points."""
        self._canvas.show_layers(layers)
        named = self._canvas.named
        self._legend.set_series([series_of(trace) for trace in named] if len(named) > 1 else ())
        self._x_title.setVisible(bool(layers))

    def clear(self, reason: str) -> None:
        """Show only why there is nothing to plot."""
        self._canvas.empty = reason
        self.plot()

    def read_out(self) -> list[Reading]:
        return self._canvas.read_out()

    def ask_to_export(self, name: str = "plot") -> None:
        ask_to_save(self, "Export the plot", name, PLOT_FORMATS, self.export)

    def export(self, path: Path) -> None:
        """Write a picture or a table, by the suffix."""
        if suffix_of(path, PLOT_FORMATS) == "csv":
            write_csv(path, self._table())
            return
        canvas = self._canvas
        copy = Chart(self._title.text(), canvas.x_axis, canvas.y_axis, empty=canvas.empty)
        copy.plot(*canvas.layers)
        write_picture(path, copy)

    def _table(self) -> Iterator[list[object]]:
        canvas = self._canvas
        columns = [
            (heading, dict(zip(map(float, trace.x), map(float, values), strict=True)))
            for trace in canvas.named
            for heading, values in figures(trace).items()
        ]
        yield [canvas.x_axis.title, *(f"{name} ({canvas.y_axis.title})" for name, _ in columns)]
        names = canvas.x_axis.ticks or {}
        for x in canvas.stops.tolist():
            yield [names.get(x, x), *(values.get(x) for _, values in columns)]
