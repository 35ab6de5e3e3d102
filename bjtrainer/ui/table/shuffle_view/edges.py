"""The edges of stacked cards."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

IVORY = "#F4EEDF"
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def unevenness(cards: int) -> NDArray[np.float64]:
    """A figure from 0 to 1 for each card, with no pattern that the eye picks up."""
    return (np.arange(cards, dtype=float) ** 2 * _GOLDEN_RATIO) % 1


def channels(colour: str | QColor) -> NDArray[np.float64]:
    """Red, green, blue and opacity, each out of 255."""
    return np.array(QColor(colour).getRgb(), float)


def as_image(pixels: NDArray[np.float64]) -> QImage:
    """An image of an array of rows, columns and channels."""
    rows, columns, _ = pixels.shape
    data = pixels.astype(np.uint8).tobytes()
    borrowed = QImage(data, columns, rows, QImage.Format.Format_RGBA8888)
    return borrowed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
