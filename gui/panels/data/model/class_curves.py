"""Three or more classes with P up the side: a curve and a lane of points for each."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.analysis.viewing.slices import places_of, samples
from engine.maths.arrays import Floats
from engine.maths.multiclass import winners
from engine.messages import tr
from gui.panels.data.model.leading import changes_of_lead
from gui.panels.data.model.line import Line
from gui.panels.data.model.regions import disputes, is_one_vs_rest
from gui.panels.data.placing import Stacks
from gui.plots.marks import Entry, Mark, Stroke
from gui.plots.shades import vivid
from gui.plots.styles import guide_stroke

SAMPLES = 2_000


class ClassCurves(Line):
    @cached_property
    def _sampled(self) -> tuple[Floats, Floats]:
        """Places across, and the scores there."""
        across = samples(self.view.across, *self.canvas.range[:2], SAMPLES)
        return across, self.view.scores(self.model, across)

    @property
    def _has_regions(self) -> bool:
        return bool(self.model.parameters.any()) and not self.has_levels_across

    def draw_ground(self) -> None:
        canvas, placement = self.canvas, self.editor.placement
        colours = canvas.look.classes[: self.model.class_count]
        for label, colour in enumerate(colours):
            top, foot = placement.lane_heights(label, np.array([0.04, 0.96]))
            canvas.box((*canvas.range[:2], foot, top), vivid(colour), 0.07)
        if not self._has_regions:
            return
        across, scores = self._sampled
        edges = np.array([across[0], *changes_of_lead(across, scores), across[-1]])
        leaders = winners(self.view.scores(self.model, (edges[1:] + edges[:-1]) / 2))
        for ends, label in zip(pairwise(edges), leaders.tolist(), strict=True):
            canvas.box((*ends, 0, 1), vivid(colours[label]), 0.12)
        for x in edges[1:-1].tolist():
            canvas.upright(x, guide_stroke())

    def shading_key(self) -> Entry | None:
        return None

    def draw_others(self) -> None:
        canvas, placement = self.canvas, self.editor.placement
        if is_one_vs_rest(self.model):
            canvas.level(0.5, guide_stroke())
            if self._has_regions:
                across, scores = self._sampled
                for heights, hatch in disputes(canvas, scores):
                    ends = np.flatnonzero(np.diff(heights > 0, prepend=False, append=False))
                    x = across[np.minimum(ends, len(across) - 1)].repeat(2)
                    if len(x):
                        canvas.area(x, np.resize([0, 1, 1, 0], len(x)), hatch)
        if stacks := placement.stacks:
            canvas.keep("shares", placement, lambda: self._draw_shares(stacks))
        canvas.keep("others", (self.others, self.view.plane), self._draw_comparisons)

    def draw(self) -> None:
        (curve,) = self.curves
        by_class = curve.heights(self.model).reshape(-1, *curve.places.shape)
        for heights, colour in zip(by_class, self.canvas.look.classes, strict=False):
            curve.draw_heights(self.canvas, heights, Stroke(colour, 2.4))

    def _draw_shares(self, stacks: Stacks) -> None:
        """Each class's share of the points at each place: what its P is trying to be."""
        assert self.view.across
        canvas, look, points = self.canvas, self.canvas.look, self.editor.placement.points
        _, cells = np.unique(stacks.cells, return_inverse=True)
        shares = stacks.counts / np.bincount(cells, stacks.counts)[cells]
        x = places_of(self.view.across, points.x[self.view.across.column, stacks.first])
        colours = (look.muted, *look.classes[: self.model.class_count])
        key, *marks = (Mark("diamond", look.px(9), look.card, each, 1.5) for each in colours)
        canvas.marks(x, shares, marks, points.y[stacks.first].astype(np.intp))
        canvas.legend.append((key, tr("observed share")))
