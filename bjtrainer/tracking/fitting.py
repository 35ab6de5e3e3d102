"""Learn a shuffle from simulated shoes, once, and keep what was learned on disk."""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bjtrainer.folders import kernel_cache_folder
from bjtrainer.sequencing.kernels import Chances
from bjtrainer.tracking.correction import GROUPS, KNOTS, fitted_curve, outcomes
from bjtrainer.tracking.game import SLICE, Game, in_slices
from bjtrainer.tracking.kernel import Landings
from bjtrainer.tracking.laws import learn_laws
from bjtrainer.tracking.setup import TrackingSetup

SURVEY_SHOES = 40_000
CORRECTION_SHOES = 20_000
# Fitting is a fixed computation. Its streams of random numbers are never those of a run.
_SEED = 0
_SURVEY_STREAM, _CORRECTION_STREAM = 1, 2


class Fit:
    """It gives the game's player his laws, and holds the ``curves`` that correct his odds."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._landings = game.blank_landings()
        self.curves: Chances = np.array([KNOTS] * len(GROUPS))

    def steps(self) -> Iterator[float]:
        """Do the work, yielding the share done now and then."""
        setup = self._game.setup
        if not setup.aces_followed:
            return
        if (file := _file_for(setup)).is_file():
            self._read(file)
        else:
            for done, _ in enumerate(self._learn(), start=1):
                yield done * SLICE / (SURVEY_SHOES + CORRECTION_SHOES)
            self._write(file)

    def _learn(self) -> Iterator[None]:
        game = self._game
        for landings in in_slices(game.survey, SURVEY_SHOES, _SEED, _SURVEY_STREAM):
            self._landings = Landings._make(map(np.add, self._landings, landings))
            yield
        learn_laws(game.player, self._landings)
        sums = []
        for found in in_slices(self._try_odds, CORRECTION_SHOES, _SEED, _CORRECTION_STREAM):
            sums.append(found)
            yield
        self.curves = np.array([fitted_curve(group) for group in np.sum(sums, axis=0)])

    def _try_odds(self, seed: np.random.SeedSequence, shoes: int) -> Chances:
        return outcomes(self._game.watch(seed, shoes))

    def _read(self, file: Path) -> None:
        with np.load(file) as kept:
            learn_laws(self._game.player, Landings._make(kept[name] for name in Landings._fields))
            self.curves = kept["curves"]

    def _write(self, file: Path) -> None:
        """The file appears whole or not at all, whoever else is fitting the same."""
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            np.savez_compressed(draft, curves=self.curves, **self._landings._asdict())
        Path(draft.name).replace(file)


def fits_folder() -> Path:
    return kernel_cache_folder("tracking") / "fits"


def _file_for(setup: TrackingSetup) -> Path:
    """Named for all that the fit depends on. The folder changes with the code."""
    facts = (setup, setup.shuffle.procedure_model, setup.shuffle.dealer_model)
    return fits_folder() / f"{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}.npz"
