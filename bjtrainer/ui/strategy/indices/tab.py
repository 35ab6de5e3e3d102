"""Rank the indices, choose which to learn, and edit any of them."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from bjtrainer.errors import InputError
from bjtrainer.game.rules import Rules
from bjtrainer.strategy.choice import IndexChoice
from bjtrainer.strategy.counting import CountingHabit, CountingSystem, rounding_of, signed
from bjtrainer.strategy.index_list import Listed, index_list, reading
from bjtrainer.strategy.index_play import YARDSTICK, IndexPlay
from bjtrainer.strategy.indices import Indices
from bjtrainer.ui.exporting import ask_to_save, write_csv
from bjtrainer.ui.jobs import Control, Job
from bjtrainer.ui.printing import Page, print_page, save_page_later
from bjtrainer.ui.services import Services
from bjtrainer.ui.strategy.indices.cards import csv_rows, index_cards
from bjtrainer.ui.strategy.indices.panels import EditPanel, GainPanel, SetPanel
from bjtrainer.ui.strategy.indices.ranking import COLUMNS, ranking_rows
from bjtrainer.ui.strategy.parts import TitledPanel
from bjtrainer.ui.tabbed import Tab
from bjtrainer.ui.theme import GAP
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.progress import Progress
from bjtrainer.ui.widgets.shortcuts import ENTER, on_keys
from bjtrainer.ui.widgets.table import TextTable

_SIDE = 316
_DERIVING = "Deriving the indices of your game…"

_Game = tuple[Rules, CountingSystem, CountingHabit, int]


def _derive(game: _Game, control: Control) -> Indices | None:
    from bjtrainer.strategy.derive import derived_indices

    with suppress(CancelledError):
        return derived_indices(*game, progress=control.progress, cancelled=control.cancelled)
    return None


class IndicesTab(Tab):
    exports = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.setAccessibleName("Indices")
        self.rows: list[Listed] = []
        self._derived, self._job = Indices(), Job()
        self._derived_for: _Game | None = None
        self.build_in_steps(self._build())

    def _build(self) -> Iterator[None]:
        self.table = TextTable("Indices, greatest gain first", COLUMNS)
        yield
        self.sets = SetPanel()
        yield
        self.editor = EditPanel()
        yield
        self.gain, self.progress = GainPanel(), Progress()
        self.again = KeyButton("Derive")
        self.printer = KeyButton("Print cards", "Ctrl P")
        yield
        yield from self._lay_out()
        self._connect()
        self.setFocusProxy(self.table)

    def _lay_out(self) -> Iterator[None]:
        self._ranked = TitledPanel("Greatest gain first")
        self._ranked.body.addWidget(self.table, stretch=1)
        foot = QHBoxLayout()
        foot.addWidget(self.progress, stretch=1)
        for button in (self.again, self.printer):
            button.setFixedHeight(self.progress.height())
            foot.addWidget(button)
        self._ranked.body.addLayout(foot)
        yield
        side = QVBoxLayout()
        for part in (self.sets, self.editor, self.gain):
            part.setFixedWidth(_SIDE)
            side.addWidget(part, stretch=part is self.gain)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        row.addWidget(self._ranked, stretch=1)
        yield
        row.addLayout(side)

    def _connect(self) -> None:
        self.table.picked.connect(lambda row: self.editor.show_row(self.rows[row]))
        self.table.doubleClicked.connect(self._start_typing)
        self.sets.kind.edited.connect(lambda kind: self._choose(replace(self._choice, kind=kind)))
        self.sets.best.edited.connect(lambda best: self._choose(replace(self._choice, best=best)))
        self.editor.edited.connect(self._edit)
        self.editor.reset.connect(self._reset)
        self.progress.cancelled.connect(self._cancel)
        self.again.clicked.connect(self._start)
        self.printer.clicked.connect(lambda: print_page(self.cards, self))
        self.printer.setShortcut("Ctrl+P")
        on_keys(self.table, ENTER, self._start_typing)
        on_keys(self.table, ["Del"], self.editor.button.click)

    @property
    def _choice(self) -> IndexChoice:
        return self.settings.counting.indices

    @property
    def _game(self) -> _Game:
        table, counting = self.settings.table, self.settings.counting
        return table.rules, counting.system, counting.habit, table.cards_dealt

    def refresh(self) -> None:
        if self._game != self._derived_for:
            self._start()
        self._show()

    def _start(self) -> None:
        _, system, habit, _ = self._derived_for = self._game
        self.ready, self._derived = False, Indices(rounding=rounding_of(system, habit))
        self.filling.stop()
        self.again.hide()
        show_share = partial(self.progress.show_share, text=_DERIVING)
        show_share(0)
        work = partial(_derive, self._game)
        self._job = self.services.engine.start("indices", work, self._finish, progress=show_share)

    def _finish(self, derived: Indices | None) -> None:
        if derived is not None:
            self._derived = derived
            self.progress.finish(YARDSTICK)
            self.filling.run(self._fill())

    def _fill(self) -> Iterator[None]:
        self._show_ranking()
        yield
        self._show_choice()
        yield
        self.ready = True

    def _cancel(self) -> None:
        self._job.cancel()
        self.progress.finish("Stopped: no indices have been derived for this game.")
        self.again.show()
        self.again.setFocus()

    def _show(self) -> None:
        self._show_ranking()
        self._show_choice()

    def _show_ranking(self) -> None:
        rules, system, *_ = self._game
        picked = max(self.table.currentIndex().row(), 0)
        self.rows = index_list(self._derived, self._choice, rules, system)
        self.table.set_rows(ranking_rows(self.rows))
        picked = min(picked, len(self.rows) - 1)
        self.table.selectRow(picked)
        self.editor.show_row(self.rows[picked] if self.rows else None)

    def _show_choice(self) -> None:
        self.sets.show_choice(self._choice, self.rows)
        self.gain.show_rows(self.rows)
        self._ranked.note.setText(
            self._reading + " · * marks your edits" * bool(self._choice.edits)
        )

    @property
    def _reading(self) -> str:
        rules, system, *_ = self._game
        none = self._choice.kind == "none"
        words = reading(system, self._derived if none else self._choice.among(self._derived, rules))
        return words if system.balanced else f"{words}, from {signed(system.start(rules.decks))}"

    def _start_typing(self) -> None:
        self.editor.entry.setFocus()
        self.editor.entry.selectAll()

    def _edit(self, edit: IndexPlay) -> None:
        self._choose(self._choice.with_edit(edit))
        self.editor.show_row(self.rows[self.table.currentIndex().row()])
        if self.editor.entry.hasFocus():
            self.table.setFocus()

    def _reset(self, play: IndexPlay) -> None:
        self.table.setFocus()
        self._choose(self._choice.without_edit(play))

    def _choose(self, choice: IndexChoice) -> None:
        settings = self.settings
        try:
            choice.check(settings.counting.system)
        except InputError as error:
            self.sets.show_choice(self._choice, self.rows)
            self.sets.complain(str(error))
        else:
            counting = replace(settings.counting, indices=choice)
            self.services.preferences.change(replace(settings, counting=counting))

    @property
    def cards(self) -> Page:
        """The indices in use or, if none is, all of them."""
        plays = [row.play for row in self.rows if row.in_use] or [row.play for row in self.rows]
        return index_cards(f"Indices for {self.settings.table.rules}", self._reading, plays)

    def export(self) -> None:
        ask_to_save(self, "Export the index cards", "indices", ("pdf", "png", "csv"), self.save)

    def save(self, path: Path) -> None:
        if path.suffix.lower() == ".csv":
            write_csv(path, csv_rows(self.rows))
        else:
            save_page_later(self.cards, path, self.services.jobs)
