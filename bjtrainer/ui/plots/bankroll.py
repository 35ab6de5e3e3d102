"""The plot of a sitting's bankroll: what happened, beside what the play was worth."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QFileDialog, QMessageBox, QSizePolicy, QVBoxLayout, QWidget

from bjtrainer.errors import InputError
from bjtrainer.training.curve import CurvePoint
from bjtrainer.ui.plots.bankroll_canvas import ACTUAL, EXPECTED, LUCK, PERFECT, BankrollCanvas
from bjtrainer.ui.plots.legend import Legend
from bjtrainer.ui.theme import COLOURS, MARGIN, Size
from bjtrainer.ui.widgets.text import label

_TITLE = "Bankroll: dollars won or lost since the sitting began"
_PICTURE_SIZE = QSize(1100, 500)
_LIGHT_COMPRESSION = 80  # Qt calls it quality. The picture is the same, and sooner written.
_CSV_HEADER = "round,actual_dollars,expected_dollars,perfect_dollars,luck_sd_dollars"
_SUFFIXES = {"PNG picture (*.png)": "png", "CSV table (*.csv)": "csv"}


class BankrollPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Bankroll plot")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._rounds = np.zeros((1, len(CurvePoint._fields)))
        self._canvas = BankrollCanvas()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self._column.addWidget(self._canvas, 1)
        self._column.addWidget(Legend((ACTUAL, EXPECTED, PERFECT, LUCK)))

    def sizeHint(self) -> QSize:
        return QSize(236, 190)

    def set_points(self, points: Sequence[CurvePoint]) -> None:
        """One point for each round played. The plot adds round 0."""
        figures = np.fromiter(chain(CurvePoint(), *points), float)
        self._show(figures.reshape(len(points) + 1, -1))

    def append(self, point: CurvePoint) -> None:
        self._show(np.vstack([self._rounds, point]))

    def _show(self, rounds: NDArray[np.float64]) -> None:
        self._rounds = rounds
        self._canvas.show_rounds(rounds)

    def export(self, path: Path) -> None:
        """Write a picture or a table, by the suffix. A file that cannot be written is OSError."""
        match path.suffix.lower():
            case ".png":
                path.write_bytes(self._as_png())
            case ".csv":
                path.write_text(self._as_csv(), encoding="utf-8")
            case _:
                raise InputError(f"The file's name must end in .png or .csv, not {path.name!r}")

    def _as_csv(self) -> str:
        rows = (
            f"{number},{actual:.2f},{expected:.2f},{perfect:.2f},{variance**0.5:.2f}"
            for number, (actual, expected, perfect, variance) in enumerate(self._rounds.tolist())
        )
        return "\n".join([_CSV_HEADER, *rows, ""])

    def _as_png(self) -> bytes:
        """A titled copy at full size, however small this plot is on screen."""
        copy = BankrollPlot()
        copy._show(self._rounds)
        copy._column.insertWidget(0, label(_TITLE, Size.HEADING, weight=700))
        copy._column.setSpacing(10)
        copy.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        copy.setPalette(QPalette(QColor(COLOURS.panel)))
        copy.resize(_PICTURE_SIZE)
        # The view lays its axes out only once it is shown.
        copy.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        copy.show()
        png = QBuffer()
        copy.grab().save(png, "PNG", _LIGHT_COMPRESSION)
        copy.hide()
        copy.deleteLater()
        return bytes(png.data().data())

    def ask_to_export(self) -> None:
        dialog = QFileDialog(self, "Export the bankroll plot")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(_SUFFIXES))
        dialog.setDefaultSuffix("png")
        dialog.selectFile("bankroll")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_SUFFIXES[chosen]))
        dialog.fileSelected.connect(self._export_or_explain)
        dialog.open()

    def _export_or_explain(self, name: str) -> None:
        try:
            self.export(Path(name))
        except InputError as error:
            self._explain(f"{error}.")
        except OSError as error:
            self._explain(f"{name} could not be written: {error.strerror}.")

    def _explain(self, reason: str) -> None:
        message = QMessageBox(QMessageBox.Icon.Warning, "Not exported", reason, parent=self)
        message.setTextFormat(Qt.TextFormat.PlainText)
        message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        message.open()
