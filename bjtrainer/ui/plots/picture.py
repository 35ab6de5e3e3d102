"""A plot as a picture of one size, however small it is on screen."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from bjtrainer.ui.exporting import write_png
from bjtrainer.ui.theme import COLOURS, MARGIN

PLOT_FORMATS = ("png", "csv")

_PICTURE_SIZE = QSize(1100, 500)


def write_picture(path: Path, copy: QWidget) -> None:
    """``copy`` is a plot made for the purpose, and is deleted."""
    copy.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
    copy.setPalette(QPalette(QColor(COLOURS.panel)))
    copy.resize(_PICTURE_SIZE)
    # The view lays its axes out only once it is shown.
    copy.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    copy.show()
    try:
        write_png(path, copy)
    finally:
        copy.hide()
        copy.deleteLater()
