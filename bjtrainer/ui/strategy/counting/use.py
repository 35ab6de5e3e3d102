"""How a system is kept, and the button that takes it to the table."""

from PySide6.QtWidgets import QHBoxLayout

from bjtrainer.strategy.counting import CountingSystem, signed
from bjtrainer.strategy.merit import Merit
from bjtrainer.training.settings import Settings
from bjtrainer.ui.settings.controls import Switch
from bjtrainer.ui.strategy.counting.comparison import MERITS, figure_text
from bjtrainer.ui.strategy.parts import TitledPanel
from bjtrainer.ui.theme import COLOURS, Size
from bjtrainer.ui.widgets.bars import Bar, Bars
from bjtrainer.ui.widgets.button import KeyButton
from bjtrainer.ui.widgets.stat import UNKNOWN
from bjtrainer.ui.widgets.text import caption, label

_MEANINGS = {
    "Start": "The running count of a fresh shoe",
    "Key count": "From this count up you have the edge, by the basic chart alone",
    "Pivot": "The running count that means the same at every depth of the shoe",
}


class UsePanel(TitledPanel):
    def __init__(self) -> None:
        super().__init__("The system shown")
        self.setFixedWidth(340)
        self.figures = {name: label(UNKNOWN, Size.MONEY, weight=700) for name in _MEANINGS}
        self.merits = Bars()
        self.merits.setAccessibleName("How good the system is")
        self.merits.setToolTip("\n".join(MERITS.values()))
        self.aces = Switch()
        self.aces.setText("Side count of aces, for betting")
        self.advice = label(size=Size.NOTE, colour=COLOURS.muted, weight=400, wrap=True)
        self.button = KeyButton("", "Enter", primary=True)
        self.button.setFixedHeight(34)
        names, figures = QHBoxLayout(), QHBoxLayout()
        for name, figure in self.figures.items():
            for row, line in ((names, caption(name)), (figures, figure)):
                line.setToolTip(_MEANINGS[name])
                row.addWidget(line, stretch=1)
        self.body.setSpacing(3)
        self.body.addWidget(self.merits)
        self.body.addStretch()
        self.body.addLayout(names)
        self.body.addLayout(figures)
        self.body.addStretch()
        self.body.addWidget(self.aces)
        self.body.addWidget(self.advice)
        self.body.addWidget(self.button)

    def show_system(self, system: CountingSystem, settings: Settings, *, aces: bool) -> None:
        in_use = system == settings.counting.system
        self.title.setText(system.name)
        self.note.setText(f"bets and plays by the {system.count_name}")
        self.figures["Start"].setText(signed(system.start(settings.table.rules.decks)))
        self.figures["Key count"].setText(UNKNOWN)
        self.figures["Pivot"].setText(signed(system.pivot))
        self.aces.setVisible(system.ignores_aces)
        self.aces.show_value(aces)
        self.advice.setText(_advice(system, 0 if in_use else len(settings.counting.indices.edits)))
        self.button.setText("✓ In use at the table" if in_use else f"Count with {system.name}")
        self.button.set_key("" if in_use else "Enter")
        self.button.set_refusal("")
        self.button.setEnabled(not in_use)

    def show_merit(self, merit: Merit) -> None:
        named = zip(MERITS, merit, strict=True)
        bars = [Bar(name, figure, figure_text(figure), COLOURS.right) for name, figure in named]
        self.merits.set_bars(bars, full=1)

    def show_key_count(self, count: int | None) -> None:
        self.figures["Key count"].setText("None" if count is None else signed(count))


def _advice(system: CountingSystem, edits: int) -> str:
    if edits:
        lost = "the index" if edits == 1 else f"the {edits} indices"
        return f"A change of system drops {lost} that you edited."
    if system.ignores_aces:
        return f"Each spare ace then adds {signed(system.ace_weight)} to the count for a bet."
    if system.balanced:
        return "A deck counts to 0, so divide by the decks left."
    return f"A deck counts to {signed(system.imbalance)}. There is no dividing to do."
