"""Colour scales."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from engine.maths.arrays import Floats
from engine.view import Range
from gui.plots.canvas import Canvas


def channels(colour: str) -> Floats:
    return np.array(QColor(colour).getRgb(), dtype=np.float64)


def blend(base: str, tint: str, share: float) -> str:
    return QColor(
        *(channels(base) * (1 - share) + channels(tint) * share).round().astype(int)
    ).name()


def vivid(colour: str) -> str:
    """The same hue but bright. Thinned to a tint, a dark colour would look grey."""
    hue, saturation, value, _ = cast(tuple[float, ...], QColor(colour).getHsvF())
    return QColor.fromHsvF(hue, saturation, max(value, 0.75) if saturation > 0.3 else value).name()


def colour_scale(colours: Sequence[str]) -> NDArray[np.uint8]:
    """255 rows of RGBA that run evenly through these colours."""
    stops, ramps = np.linspace(0, 254, len(colours)), np.transpose([*map(channels, colours)])
    table = np.column_stack([np.interp(range(255), stops, ramp) for ramp in ramps])
    return table.round().astype(np.uint8)


def shaded(shares: Floats, scale: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Pixels for values from 0 to 1."""
    return scale.take((shares * 254 + 0.5).astype(np.uint8), axis=0)


def draw_samples(
    canvas: Canvas, pixels: NDArray[np.uint8], where: Range, still: bool = False
) -> None:
    """Each sample is the middle of its pixel, so the picture overhangs by half of one."""
    (left, right, bottom, top), (rows, columns, _) = where, pixels.shape
    across, up = (right - left) / (2 * columns - 2), (top - bottom) / (2 * rows - 2)
    canvas.picture(pixels, (left - across, right + across, bottom - up, top + up), still=still)
