"""The data's points, at any number of them."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from engine.maths.arrays import Bools, Floats
from gui.look import theme
from gui.plots.canvas import Canvas
from gui.plots.marks import class_mark

# Up to here, points are ringed and sized on each frame.
MOST_LIVE = 5_000
MOST_SHAPES = 20_000


def mark_size(count: int) -> float:
    size = float(np.interp(count, [60, 400, 3_000], [12, 9, 5]))
    return round(size * (1 + 1.6 * (theme.current().scale - 1)))


def draw_classes(
    canvas: Canvas,
    x: Floats,
    y: Floats,
    labels: Bools,
    size: float,
    hollow: Bools | None = None,
    scales: Floats | None = None,
) -> None:
    hollow = np.zeros_like(labels) if hollow is None else hollow
    for is_hollow in (False, True) if hollow.any() else (False,):
        for label in (0, 1):
            chosen = (labels == label) & (hollow == is_hollow)
            sizes = None if scales is None else scales[chosen]
            canvas.marks(x[chosen], y[chosen], class_mark(label, size, is_hollow), sizes)


def draw_cloud(canvas: Canvas, x: Floats, y: Floats, labels: Bools, hollow: Bools) -> None:
    if len(labels) > MOST_SHAPES:
        canvas.picture(_dots(canvas, x, y, labels), canvas.range)
        return
    # In turns, so that neither class is all on top of the other.
    turns = 1 + len(labels) // 1_000
    for turn in range(turns):
        part = slice(turn, None, turns)
        draw_classes(canvas, x[part], y[part], labels[part], mark_size(len(labels)), hollow[part])


def _dots(canvas: Canvas, x: Floats, y: Floats, labels: Bools) -> NDArray[np.uint32]:
    """A two-pixel dot wherever there is a point, in the colour of the class with more there."""
    width, height = int(canvas.rect.width() / 2) + 1, int(canvas.rect.height() / 2) + 1
    left, right, bottom, top = canvas.range
    cells = np.empty(len(labels), dtype=np.intp)
    for start in range(0, len(labels), 32_768):
        part = slice(start, start + 32_768)
        # What is out of view lands in a border that is cut off below.
        column = np.clip((x[part] - left) * (width / (right - left)) + 1, 0, width + 1)
        row = np.clip((top - y[part]) * (height / (top - bottom)) + 1, 0, height + 1)
        cell = row.astype(np.int32) * (width + 2) + column.astype(np.int32)
        cells[part] = 2 * cell + labels[part]
    counts = np.bincount(cells, minlength=2 * (width + 2) * (height + 2))
    zeros, ones = counts.reshape(height + 2, width + 2, 2)[1:-1, 1:-1].transpose(2, 0, 1)
    # Dithering keeps the mix of the classes visible where they overlap.
    luck = np.random.default_rng(0).random(zeros.shape, dtype=np.float32)
    colours = np.array([0, *(QColor(name).rgba() for name in canvas.look.classes)], np.uint32)
    pixels: NDArray[np.uint32] = colours[(zeros + ones > 0) * (1 + (ones > luck * (zeros + ones)))]
    return pixels
