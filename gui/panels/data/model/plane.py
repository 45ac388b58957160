"""The model over two features: shading and boundaries."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF

from engine.maths.arrays import Floats
from engine.maths.model import Model, logit, sigmoid
from engine.wording.equations import probability_name
from gui.look.theme import Theme
from gui.panels.data.model.boundary import axis_weights, grid_lines
from gui.panels.data.model.picture import ModelPicture
from gui.panels.data.model.uncertainty import draw_band, outlines_above, refit_stroke
from gui.plots.marks import Entry, Ramp
from gui.plots.shades import blend, colour_scale, draw_samples, shaded
from gui.plots.styles import run_stroke

BAND_GRID = 80
TINT = 0.21  # light enough that the points stay the strongest marks


def _tints(look: Theme) -> tuple[str, ...]:
    zero, one = (blend(look.card, colour, TINT) for colour in look.classes[:2])
    return zero, look.card, one


@lru_cache(maxsize=2)
def _shades(look: Theme) -> NDArray[np.uint8]:
    return colour_scale(_tints(look))


class Plane(ModelPicture):
    def draw_ground(self) -> None:
        canvas, view = self.canvas, self.view
        if not self.model.parameters.any():
            return
        pixels = self.pixels(self.editor.boundaries.grid(self.model, view, canvas.range))
        if any(feature.is_category for feature in view.shown):
            canvas.picture(pixels, canvas.range, smooth=False)  # Levels must not blur together.
        else:
            draw_samples(canvas, pixels, canvas.range)

    def pixels(self, scores: Floats) -> NDArray[np.uint8]:
        probabilities = np.nan_to_num(sigmoid(scores[::-1]), copy=False, nan=0.5)
        return shaded(probabilities, _shades(self.canvas.look))

    def shading_key(self) -> Entry | None:
        name = probability_name(self.editor.session.problem.dataset.names)
        return (Ramp(_tints(self.canvas.look)), name) if self.model.parameters.any() else None

    def draw_others(self) -> None:
        def draw() -> None:
            for other in self.others:
                self.canvas.path(
                    self._boundary(other.model, other.threshold), other.stroke, other.name
                )

        uncertainty = self.uncertainty
        key = uncertainty.band, uncertainty.refits, self.view.plane, self.threshold
        self.canvas.keep("uncertainty", key, self._draw_uncertainty)
        self.canvas.keep("others", (self.others, self.view.plane), draw)

    def draw(self) -> None:
        ends = self._boundary(self.model, self.threshold)
        self.canvas.path(ends, run_stroke())
        if self.options.overlays.weight_arrow and len(ends) == 2:
            self._draw_weight_arrow(ends.mean(axis=0))

    def _draw_uncertainty(self) -> None:
        """The band covers the places whose 95% interval of P holds the threshold."""
        canvas, uncertainty, colour = self.canvas, self.uncertainty, self.canvas.look.success
        if uncertainty.band:
            lines = grid_lines(self.view, canvas.range, BAND_GRID)
            ends = uncertainty.band.score_interval(self.view.cases(lines[0], lines[1][:, None]))
            grids, cut = np.reshape(ends, (2, len(lines[1]), -1)), logit(self.threshold)
            draw_band(canvas, [o for z in grids for o in outlines_above(lines, z, cut)], colour)
        if uncertainty.refits:
            boundaries = (self._boundary(refit, self.threshold) for refit in uncertainty.refits)
            apart = [part for each in boundaries for part in (each, np.full((1, 2), np.nan))]
            canvas.path(np.vstack(apart), refit_stroke(colour), still=True)
        uncertainty.add_to_legend(canvas, colour)

    def _boundary(self, model: Model, threshold: float) -> Floats:
        return self.editor.boundaries.line(model, self.view, logit(threshold), self.canvas.range)

    def _draw_weight_arrow(self, middle: Floats) -> None:
        """The direction of w, from a straight boundary."""
        canvas = self.canvas
        if pair := axis_weights(self.model, self.view):
            start = canvas.viewport.point(*middle)
            across, up = (self.model.w[pair] * canvas.viewport.pixel_size).tolist()
            way = QLineF.fromPolar(canvas.look.px(48), math.degrees(math.atan2(up, across))).p2()
            canvas.arrow(start, start + way, canvas.look.link)
            canvas.text("w", start + way * 1.25, colour=canvas.look.link, size=1.2, backed=True)
