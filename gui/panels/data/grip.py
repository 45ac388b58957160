"""Taking hold of the boundary, to shift or turn it."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from engine.maths.model import Model, logit
from gui.panels.data.boundary import boundary_line, through, turned
from gui.plots.viewport import Viewport

REACH = 6
HANDLE_REACH = 12


class Grip:
    def __init__(self, model: Model, threshold: float, viewport: Viewport) -> None:
        self._model, self._cut, self._viewport = model, logit(threshold), viewport
        self._line: QLineF | None = None
        if len(model.terms.features) == 2 and model.terms.degree == 1:
            ends = boundary_line(model, self._cut, viewport.range)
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
        around = [pixel + QLineF.fromPolar(REACH, angle).p2() for angle in range(0, 360, 45)]
        with np.errstate(over="ignore", invalid="ignore"):
            z = self._model.scores(np.array([self._viewport.to_data(each) for each in around]).T)
        if z.min() < self._cut < z.max():
            return lambda to: through(self._model, self._cut, self._viewport.to_data(to))
        return None

    def _turn(self, start: QPointF, to: QPointF) -> Model:
        assert self._line is not None
        pivot = self._line.center()
        angle = math.radians(QLineF(pivot, start).angleTo(QLineF(pivot, to)))
        model = turned(self._model, angle, self._viewport.pixel_size)
        return through(model, self._cut, self._viewport.to_data(pivot))
