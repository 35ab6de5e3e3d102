"""Saving what is on screen to a file."""

import csv
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from bjtrainer.errors import InputError

_FILTERS = {
    "png": "PNG picture (*.png)",
    "csv": "CSV table (*.csv)",
    "pdf": "PDF page (*.pdf)",
    "json": "JSON file (*.json)",
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LIGHT_COMPRESSION = 80  # Qt calls it quality. The picture is the same, and sooner written.


def ask_to_save(
    parent: QWidget, title: str, name: str, formats: Sequence[str], write: Callable[[Path], object]
) -> None:
    """Ask for a file, without blocking, and hand it to ``write``.

    ``formats`` are suffixes such as "png", the usual one first. Any other suffix is refused, and
    an InputError or OSError from ``write`` is explained to the user.
    """
    suffixes = {_FILTERS[suffix]: suffix for suffix in formats}

    def save(chosen: str) -> None:
        try:
            suffix_of(Path(chosen), formats)
            write(Path(chosen))
        except InputError as error:
            _explain(parent, f"{error}.")
        except OSError as error:
            _explain(parent, f"{chosen} could not be written: {error.strerror}.")

    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(formats[0])
    dialog.selectFile(name)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.fileSelected.connect(save)
    dialog.open()


def suffix_of(path: Path, formats: Sequence[str]) -> str:
    """Which of the formats the file's name ends in."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in formats:
        endings = " or ".join(f".{known}" for known in formats)
        raise InputError(f"The file's name must end in {endings}, not {path.name!r}")
    return suffix


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """The first row is the heading. Pass numbers as numbers: text is kept from being a formula."""
    # Without the byte order mark, Excel misreads every sign outside ASCII.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(_inert, row) for row in rows)


def write_png(path: Path, widget: QWidget) -> None:
    png = QBuffer()
    widget.grab().save(png, "PNG", _LIGHT_COMPRESSION)
    path.write_bytes(png.data().data())


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _explain(parent: QWidget, reason: str) -> None:
    message = QMessageBox(QMessageBox.Icon.Warning, "Not exported", reason, parent=parent)
    message.setTextFormat(Qt.TextFormat.PlainText)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.open()
