"""What the pointer does on the data plot. Each gesture is one undo step."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QTimer

from engine.limits import MAX_COORDINATE
from engine.maths.arrays import Floats, Ints
from engine.maths.model import Model
from gui.plots.plot import Drag, Plot
from gui.plots.viewport import Viewport

# A click may slip this many pixels before it counts as a drag.
SLIP = 8
BRUSH_RADIUS = 30
SPRAY_MS = 60


class Editor:
    """Edits to the points, given in pixels."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.session = plot, plot.session
        self._random = np.random.default_rng(0)

    @property
    def viewport(self) -> Viewport:
        return self.plot.viewport_map

    @property
    def radius(self) -> int:
        return self.plot.look.px(BRUSH_RADIUS)

    def positions(self) -> tuple[Floats, NDArray[Any]]:
        """Where the points are drawn: with one feature, at the height of their class."""
        problem = self.session.problem
        points = problem.points
        return points.x[0], points.x[1] if len(problem.settings.features) == 2 else points.y

    def near(self, pixel: QPointF, radius: float | None = None) -> Ints:
        return self.viewport.points_near(*self.positions(), pixel, radius or self.plot.look.px(9))

    def coordinates(self, pixel: QPointF) -> Floats:
        """Rounded to the digits that a pixel can tell apart, so that they are easy to work with."""
        rect = self.viewport.rect
        inside = QPointF(
            min(max(pixel.x(), rect.left()), rect.right()),
            min(max(pixel.y(), rect.top()), rect.bottom()),
        )
        values = zip(self.viewport.to_data(inside), self.viewport.pixel_size, strict=True)
        x = np.array([round(value, -math.floor(math.log10(size))) for value, size in values])
        x[len(self.session.problem.settings.features) :] = 0
        return np.clip(x, -MAX_COORDINATE, MAX_COORDINATE, out=x)

    def add(self, pixels: list[QPointF], label: bool, gesture: object = None) -> None:
        x = np.column_stack([self.coordinates(pixel) for pixel in pixels])
        self.session.edit_points(self.session.problem.with_added(x, label), gesture)

    def move(self, row: int, pixel: QPointF, gesture: object = None) -> None:
        problem = self.session.problem
        points = problem.points
        if (index := points.index_of(row)) is None:
            return
        x = self.coordinates(pixel)
        if len(problem.settings.features) == 1:
            x[1] = points.x[1, index]  # The hidden feature is kept for the way back.
        if (x != points.x[:, index]).any():
            moved = problem.with_moved(index, x, bool(points.y[index]))
            self.session.edit_points(moved, gesture)

    def remove(self, indices: Ints, gesture: object = None) -> None:
        if len(indices):
            self.session.pointer.hover(None)
            self.session.edit_points(self.session.problem.with_removed(indices), gesture)

    def scatter(self, centre: QPointF) -> QPointF:
        distance = self.radius * math.sqrt(self._random.random())
        return centre + QLineF.fromPolar(distance, 360 * self._random.random()).p2()


class ClickOrDrag(Drag):
    """Adds a point, unless the pointer leaves the spot: then it drags what it pressed."""

    def __init__(self, editor: Editor, pixel: QPointF, label: bool | None) -> None:
        """With `label` None, a click does nothing more."""
        self.editor, self.start, self._label = editor, pixel, label
        self._dragging = False

    def drag(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def move(self, pixel: QPointF) -> None:
        self._dragging = self._dragging or QLineF(self.start, pixel).length() > SLIP
        if self._dragging:
            self.drag(pixel)

    def finish(self) -> None:
        self.editor.session.pointer.release_model()
        if not self._dragging and self._label is not None:
            self.editor.add([self.start], self._label)


class MovePoint(ClickOrDrag):
    def __init__(self, editor: Editor, pixel: QPointF, label: bool | None, row: int) -> None:
        super().__init__(editor, pixel, label)
        self.row = row

    def drag(self, pixel: QPointF) -> None:
        self.editor.move(self.row, pixel, self)
        self.editor.session.pointer.hover(self.row)


class NewPoint(MovePoint):
    """Appears on the press, and can be dragged into place."""

    def __init__(self, editor: Editor, pixel: QPointF, label: bool) -> None:
        super().__init__(editor, pixel, None, editor.session.problem.dataset.size)
        editor.add([pixel], label, self)


class MoveBoundary(ClickOrDrag):
    def __init__(
        self,
        editor: Editor,
        pixel: QPointF,
        label: bool | None,
        model_at: Callable[[QPointF], Model],
    ) -> None:
        super().__init__(editor, pixel, label)
        self._model_at = model_at

    def drag(self, pixel: QPointF) -> None:
        self.editor.session.pointer.grab_model()
        self.editor.session.set_model(self._model_at(pixel), self)


class Sweep(Drag):
    """Acts at even distances along the pointer's way, however fast that moves."""

    def __init__(self, editor: Editor, pixel: QPointF) -> None:
        self.editor, self._last = editor, pixel
        self.act([pixel])

    def act(self, pixels: list[QPointF]) -> None:
        raise NotImplementedError

    def move(self, pixel: QPointF) -> None:
        way, spacing = QLineF(self._last, pixel), self.editor.radius / 3
        if count := int(way.length() / spacing):
            self._last = pixel
            self.act([way.pointAt((n + 1) / count) for n in range(count)])


class Erase(Sweep):
    def act(self, pixels: list[QPointF]) -> None:
        found = [self.editor.near(pixel, self.editor.radius) for pixel in pixels]
        self.editor.remove(np.unique(np.concatenate(found)), self)


class Spray(Sweep):
    """Also sprays while it is held still."""

    def __init__(self, editor: Editor, pixel: QPointF, label: bool) -> None:
        self._label = label
        super().__init__(editor, pixel)
        self._timer = QTimer(editor.plot, interval=SPRAY_MS)
        self._timer.timeout.connect(lambda: self.act([self._last]))
        self._timer.start()

    def act(self, pixels: list[QPointF]) -> None:
        sprayed = [self.editor.scatter(pixel) for pixel in pixels]
        if inside := [pixel for pixel in sprayed if self.editor.viewport.rect.contains(pixel)]:
            self.editor.add(inside, self._label, self)

    def finish(self) -> None:
        self._timer.stop()
        self._timer.deleteLater()
