"""Cards and chips, synthesised as 16-bit mono samples."""

import numpy as np
from numpy.typing import NDArray

from bjtrainer.ui.motion import Motion

RATE = 22_050
_LOUDEST = 0.3 * 2**15

_Wave = NDArray[np.float64]


def synthesise() -> dict[Motion, bytes]:
    waves = {
        Motion.DEAL: _slide(0.11, smoothing=5),
        Motion.FLIP: _slide(0.05, smoothing=3),
        Motion.SCOOP: _slide(0.3, smoothing=12),
        Motion.RIFFLE: np.tile(_slide(0.018, smoothing=2), 24),
        Motion.CHIPS: np.concatenate([_clink(2900), 0.6 * _clink(3400), 0.35 * _clink(3100)]),
    }
    return {
        motion: (wave / np.abs(wave).max() * _LOUDEST).astype(np.int16).tobytes()
        for motion, wave in waves.items()
    }


def _slide(seconds: float, smoothing: int) -> _Wave:
    """Paper on cloth: noise that swells quickly and dies away. More smoothing is duller."""
    frames = round(seconds * RATE)
    noise = np.random.default_rng(frames).normal(size=frames)
    progress = np.linspace(0, 1, frames)
    return np.convolve(noise, np.ones(smoothing), "same") * progress * (1 - progress) ** 3


def _clink(hertz: float) -> _Wave:
    """Clay on clay: two partials that are not in tune, and ring for a moment."""
    seconds = np.arange(round(0.05 * RATE)) / RATE
    phase = 2 * np.pi * hertz * seconds
    return (np.sin(phase) + 0.5 * np.sin(1.63 * phase)) * np.exp(-110 * seconds)
