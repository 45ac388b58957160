"""The data plot."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from engine.analysis.pointwise import Pointwise, least_squares_line
from engine.maths.model import Model, logit
from engine.messages import tr
from engine.problem.points import Split
from engine.problem.problem import Problem
from engine.wording import class_name, feature_names
from engine.workspace import CANVAS, Range
from gui.panels.data import line, plane
from gui.panels.data.editing import Editor, Erase, MoveBoundary, MovePoint, NewPoint, Spray
from gui.panels.data.grip import Grip
from gui.panels.data.keyboard import Crosshair
from gui.panels.data.pointer import draw_pointer
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.cloud import MOST_LIVE, MOST_SHAPES, draw_classes, draw_cloud, mark_size
from gui.plots.marks import Mark, Stroke, class_mark, ring
from gui.plots.plot import Button, Drag, Modifier, Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

FEW_POINTS = 300


@lru_cache(maxsize=1)
def _least_squares(split: Split) -> tuple[float, float]:
    x, y = split.training
    return least_squares_line(x[0], y)


class DataPlot(Plot):
    zoomable = True
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Data"))
        self.editor = Editor(self)
        self._crosshair = Crosshair(self.editor)
        self._optimum: Model | None = None
        self.setAccessibleDescription(
            tr("Shift and the arrow keys move a crosshair. Enter adds a point; Delete removes one.")
        )

    @property
    def model(self) -> Model:
        """On large data the snapshot can be an edit behind the points."""
        return self.session.snapshot.model.with_terms(self.session.problem.terms)

    def prepare(self) -> None:
        problem, view = self.session.problem, self.session.view
        self._crosshair.follow(problem.dataset)
        names = feature_names(problem.terms)
        left, right, bottom, top = view.data_range or CANVAS
        self.across.configure(names[0])
        if len(names) == 2:
            self.up.configure(names[1])
            self.show_range((left, right, bottom, top), math.isclose(right - left, top - bottom))
        else:
            self.up.configure(
                tr("y, and f = P(y=1)"), only=None if view.score_line else [0, 0.5, 1]
            )
            self.show_range((left, right, *((-1.6, 2.6) if view.score_line else line.HEIGHTS)))
        optimum = self.analyses.optimum(problem) if view.show_optimum else None
        self._optimum = optimum.model if optimum else None

    def move_view(self, new: Range) -> None:
        if len(self.session.problem.settings.features) == 1:
            _, _, bottom, top = self.session.view.data_range or CANVAS
            new = (new[0], new[1], bottom, top)
        self.session.set_view(data_range=new)

    def draw(self, canvas: Canvas) -> None:
        problem, model = self.session.problem, self.model
        points, settings = problem.points, problem.settings
        each = None
        if len(points) <= MOST_LIVE:
            with np.errstate(over="ignore", invalid="ignore"):
                each = Pointwise.of(model, points.x, points.y, settings.loss)
        if len(settings.features) == 2:
            self._draw_plane(canvas, model)
        else:
            self._draw_line(canvas, model, problem, each)
        # The model passes beneath a few points, and would be lost beneath many.
        if len(points) <= FEW_POINTS:
            self._draw_model(canvas, model, settings.threshold)
        self._draw_points(canvas, problem, each)
        if len(points) > FEW_POINTS:
            self._draw_model(canvas, model, settings.threshold)
        if marked := self.session.view.marked:
            canvas.mark(*marked, styles.hover_mark(27))
        if canvas.exporting:
            names = problem.dataset.names
            canvas.legend[:0] = [(class_mark(n, 10), class_name(names, n)) for n in (0, 1)]
        is_labelled = len(settings.features) == 1 and 0 < len(points) <= line.MOST_LABELS
        if is_labelled and self.session.view.loss_labels and len(canvas.legend) < 3:
            canvas.heading = tr("Numbers: each point's loss")
        if not canvas.exporting:
            draw_pointer(canvas, self.editor, model, self._crosshair.pixel is not None)
        if problem.dataset.names.credit:
            canvas.caption(problem.dataset.names.credit)
        elif each is None and not canvas.exporting:
            canvas.caption(tr("Too many points to ring the mistakes"))
        if not len(points) and not canvas.exporting:
            welcome = tr("Click for class {first}, right-click for class {second}, then press Play")
            chosen = int(self.session.pointer.chosen_class)
            above = canvas.rect.center() - QPointF(0, canvas.rect.height() * 0.15)
            text = welcome.format(first=chosen, second=1 - chosen)
            canvas.text(text, above, colour=self.look.text, size=1.15, backed=True)

    def _comparisons(self) -> list[tuple[Model, float, Stroke, str]]:
        settings = self.session.problem.settings
        others = [
            (pin.run.model, pin.run.problem.settings.threshold, styles.pin_stroke(pin), "")
            for pin in self.session.pins
            if len(pin.run.model.terms.features) == len(settings.features)
        ]
        if self._optimum and len(self._optimum.terms.features) == len(settings.features):
            others.append(
                (self._optimum, settings.threshold, styles.optimum_stroke(), tr("optimum"))
            )
        return others

    def _draw_plane(self, canvas: Canvas, model: Model) -> None:
        plane.draw_shading(canvas, model)
        self.draw_grid(canvas, Stroke(self.look.text, 1 / self.look.weight, alpha=0.06))
        others = self._comparisons()

        def draw_others() -> None:
            for other in others:
                plane.draw_boundary(canvas, *other)

        canvas.keep("others", others, draw_others)

    def _draw_line(
        self, canvas: Canvas, model: Model, problem: Problem, each: Pointwise | None
    ) -> None:
        view = self.session.view
        line.draw_regions(canvas, model, problem.settings.threshold)
        self.draw_grid(canvas, Stroke(self.look.text, 1 / self.look.weight, alpha=0.06))
        for other, _, stroke, name in self._comparisons():
            line.draw_curve(canvas, other, stroke, name)
        if view.score_line:
            line.draw_score_line(canvas, model)
        if view.least_squares and any(problem.split.class_counts):
            line.draw_least_squares(canvas, *_least_squares(problem.split))
        if view.loss_labels and each and 0 < len(each.y) <= line.MOST_STEMS:
            line.draw_stems(canvas, each)

    def _draw_model(self, canvas: Canvas, model: Model, threshold: float) -> None:
        if len(model.terms.features) == 2:
            plane.draw_boundary(canvas, model, threshold, styles.run_stroke())
            if self.session.view.weight_arrow:
                plane.draw_weight_arrow(canvas, model, threshold)
        else:
            line.draw_curve(canvas, model, styles.run_stroke())
            line.draw_boundary_points(canvas, model, threshold)

    def _draw_points(self, canvas: Canvas, problem: Problem, each: Pointwise | None) -> None:
        session, look, split = self.session, self.look, problem.split
        x, y = self.editor.positions()
        labels, size = split.points.y, mark_size(len(x))
        evaluation = session.snapshot.evaluation
        if (
            evaluation
            and evaluation.batch is not None
            and session.snapshot.problem == problem
            and each
        ):
            batch = np.flatnonzero(~split.held_out)[evaluation.batch]
            halo = Mark("circle", size * 2.3, look.chosen, look.link)
            canvas.marks(x[batch], y[batch], halo, name=tr("next batch"))
        scales = None
        if each and session.view.size_by_loss:
            typical = 0.125 if problem.settings.loss == "squared" else math.log(2)
            scales = np.minimum(0.4 + 0.8 * np.sqrt(np.nan_to_num(each.loss) / typical), 3.2)
            draw_classes(canvas, x, y, labels, size, split.held_out, scales)
        else:
            self._draw_cloud(canvas, problem)
        if problem.settings.holdout and len(x) <= MOST_SHAPES:
            canvas.legend.append((Mark("circle", 9, look.card, look.muted, 1.3), tr("held out")))
        # A model of zeros has no boundary, so there is no wrong side to be on.
        if each and each.model.parameters.any():
            wrong = (each.z >= logit(problem.settings.threshold)) != labels
            mark = ring(size * 1.75, look.error, 1.3 if size > 7 else 0.7)
            scales = None if scales is None else scales[wrong]
            canvas.marks(x[wrong], y[wrong], mark, scales=scales, name=tr("misclassified"))

    def _draw_cloud(self, canvas: Canvas, problem: Problem) -> None:
        """A point that is being dragged is drawn apart, so that the others can be kept."""
        (x, y), split, drag = self.editor.positions(), problem.split, self.drag
        labels = split.points.y
        moving = split.points.index_of(drag.row) if isinstance(drag, MovePoint) else None

        def draw() -> None:
            arrays = (x, y, labels, split.held_out)
            draw_cloud(
                canvas, *(arrays if moving is None else (np.delete(a, moving) for a in arrays))
            )

        key = (split if moving is None else drag, problem.settings.features)
        canvas.keep("cloud", key, draw)
        if moving is not None:
            mark = class_mark(
                int(labels[moving]),
                max(mark_size(len(x)), self.look.px(11)),
                bool(split.held_out[moving]),
            )
            canvas.mark(x[moving], float(y[moving]), mark)

    def _grip(self) -> Grip:
        return Grip(self.model, self.session.problem.settings.threshold, self.viewport_map)

    def pointer_moved(self) -> None:
        session, cursors = self.session, Qt.CursorShape
        shape = cursors.ArrowCursor if session.points_locked else cursors.CrossCursor
        self._crosshair.pixel, row = None, None
        if self.pointer and session.pointer.tool == "point":
            if len(near := self.editor.near(self.pointer)):
                row = int(session.problem.points.rows[near[0]])
                shape = shape if session.points_locked else cursors.OpenHandCursor
            elif self._grip().at(self.pointer):
                shape = cursors.SizeAllCursor
        session.pointer.hover(row)
        self.viewport().setCursor(shape if self.pointer else cursors.ArrowCursor)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        session, editor = self.session, self.editor
        label = session.pointer.chosen_class != (event.button() == Button.RightButton)
        if session.points_locked:
            model_at = self._grip().at(pixel)
            return MoveBoundary(editor, pixel, None, model_at) if model_at else None
        if event.modifiers() & Modifier.ShiftModifier:
            editor.remove(editor.near(pixel, self.look.px(13))[:1])
            return None
        if session.pointer.tool != "point":
            return (
                Erase(editor, pixel)
                if session.pointer.tool == "erase"
                else Spray(editor, pixel, label)
            )
        if len(near := editor.near(pixel)):
            return MovePoint(editor, pixel, label, int(session.problem.points.rows[near[0]]))
        if model_at := self._grip().at(pixel):
            return MoveBoundary(editor, pixel, label, model_at)
        return NewPoint(editor, pixel, label)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._crosshair.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._crosshair.handle(event):
            super().keyPressEvent(event)
