"""The data's points, at any number of them."""

from functools import lru_cache
from itertools import accumulate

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
    kinds, marks = _class_marks(labels, hollow, size)
    for kind, mark in enumerate(marks):
        if (own := kinds == kind).any():
            canvas.marks(x[own], y[own], mark, scales=None if scales is None else scales[own])


def draw_cloud(
    canvas: Canvas, x: Floats, y: Floats, labels: Codes, hollow: Bools, size: float
) -> None:
    """Points that stay put, shuffled so that no class is all on top of another."""
    if len(labels) > MOST_SHAPES:
        draw_dots(canvas, x, y, labels, still=True)
    elif len(labels):
        order, (kinds, marks) = _shuffled(len(labels)), _class_marks(labels, hollow, size)
        canvas.marks(x[order], y[order], marks, kinds[order], still=True)


def draw_dots(canvas: Canvas, x: Floats, y: Floats, labels: Codes, still: bool) -> None:
    canvas.picture(_dots(canvas, x, y, labels), canvas.range, smooth=False, still=still)


def _class_count(labels: Codes) -> int:
    return int(labels.max(initial=1)) + 1


def _class_marks(labels: Codes, hollow: Bools, size: float) -> tuple[Ints, list[Mark]]:
    """Each point's index among the marks, and those."""
    count = _class_count(labels)
    marks = [class_mark(n, size, is_hollow) for is_hollow in (False, True) for n in range(count)]
    return labels + count * hollow.astype(np.intp), marks


@lru_cache(maxsize=4)
def _shuffled(count: int) -> Ints:
    """One more point leaves the others in their order."""
    return np.argsort(np.random.default_rng(0).random(count))


def _dots(canvas: Canvas, x: Floats, y: Floats, labels: Codes) -> NDArray[np.uint8]:
    """A two-pixel dot wherever there is a point, in the colour of a class that is there."""
    width, height = int(canvas.rect.width() / 2) + 1, int(canvas.rect.height() / 2) + 1
    left, right, bottom, top = canvas.range
    cells, classes = np.empty(len(labels), dtype=np.intp), _class_count(labels)
    for start in range(0, len(labels), 32_768):
        part = slice(start, start + 32_768)
        # What is out of view lands in a border that is cut off below.
        column = np.clip((x[part] - left) * (width / (right - left)) + 1, 0, width + 1)
        row = np.clip((top - y[part]) * (height / (top - bottom)) + 1, 0, height + 1)
        cell = row.astype(np.int32) * (width + 2) + column.astype(np.int32)
        cells[part] = classes * cell + labels[part]
    counts = np.bincount(cells, minlength=classes * (width + 2) * (height + 2))
    by_class = counts.reshape(height + 2, width + 2, classes)[1:-1, 1:-1].transpose(2, 0, 1)
    from_the_last = list(accumulate(by_class[::-1]))
    # Dithering keeps the mix of the classes visible where they overlap.
    drawn = np.random.default_rng(0).random((height, width), np.float32) * from_the_last[-1]
    colours = np.array([[0, 0, 0, 0], *map(channels, canvas.look.classes)], np.uint8)
    which: Ints = np.sum([count > drawn for count in from_the_last], axis=0, dtype=np.uint8)
    return colours.take(which, axis=0)
