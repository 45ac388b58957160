"""Three or more classes over two features: where each wins, and by how much."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.maths.arrays import Floats
from engine.maths.model import Model, sigmoid
from engine.maths.multiclass import MulticlassModel, winners
from engine.messages import tr
from gui.look.theme import Theme
from gui.panels.data.model.boundary import boundary_line, grid_lines
from gui.panels.data.model.leading import top_two
from gui.panels.data.model.plane import TINT, Plane
from gui.panels.data.model.uncertainty import joined_outlines, outlines_above
from gui.plots.canvas import Canvas
from gui.plots.marks import Entry, Hatch, Ramp, Stroke
from gui.plots.shades import blend, colour_scale, vivid


@lru_cache(maxsize=2)
def _shades(look: Theme) -> NDArray[np.uint8]:
    """255 for each class, one class after another."""
    tints = (blend(look.card, vivid(colour), TINT) for colour in look.classes)
    return np.vstack([colour_scale((look.card, tint)) for tint in tints])


def is_one_vs_rest(model: Model) -> bool:
    return isinstance(model, MulticlassModel) and model.multiclass == "one-vs-rest"


def disputes(canvas: Canvas, Z: Floats) -> list[tuple[Floats, Hatch]]:
    """Against the rest, a class claims a place where its z is above 0.

    For no claim, and for two: a height that is above 0 there, and the mark. They join the legend.
    """
    (first, second), colour = top_two(Z), canvas.look.muted
    none, several = Hatch(colour, is_dotted=True), Hatch(colour, is_dotted=False)
    canvas.legend += [(none, tr("no class claims")), (several, tr("two or more claim"))]
    return [(-first, none), (second, several)]


class Regions(Plane):
    def pixels(self, scores: Floats) -> NDArray[np.uint8]:
        """The winner's colour, as deep as its P is ahead of the next. So it fades at a boundary."""
        first, second = top_two(scores)
        with np.errstate(all="ignore"):
            if is_one_vs_rest(self.model):
                lead = sigmoid(first) - sigmoid(second)
            else:
                lead = np.tanh((first - second) / 2)  # (P − P′) / (P + P′), however many classes
        depth = (np.nan_to_num(lead, copy=False) * 254 + 0.5).astype(np.uint16)
        return _shades(self.canvas.look).take((winners(scores) * np.uint16(255) + depth)[::-1], 0)

    def shading_key(self) -> Entry | None:
        look = self.canvas.look
        ramp = Ramp((look.card, blend(look.card, look.muted, 1.4 * TINT)))
        return (ramp, tr("winner's lead")) if self.model.parameters.any() else None

    def draw_others(self) -> None:
        if is_one_vs_rest(self.model) and self.model.parameters.any():
            self._draw_claims()
        super().draw_others()

    def _draw_claims(self) -> None:
        """Each class's own line against the rest, and the places that these leave in dispute."""
        canvas, model, boundaries = self.canvas, self.model, self.editor.boundaries
        assert isinstance(model, MulticlassModel)
        lines = grid_lines(self.view, canvas.range)
        scores = boundaries.grid(model, self.view, canvas.range)
        for heights, hatch in disputes(canvas, scores):
            if outlines := outlines_above(lines, heights, 0):
                x, y = joined_outlines(outlines).T
                canvas.area(x, y, hatch)
        for label, colour in enumerate(canvas.look.classes[: model.class_count]):
            line = boundary_line(model.of_class(label), self.view, 0, canvas.range)
            canvas.path(line, Stroke(colour, 1.6))
