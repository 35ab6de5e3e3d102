"""The shuffle that a table uses: a procedure, a dealer and a number of riffles."""

from dataclasses import dataclass

from bjtrainer.errors import one_of, whole_number
from bjtrainer.shuffling.catalogue import dealers, procedures

MOST_RIFFLES = 20


@dataclass(frozen=True)
class Shuffle:
    procedure: str = "one-pass"
    dealer: str = "casino"
    riffles: int = 2

    def __post_init__(self) -> None:
        one_of("procedure", self.procedure, procedures())
        one_of("dealer", self.dealer, dealers())
        object.__setattr__(self, "riffles", whole_number("riffles", self.riffles, 1, MOST_RIFFLES))

    def __str__(self) -> str:
        procedure = procedures()[self.procedure]
        if procedure.is_random:
            return procedure.title
        riffles = "1 riffle" if self.riffles == 1 else f"{self.riffles} riffles"
        return f"{procedure.title} · {riffles} · {self.dealer} dealer"


def procedure_titles() -> dict[str, str]:
    return {name: procedure.title for name, procedure in procedures().items()}


def dealer_titles() -> dict[str, str]:
    return {name: dealer.title for name, dealer in dealers().items()}
