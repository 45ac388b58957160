"""What the pointer does on the data plot. Each gesture is one undo step."""

import math
from collections.abc import Callable
from random import Random

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QTimer

from engine.analysis.viewing.slices import Slice, values_at
from engine.analysis.viewing.usual_values import completed, rounded
from engine.limits import MAX_COORDINATE
from engine.maths.arrays import Floats, Ints
from engine.maths.model import Model
from engine.messages import InputError
from engine.problem.class_changes import with_classes
from engine.problem.terms import require_in_use, require_scorable
from gui.notices import Notice, tell
from gui.panels.data.input.grip import Grip
from gui.panels.data.model.boundary import Boundaries
from gui.panels.data.placing import Placement
from gui.panels.data.sides import nudged
from gui.plots.interaction import Drag
from gui.plots.plot import Plot
from gui.plots.viewport import Viewport

# A click may slip this many pixels before it counts as a drag.
SLIP = 8
BRUSH_RADIUS = 30
SPRAY_MS = 60
MOST_CLEAR = 6  # classes that a crowded slice can keep apart


class PointEditor:
    """The points as the plot shows them, and edits to them that are given in pixels."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.session = plot, plot.session
        self.boundaries = Boundaries()
        self._random = Random(0)
        self._placement: Placement | None = None
        self._nudged: tuple[object, Floats | None] = None, None

    @property
    def viewport(self) -> Viewport:
        return self.plot.viewport_map

    @property
    def radius(self) -> int:
        return self.plot.look.px(BRUSH_RADIUS)

    @property
    def model(self) -> Model:
        """On large data the snapshot can be an edit behind the points."""
        problem = self.session.problem
        model = self.session.snapshot.model.with_terms(problem.terms)
        return with_classes(model, problem.class_count, problem.settings.multiclass)

    @property
    def view(self) -> Slice:
        return self.session.slice

    @property
    def placement(self) -> Placement:
        problem, view = self.session.problem, self.view
        if self._placement is None or self._placement.key != Placement.key_of(problem, view):
            self._placement = Placement(problem, view)
        return self._placement

    @property
    def is_jumbled(self) -> bool:
        """Such as ten digits on two of their 64 pixels, where every mark lies among the others."""
        problem, view = self.session.problem, self.view
        is_crowded = len(problem.points) > 500 and problem.class_count > MOST_CLEAR
        return is_crowded and bool(view.up and view.fixed)

    @property
    def nudged(self) -> Floats | None:
        if self.is_jumbled:
            return None  # No mark is ringed, so all stay still while the boundaries move.
        key = self.placement, self.view, self.model, self.session.problem.settings.threshold
        if key != self._nudged[0]:
            self._nudged = key, nudged(*key)
        return self._nudged[1]

    def positions(self) -> tuple[Floats, Floats]:
        """Of the points that are drawn."""
        if (moved := self.nudged) is None:
            return self.placement.positions(self.model)
        x, y = moved[:, stacks.members] if (stacks := self.placement.stacks) else moved
        return x, y

    def position(self, index: int) -> tuple[float, float]:
        if (moved := self.nudged) is None:
            return self.placement.position(self.model, index)
        stacks = self.placement.stacks
        x, y = moved[:, stacks.members[index] if stacks else index].tolist()
        return x, y

    def grip(self) -> Grip:
        return Grip(self.model, self.view, self.session.problem.settings.threshold, self.viewport)

    def near(self, pixel: QPointF, radius: float | None = None) -> Ints:
        placement = self.placement
        radius = radius or self.plot.look.px(16 if placement.stacks else 9)
        found = self.viewport.points_near(*self.positions(), pixel, radius)
        return found * int(placement.drawn.step or 1)

    def case_at(self, pixel: QPointF, base: Floats | None = None) -> Floats:
        """`base`, or else the slice, with the features on show set from this pixel.

        Numbers are rounded to the digits that a pixel can tell apart, to be easy to work with.
        """
        view, placement, rect = self.view, self.placement, self.viewport.rect
        inside = QPointF(
            min(max(pixel.x(), rect.left()), rect.right()),
            min(max(pixel.y(), rect.top()), rect.bottom()),
        )
        case, places = np.array(view.at if base is None else base), self.viewport.to_data(inside)
        axes = zip((view.across, view.up), places, self.viewport.pixel_size, strict=True)
        for feature, place, size in axes:
            if feature:
                place = placement.nearest(feature, rounded(place, size))
                place = min(max(place, -MAX_COORDINATE), MAX_COORDINATE)
                case[feature.column] = values_at(feature, np.array([place]))[0]
        if view.groups and (level := placement.group_at(*places)) is not None:
            case[view.groups.column] = level
        return case

    def allows(self, case: Floats, is_point: bool = True) -> bool:
        """If not, it says why, and a drag waits at the last place that was allowed."""
        problem, require = self.session.problem, require_in_use if is_point else require_scorable
        try:
            require(case[:, None], problem.settings, problem.dataset.names)
        except InputError as error:
            tell(self.plot, Notice(str(error), "error", is_brief=True))
            return False
        return True

    def add(self, pixels: list[QPointF], label: int, gesture: object = None) -> None:
        problem = self.session.problem
        if self.view.across and label < problem.class_count:  # Undo can take it from a brush.
            base = completed(problem, self.view.at)
            cases = (self.case_at(pixel, base) for pixel in pixels)
            if allowed := list(filter(self.allows, cases)):
                x = np.column_stack(allowed)
                self.session.edit_points(problem.with_added(x, label), gesture)

    def move(self, row: int, pixel: QPointF, gesture: object = None) -> None:
        problem = self.session.problem
        points = problem.points
        if (index := points.index_of(row)) is None:
            return
        x = self.case_at(pixel, points.x[:, index])
        if not np.array_equal(x, points.x[:, index], equal_nan=True) and self.allows(x):
            moved = problem.with_moved(index, x, int(points.y[index]))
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

    def __init__(self, editor: PointEditor, pixel: QPointF, label: int | None) -> None:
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
    def __init__(self, editor: PointEditor, pixel: QPointF, label: int | None, row: int) -> None:
        super().__init__(editor, pixel, label)
        self.row = row

    def drag(self, pixel: QPointF) -> None:
        self.editor.move(self.row, pixel, self)
        self.editor.session.pointer.hover(self.row)


class NewPoint(MovePoint):
    """Appears on the press, and can be dragged into place."""

    def __init__(self, editor: PointEditor, pixel: QPointF, label: int) -> None:
        super().__init__(editor, pixel, None, editor.session.problem.dataset.size)
        editor.add([pixel], label, self)


class MoveBoundary(ClickOrDrag):
    def __init__(
        self,
        editor: PointEditor,
        pixel: QPointF,
        label: int | None,
        model_at: Callable[[QPointF], Model],
    ) -> None:
        super().__init__(editor, pixel, label)
        self._model_at = model_at

    def drag(self, pixel: QPointF) -> None:
        self.editor.session.pointer.grab_model()
        self.editor.session.set_model(self._model_at(pixel), self)


class Sweep(Drag):
    """Acts at even distances along the pointer's way, however fast that moves."""

    def __init__(self, editor: PointEditor, pixel: QPointF) -> None:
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

    def __init__(self, editor: PointEditor, pixel: QPointF, label: int) -> None:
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
