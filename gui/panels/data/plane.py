"""The model over two features: shading and boundaries."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF

from engine.maths.model import Model, logit, sigmoid
from gui.look.theme import Theme
from gui.panels.data.boundary import GRID, boundary_line, score_grid
from gui.plots.canvas import Canvas, Stroke
from gui.plots.shades import blend, gradient_table


@lru_cache(maxsize=2)
def _shades(look: Theme) -> NDArray[np.uint32]:
    """Light enough that the points stay the strongest marks."""
    zero, one = (blend(look.card, colour, 0.21) for colour in look.classes)
    return gradient_table([zero, blend(look.card, look.card, 0), one], 255)


def draw_shading(canvas: Canvas, model: Model) -> None:
    if not model.parameters.any():
        return
    left, right, bottom, top = canvas.range
    probabilities = sigmoid(score_grid(model, canvas.range))
    # Each sample is the middle of its pixel, so the picture overhangs by half of one.
    across, up = (right - left) / (2 * GRID - 2), (top - bottom) / (2 * GRID - 2)
    pixels = _shades(canvas.look).take((probabilities * 254 + 0.5).astype(np.uint8))
    canvas.picture(pixels, (left - across, right + across, bottom - up, top + up), opaque=True)


def draw_boundary(canvas: Canvas, model: Model, threshold: float, stroke: Stroke) -> None:
    canvas.path(boundary_line(model, logit(threshold), canvas.range), stroke)


def draw_weight_arrow(canvas: Canvas, model: Model, threshold: float) -> None:
    """The direction of w, from the middle of a straight boundary."""
    ends = boundary_line(model, logit(threshold), canvas.range)
    if model.terms.degree == 1 and len(ends) == 2:
        start = canvas.viewport.point(*ends.mean(axis=0))
        across, up = (model.w * canvas.viewport.pixel_size).tolist()
        way = QLineF.fromPolar(canvas.look.px(48), math.degrees(math.atan2(up, across))).p2()
        canvas.arrow(start, start + way, canvas.look.link)
        canvas.text("w", start + way * 1.25, colour=canvas.look.link, size=1.2, backed=True)
