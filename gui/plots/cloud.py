"""The data's points, at any number of them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.maths.arrays import Bools, Codes, Floats, Ints
from gui.look import theme
from gui.plots.canvas import Canvas
from gui.plots.marks import Mark, class_mark
from gui.plots.shades import channels

# Up to here, points are ringed and sized on each frame.
MOST_LIVE = 5_000
# A scatter item takes 200 ms to fill with 100,000 points. A picture of a million takes 8.
MOST_SHAPES = 10_000


def mark_size(count: int) -> float:
    size = float(np.interp(count, [60, 400, 3_000], [12, 9, 5]))
    return round(size * (1 + 1.6 * (theme.current().scale - 1)))


def draw_classes(
    canvas: Canvas,
    x: Floats,
    y: Floats,
    labels: Codes,
    size: float,
    hollow: Bools,
    scales: Floats | None = None,
) -> None:
    """Points that move or grow on every frame. An item for each kind is the quickest to fill."""
    kinds = labels + 2 * hollow
    for kind, mark in enumerate(_class_marks(size)):
        if (own := kinds == kind).any():
            canvas.marks(x[own], y[own], mark, scales=None if scales is None else scales[own])


def draw_cloud(
    canvas: Canvas, x: Floats, y: Floats, labels: Codes, hollow: Bools, size: float
) -> None:
    """Points that stay put, shuffled so that neither class is all on top of the other."""
    if len(labels) > MOST_SHAPES:
        draw_dots(canvas, x, y, labels, still=True)
    elif len(labels):
        order, marks = _shuffled(len(labels)), _class_marks(size)
        canvas.marks(x[order], y[order], marks, (labels + 2 * hollow)[order], still=True)


def draw_dots(canvas: Canvas, x: Floats, y: Floats, labels: Codes, still: bool) -> None:
    canvas.picture(_dots(canvas, x, y, labels), canvas.range, smooth=False, still=still)


def _class_marks(size: float) -> list[Mark]:
    return [class_mark(label, size, hollow) for hollow in (False, True) for label in (0, 1)]


@lru_cache(maxsize=4)
def _shuffled(count: int) -> Ints:
    """One more point leaves the others in their order."""
    return np.argsort(np.random.default_rng(0).random(count))


def _dots(canvas: Canvas, x: Floats, y: Floats, labels: Codes) -> NDArray[np.uint8]:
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
    chance = np.random.default_rng(0).random(zeros.shape, dtype=np.float32)
    colours = np.array([[0, 0, 0, 0], *map(channels, canvas.look.classes)], np.uint8)
    which: Ints = (zeros + ones > 0) * (1 + (ones > chance * (zeros + ones)))
    return colours.take(which, axis=0)
