"""Colour scales."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from engine.maths.arrays import Floats


def channels(colour: QColor) -> Floats:
    return np.array([colour.red(), colour.green(), colour.blue()], dtype=np.float64)


def gradient_table(colours: Sequence[QColor], size: int = 256) -> NDArray[np.uint32]:
    """Opaque pixel values that run evenly through these colours."""
    stops, where = np.linspace(0, 1, len(colours)), np.linspace(0, 1, size)
    ramps = np.array([channels(each) for each in colours]).T
    red, green, blue = (np.interp(where, stops, each).round().astype(np.uint32) for each in ramps)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue, dtype=np.uint32)


def blend(base: str, tint: str, share: float) -> QColor:
    return QColor.fromRgba(int(gradient_table([QColor(base), QColor(tint)])[round(share * 255)]))
