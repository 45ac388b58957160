"""Taking hold of the boundary, to shift or turn it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from engine.analysis.viewing.slices import Slice
from engine.maths.model import Model, logit
from gui.panels.data.model.boundary import axis_weights, boundary_line, through, turned
from gui.plots.viewport import Viewport

REACH = 6
HANDLE_REACH = 12


class Grip:
    def __init__(self, model: Model, view: Slice, threshold: float, viewport: Viewport) -> None:
        self._model, self._view, self._viewport = model, view, viewport
        self._cut = logit(threshold)
        self._line: QLineF | None = None
        if axis_weights(model, view):
            ends = boundary_line(model, view, self._cut, viewport.range)
            if len(ends) == 2:
                self._line = QLineF(*(viewport.point(*end) for end in ends))

    @property
    def handles(self) -> list[QPointF]:
        """Dragging one turns a straight boundary about its middle."""
        return [self._line.pointAt(share) for share in (0.12, 0.88)] if self._line else []

    def at(self, pixel: QPointF) -> Callable[[QPointF], Model] | None:
        """If the boundary is under this pixel: the model for each place it is dragged to."""
        if any(QLineF(pixel, handle).length() < HANDLE_REACH for handle in self.handles):
            return lambda to: self._turn(pixel, to)
        view = self._view
        if self._model.class_count > 2:  # Each of their boundaries moves with its neighbours.
            return None
        if all(feature.is_category for feature in view.shown):  # or z is across
            return None
        around = [pixel + QLineF.fromPolar(REACH, angle).p2() for angle in range(0, 360, 45)]
        places = np.array([self._viewport.to_data(each) for each in around]).T
        for group in view.by_group():
            z = group.scores(self._model, *places)
            if z.min() < self._cut < z.max():
                return partial(self._through, self._model, group)
        return None

    def _through(self, model: Model, view: Slice, pixel: QPointF) -> Model:
        return through(model, self._cut, view.cases(*self._viewport.to_data(pixel)))

    def _turn(self, start: QPointF, to: QPointF) -> Model:
        assert self._line is not None
        pivot = self._line.center()
        angle = math.radians(QLineF(pivot, start).angleTo(QLineF(pivot, to)))
        model = turned(self._model, self._view, angle, self._viewport.pixel_size)
        return self._through(model, self._view, pivot)
