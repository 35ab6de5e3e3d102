"""The list of sittings, from which one is chosen."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from bjtrainer.game.money import dollars
from bjtrainer.training.history import SittingSummary
from bjtrainer.ui.review import words
from bjtrainer.ui.theme import COLOURS, Size, font, tint
from bjtrainer.ui.widgets.painting import RIGHT, paint_box, paint_text, stroke, text_width

_Index = QModelIndex | QPersistentModelIndex
_ROW = 74
_LINE = 18


def _lines(sitting: SittingSummary) -> tuple[tuple[str, str], ...]:
    """What each line of a row says, at its left and at its right."""
    total = sitting.total
    mistakes = "gained" if total.cost < 0 else "cost"
    return (
        (words.when(sitting.began), dollars(sitting.net, signed=True)),
        (sitting.game, words.counted(sitting.rounds, "round")),
        (f"{words.accuracy(total)} accuracy", f"mistakes {mistakes} {dollars(abs(total.cost))}")
        if total.answers
        else ("No questions", ""),
    )


class _Sittings(QAbstractListModel):
    rows: Sequence[SittingSummary] = ()

    def rowCount(self, parent: _Index | None = None) -> int:  # noqa: N802
        return len(self.rows)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        return ", ".join(text for line in _lines(self.rows[index.row()]) for text in line if text)


class _Row(QStyledItemDelegate):
    def __init__(self, sittings: _Sittings) -> None:
        super().__init__(sittings)
        self._sittings = sittings

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        sitting = self._sittings.rows[index.row()]
        box = QRectF(option.rect).adjusted(0, 1, 0, -1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            edge = stroke(tint(COLOURS.gold, 1 if focused else 0.35))
            paint_box(painter, box, 10, tint(COLOURS.gold, 0.09), edge)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            paint_box(painter, box, 10, COLOURS.raised)
        line = QRectF(box.left() + 10, box.top() + 8, box.width() - 20, _LINE)
        for number, (left, right) in enumerate(_lines(sitting)):
            face = font(Size.NOTE) if number else font(Size.BODY, 700)
            room = line.adjusted(0, 0, -text_width(right, face) - 8, 0)
            paint_text(painter, room, left, face, COLOURS.muted if number else COLOURS.text)
            ink = COLOURS.muted if number else words.result_colour(sitting.net)
            paint_text(painter, line, right, face, ink, RIGHT)
            line.translate(0, _LINE + 1)


class SittingList(QListView):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Sittings")
        self._sittings = _Sittings(self)
        self.setModel(self._sittings)
        self.setItemDelegate(_Row(self._sittings))
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.selectionModel().currentChanged.connect(self._announce)

    def set_sittings(self, sittings: Sequence[SittingSummary]) -> None:
        """List them, and choose the first."""
        self._sittings.beginResetModel()
        self._sittings.rows = sittings
        self._sittings.endResetModel()
        self.setCurrentIndex(self._sittings.index(0))

    def _announce(self, index: QModelIndex) -> None:
        self.chosen.emit(self._sittings.rows[index.row()])
