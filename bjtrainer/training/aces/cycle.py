"""The ace cycle as a sitting sees it: aces noted in one shoe are watched for in the next."""

from bjtrainer.sequencing.odds import AceOdds
from bjtrainer.training.aces.cutting import Cutting, NewShoe
from bjtrainer.training.aces.noting import Noting
from bjtrainer.training.aces.watching import Watching
from bjtrainer.training.dealer import Dealer
from bjtrainer.training.dialogue import Dialogue, Script
from bjtrainer.training.settings import Table


class AceCycle:
    def __init__(self, table: Table, dealer: Dealer, dialogue: Dialogue) -> None:
        self._table = table
        self._dealer = dealer
        self._dialogue = dialogue
        self._odds = AceOdds(table.shuffle, table.rules.decks)
        self.noting = Noting(table, dealer, dialogue)
        self.drop_all()

    def drop_all(self) -> None:
        self._watch(NewShoe(discards=0, cut=0, aces=[]))

    def after_round(self) -> None:
        self.watching.after_round()
        if self._dealer.ran_out and self.noting.remembered:
            self.noting.start_again()
            self._dialogue.news.notices.append("The tray was shuffled, and your keys with it.")
        if self._dealer.shoe.finished:
            self.watching.after_shoe()

    def shuffle(self, *, asked: bool) -> Script[None]:
        cutting = Cutting(self._table, self._dealer, self._dialogue, self._odds, asked=asked)
        self._watch((yield from cutting.run(self.noting.remembered)))

    def _watch(self, shoe: NewShoe) -> None:
        self.noting.start_again()
        self.watching = Watching(shoe, self._odds, self._dealer, self._dialogue)
