"""The model over two features: shading and boundaries."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF

from engine.maths.model import Model, logit, sigmoid
from gui.look.theme import Theme
from gui.panels.data.boundary import boundary_line, score_grid
from gui.plots.canvas import Canvas
from gui.plots.marks import Stroke
from gui.plots.shades import blend, colour_scale, draw_samples, shaded


@lru_cache(maxsize=2)
def _shades(look: Theme) -> NDArray[np.uint8]:
    """Light enough that the points stay the strongest marks."""
    zero, one = (blend(look.card, colour, 0.21) for colour in look.classes)
    return colour_scale([zero, look.card, one])


def draw_shading(canvas: Canvas, model: Model) -> None:
    if not model.parameters.any():
        return
    probabilities = sigmoid(score_grid(model, canvas.range))
    draw_samples(canvas, shaded(probabilities, _shades(canvas.look)), canvas.range)


def draw_boundary(
    canvas: Canvas, model: Model, threshold: float, stroke: Stroke, name: str = ""
) -> None:
    canvas.path(boundary_line(model, logit(threshold), canvas.range), stroke, name)


def draw_weight_arrow(canvas: Canvas, model: Model, threshold: float) -> None:
    """The direction of w, from the middle of a straight boundary."""
    ends = boundary_line(model, logit(threshold), canvas.range)
    if model.terms.degree == 1 and len(ends) == 2:
        start = canvas.viewport.point(*ends.mean(axis=0))
        across, up = (model.w * canvas.viewport.pixel_size).tolist()
        way = QLineF.fromPolar(canvas.look.px(48), math.degrees(math.atan2(up, across))).p2()
        canvas.arrow(start, start + way, canvas.look.link)
        canvas.text("w", start + way * 1.25, colour=canvas.look.link, size=1.2, backed=True)
