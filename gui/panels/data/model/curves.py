"""With P up the side, the lines that a model makes: one, or one for each level of a category."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.statistics.summary import Summary
from engine.analysis.viewing.slices import Slice, samples
from engine.maths.arrays import Floats
from engine.maths.model import Model, sigmoid
from gui.look import theme
from gui.panels.data.placing import Placement
from gui.plots.canvas import Canvas
from gui.plots.marks import Stroke

# Of the pins' colours: those least like the classes', and last to be given to a pin.
GROUP_COLOURS = (5, 4, 6, 7, 3, 2, 1, 0)


@dataclass(frozen=True, eq=False)
class ModelCurve:
    view: Slice
    colour: str | None  # of its level
    level: str
    # A row for each piece: one across the plot, or a short one over each level of a category.
    places: Floats

    def heights(self, model: Model) -> Floats:
        """A row for each piece; with three or more classes, for each piece of each."""
        z = self.view.scores(model, self.places.ravel())
        return model.outputs_of(z).reshape(-1, self.places.shape[1])

    def band_outlines(self, summary: Summary) -> list[Floats]:
        """Along the foot of the 95% interval and back along its top. Over a level, a narrow bar."""
        places = self.places
        if places.shape[1] == 2:
            places = places @ np.array([[0.6, 0.4], [0.4, 0.6]])
        ends = summary.score_interval(self.view.cases(places.ravel()))
        low, high = sigmoid(np.reshape(ends, (2, *places.shape)))
        x, y = np.hstack([places, places[:, ::-1]]), np.hstack([low, high[:, ::-1]])
        # A level that was seen in one class has no interval.
        return [each[:0] if np.isnan(each).any() else each for each in np.stack([x, y], axis=2)]

    def draw(
        self, canvas: Canvas, models: list[Model], stroke: Stroke, still: bool = False
    ) -> None:
        self.draw_heights(canvas, np.vstack([*map(self.heights, models)]), stroke, still)

    def draw_heights(self, canvas: Canvas, y: Floats, stroke: Stroke, still: bool = False) -> None:
        x = np.tile(self.places, (len(y) // len(self.places), 1))
        breaks = np.full((len(x), 1), np.nan)
        x, y = (np.hstack([each, breaks]).ravel()[:-1] for each in (x, y))
        canvas.curve(x, y, stroke, still=still)


def group_colours(view: Slice) -> list[str]:
    count = len(view.groups.levels) if view.groups else 0
    return [theme.current().pins[n] for n in GROUP_COLOURS[:count]]


def curves_of(canvas: Canvas, view: Slice, placement: Placement) -> list[ModelCurve]:
    def places(group: int) -> Floats:
        if view.across and view.across.levels:
            return placement.slots(group)
        return samples(view.across, *canvas.range[:2], int(canvas.rect.width() / 2) + 2)[None]

    if view.groups is None:
        return [ModelCurve(view, None, "", places(0))]
    groups = zip(view.by_group(), group_colours(view), view.groups.levels, strict=True)
    return [
        ModelCurve(each, colour, level.name, places(group))
        for group, (each, colour, level) in enumerate(groups)
    ]
