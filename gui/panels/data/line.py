"""The model over one feature: the S-curve, each point's loss, and the straight-line overlays."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.pointwise import Pointwise
from engine.maths.arrays import Floats
from engine.maths.model import Model, logit, sigmoid
from engine.messages import tr
from engine.wording import decimals, number
from gui.panels.data.boundary import boundary_points
from gui.plots.canvas import Align, Canvas
from gui.plots.marks import Mark, Stroke
from gui.plots.styles import guide_stroke, head_mark

HEIGHTS = (-0.22, 1.22)
MOST_STEMS = 400
MOST_LABELS = 24


def _scores(canvas: Canvas, model: Model) -> tuple[Floats, Floats]:
    across = np.linspace(*canvas.range[:2], int(canvas.rect.width() / 2) + 2)
    with np.errstate(over="ignore", invalid="ignore"):
        return across, model.scores(across[None])


def _position(canvas: Canvas, x: float) -> str:
    """To a tenth of a pixel."""
    places = 1 - math.floor(math.log10(canvas.viewport.pixel_size[0]) + 0.5)
    if 0 <= places <= 6:
        return f"x = {round(x, places) + 0.0:.{places}f}".replace("-", "−")
    return f"x = {number(x)}"


def draw_regions(canvas: Canvas, model: Model, threshold: float) -> None:
    """Tint each stretch of x with the class that the model gives it."""
    if not model.parameters.any():
        return
    left, right = canvas.range[:2]
    edges = np.array([left, *boundary_points(model, logit(threshold), left, right), right])
    with np.errstate(over="ignore", invalid="ignore"):
        ones = model.scores((edges[None, 1:] + edges[None, :-1]) / 2) >= logit(threshold)
    for start, end, label in zip(edges[:-1], edges[1:], ones.tolist(), strict=True):
        canvas.box((start, end, *canvas.range[2:]), canvas.look.classes[label], 0.09)


def draw_curve(canvas: Canvas, model: Model, stroke: Stroke, name: str = "") -> None:
    across, z = _scores(canvas, model)
    canvas.curve(across, sigmoid(z), stroke, name)


def draw_boundary_points(canvas: Canvas, model: Model, threshold: float) -> None:
    canvas.level(threshold, guide_stroke())
    for x in boundary_points(model, logit(threshold), *canvas.range[:2]):
        canvas.upright(x, guide_stroke())
        canvas.mark(x, threshold, head_mark())
        beside = canvas.viewport.point(x, threshold) - QPointF(8, 2)
        align = Align.AlignRight | Align.AlignBottom
        canvas.text(_position(canvas, x), beside, align, canvas.look.link, backed=True)


def draw_stems(canvas: Canvas, each: Pointwise) -> None:
    """From each point to the curve, labelled with its loss where there is room."""
    x, y, f = each.x[0], each.y, each.f
    for label, colour in enumerate(canvas.look.classes):
        own = y == label
        stroke = Stroke(colour, 1.5 if len(y) <= 60 else 1 / canvas.look.weight, alpha=0.75)
        canvas.segments((x[own], label), (x[own], f[own]), stroke)
    if len(y) > MOST_LABELS:
        return
    losses, taken = each.loss, {False: -np.inf, True: -np.inf}
    for index in np.argsort(x, kind="stable").tolist():
        label, at = bool(y[index]), canvas.viewport.point(x[index], float(y[index]))
        if at.x() - taken[label] > canvas.look.px(42) and canvas.rect.contains(at):
            taken[label] = at.x()
            align = Align.AlignHCenter | (Align.AlignBottom if label else Align.AlignTop)
            offset = QPointF(0, canvas.look.px(-12 if label else 12))
            loss = float(losses[index])
            text = f"{loss:.3f}" if loss < 100 else decimals(loss, 0)
            canvas.text(text, at + offset, align, size=0.85)


def draw_score_line(canvas: Canvas, model: Model) -> None:
    canvas.curve(*_scores(canvas, model), Stroke(canvas.look.link, 1.6), "z")


def draw_least_squares(canvas: Canvas, slope: float, intercept: float) -> None:
    look, ends = canvas.look, np.array(canvas.range[:2])
    stroke = Stroke(look.pins[1], 1.8)
    canvas.curve(ends, slope * ends + intercept, stroke, tr("least-squares line"))
    if slope and ends[0] < (crossing := (0.5 - intercept) / slope) < ends[1]:
        canvas.upright(crossing, Stroke(stroke.colour, 1 / look.weight, dashed=True))
        canvas.mark(crossing, 0.5, Mark("diamond", 11 * look.weight, stroke.colour, look.card))
        at = canvas.viewport.point(crossing, 0.5) + QPointF(6, 6)
        canvas.text(
            _position(canvas, crossing),
            at,
            Align.AlignLeft | Align.AlignTop,
            look.text,
            backed=True,
        )
