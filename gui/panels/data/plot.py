"""The data plot."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from engine.maths.features import Feature
from engine.maths.model import Model
from engine.messages import shortened, tr
from engine.view import CANVAS, Range
from engine.wording.equations import probability_name
from engine.wording.names import class_name, rows_not_read, rules_in_words
from gui.panels.data import points
from gui.panels.data.axes import height_name
from gui.panels.data.footnote import Footnote
from gui.panels.data.influence import Influence
from gui.panels.data.input.editing import (
    Erase,
    MoveBoundary,
    MovePoint,
    NewPoint,
    PointEditor,
    Spray,
)
from gui.panels.data.input.keyboard import Crosshair
from gui.panels.data.input.pointer import draw_pointer
from gui.panels.data.model import line, plane
from gui.panels.data.model.class_curves import ClassCurves
from gui.panels.data.model.picture import rivals_on_show
from gui.panels.data.model.regions import Regions, is_one_vs_rest
from gui.panels.data.model.uncertainty import Uncertainty
from gui.panels.data.model.undefined import draw_undefined
from gui.panels.data.placing import EVERY, STRIP_DEPTH, STRIP_START
from gui.panels.data.predict.probe import MoveProbe, draw_probe
from gui.panels.data.words import probe_note, stated_briefly
from gui.plots.axis import Axis, round_up
from gui.plots.canvas import Canvas
from gui.plots.interaction import INTERRUPTIONS, Button, Drag, Modifier
from gui.plots.marks import Stroke, class_mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.framing import SCORES
from gui.state.reveal import shows_optimum
from gui.state.session import Session

FEW_POINTS = 300
LEAVING = INTERRUPTIONS - {QEvent.Type.FocusOut}
Span = tuple[float, float]


def _configured(axis: Axis, feature: Feature, span: Span, least_spacing: float) -> Span:
    """A category's axis always shows all its levels."""
    if not feature.levels:
        axis.configure(feature.name, least_spacing=least_spacing)
        return span
    axis.configure(
        feature.name, only={float(n): level.name for n, level in enumerate(feature.levels)}
    )
    return -0.5, len(feature.levels) - 0.5


class DataPlot(Plot):
    zoomable = True
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Data"))
        self.editor = PointEditor(self)
        self.footnote = Footnote(self)
        self._crosshair = Crosshair(self.editor)
        self._goal: Model | None = None  # the optimum, whether it is on show yet or not
        self._optimum: Model | None = None
        self._uncertainty = Uncertainty()
        self.influence = Influence()
        self._scene: object = None
        self._widest_score = 0.0
        self.setAccessibleDescription(
            tr("Shift and the arrow keys move a crosshair. Enter adds a point; Delete removes one.")
        )

    def prepare(self) -> None:
        problem, options, view = self.session.problem, self.session.view, self.editor.view
        scene = problem.dataset.original, view.axes
        if scene != self._scene:
            self._scene, self._widest_score = scene, 0.0
            self._forget_pointer()
        optimum = self.analyses.optimum(problem) if options.cost.show_optimum else None
        self._goal = optimum.model if optimum else None
        self._optimum = self._goal if shows_optimum(self.session, self.analyses) else None
        self._uncertainty = Uncertainty.asked(self.analyses, problem, options)
        self.influence = Influence.asked(self.analyses, problem, options, self.editor.placement)
        stored, gap = options.data.data_range or CANVAS, self.editor.placement.gap
        if view.across:
            across = _configured(self.across, view.across, stored[:2], gap(view.across))
        else:
            self.across.configure("z = w·x + b")
            across = self._score_span() if stored == SCORES else stored[:2]
        up = _configured(self.up, view.up, stored[2:], gap(view.up)) if view.up else self._heights()
        is_square = math.isclose(across[1] - across[0], up[1] - up[0])
        is_plane = view.up is not None and not any(each.is_category for each in view.shown)
        self.show_range((*across, *up), is_square and is_plane)
        self.legend_rows = self._legend_rows()
        self.footnote.prepare(self._notes())

    def move_view(self, new: Range) -> None:
        view, old = self.editor.view, self.session.view.data.data_range or CANVAS
        across = old[:2] if view.across and view.across.is_category else new[:2]
        up = new[2:] if view.up and not view.up.is_category else old[2:]
        self.session.set_view(data_range=(*across, *up))

    def draw(self, canvas: Canvas) -> None:
        editor, problem = self.editor, self.session.problem
        placement, each = editor.placement, None
        if placement.scored == placement.drawn and not placement.stacks:
            each = placement.pointwise(editor.model, problem.settings.loss)
        over_plane, over_line = (
            (plane.Plane, line.Line) if problem.class_count == 2 else (Regions, ClassCurves)
        )
        picture = over_plane if editor.view.up else over_line
        model = picture(canvas, editor, self._optimum, self._uncertainty, each)
        model.draw_ground()
        draw_undefined(canvas, editor.view)
        self._draw_grid(canvas)
        # Lines pass beneath a few points, and would be lost beneath many.
        is_crowded = len(problem.points) > FEW_POINTS and not placement.stacks
        if is_crowded:
            points.draw_points(canvas, editor, each, self.influence.scales)
        listed, canvas.legend = canvas.legend, []
        model.draw_others()
        model.draw()
        canvas.legend += listed
        if key := model.shading_key():
            canvas.legend.insert(0, key)
        if not is_crowded:
            points.draw_points(canvas, editor, each, self.influence.scales)
        if marked := self.session.view.overlays.marked:
            points.highlight(canvas, *marked)
        if self.session.view.data.probe:
            draw_probe(canvas, editor)
        if remark := self._uncertainty.remark:
            canvas.caption(remark, top=True)
        if remark := self.influence.remark:
            canvas.caption(remark)  # During a drag, the point's own numbers take the top.
        self.footnote.draw(canvas)
        canvas.legend[:0] = [
            (class_mark(n, 10), name) for n, name in enumerate(self._listed_classes())
        ]
        if canvas.exporting:
            return
        if editor.view.fixed:
            canvas.heading = tr("Slice at the values below")
        draw_pointer(canvas, editor, self._crosshair.pixel is not None)
        if (
            not len(problem.points)
            and editor.view.across
            and self.session.pointer.tool != "predict"
        ):
            welcome = tr("Click for class {first}, right-click for class {second}, then press Play")
            chosen, other = map(self.session.pointer.class_for, (False, True))
            above = canvas.rect.center() - QPointF(0, canvas.rect.height() * 0.15)
            text = welcome.format(first=chosen, second=other)
            canvas.text(text, above, colour=self.look.text, size=1.15, backed=True)

    def _draw_grid(self, canvas: Canvas) -> None:
        """A category's lines run between its levels."""
        view, stroke = self.editor.view, Stroke(self.look.text, 1 / self.look.weight, alpha=0.06)
        xs, ys = (
            [n - 0.5 for n in range(1, len(each.levels))]
            if each and each.levels
            else list(axis.ticks)
            for each, axis in ((view.across, self.across), (view.up, self.up))
        )
        canvas.keep("grid", (xs, ys), lambda: canvas.rules(xs, ys, stroke))

    def _listed_classes(self) -> list[str]:
        """The toolbar is key enough for two. It has no room for more, and lessons hide it."""
        names = self.session.problem.dataset.names
        if len(names.classes) == 2:
            return [class_name(names, n) for n in (0, 1) if self.exporting]
        return [shortened(name, 24) for name in names.class_words]

    def _legend_rows(self) -> int:
        """From what may come to be listed, so that the plot keeps its size in training."""
        view = self.editor.view
        options = self.session.view
        entries = [level.name for level in view.groups.levels] if view.groups else []
        entries += self._listed_classes()
        usual = (
            3.4 + 3.2 * bool(view.fixed) + bool(view.groups) + bool(self.editor.placement.stacks)
        )
        usual += (
            options.overlays.band
            + options.overlays.resampled
            + self.session.problem.settings.holds_out
        )
        usual += 2.6 * is_one_vs_rest(self.editor.model)
        width = 92 * usual + sum(34 + 7 * min(len(name), 16) for name in entries)
        return min(math.ceil(self.look.px(width) / self.width()), 3)

    def _heights(self) -> Span:
        """With P up the side."""
        names = self.session.problem.dataset.names
        height, quarters = self.viewport_map.rect.height(), [0, 0.25, 0.5, 0.75, 1]
        if len(names.classes) > 2:
            ticks = quarters if height > self.look.px(120) else [0, 0.5, 1]
            self.up.configure(height_name(self.session.problem), only=ticks)
            return float(self.editor.placement.lane_heights(len(names.classes) - 1, 1.1)), 1.05
        title = probability_name(names) if names.label else tr("y, and f = P(y=1)")
        if self.session.view.overlays.score_line and self.editor.view.is_one_curve:
            self.up.configure(title)
            return -1.6, 2.6
        is_fine = names.from_table and height > self.look.px(220)
        self.up.configure(title, only=quarters if is_fine else [0, 0.5, 1])
        if not self.editor.placement.stacks:
            return line.HEIGHTS
        # Beyond each class's strip is a line of text, however low the plot.
        text = min(self.look.px(18) / height, 0.2)
        strip = STRIP_START + STRIP_DEPTH
        beyond = round(strip + (1 + 2 * strip) * text / (1 - 2 * text), 2)
        return -beyond, 1 + beyond

    def _score_span(self) -> Span:
        """Wide enough for where the points are going too. It never narrows in training."""
        models = [self.editor.model, *filter(None, [self._goal])]
        scores = (np.abs(self.editor.placement.positions(model)[0]) for model in models)
        widest = max(float(np.fmax.reduce(each, initial=SCORES[1] / 1.04)) for each in scores)
        half = round_up(1.04 * min(widest, 1e20), (1, 1.5, 2, 3, 4, 6, 8))
        self._widest_score = max(half, self._widest_score * self.session.playing)
        return -self._widest_score, self._widest_score

    def _notes(self) -> list[str]:
        """On screen the slice's values stand in their own fields."""
        problem, view, placement = self.session.problem, self.editor.view, self.editor.placement
        notes = []
        if self.exporting and self.session.view.data.probe:
            notes.append(probe_note(problem, self.editor.model, view, self.session.view))
        elif self.exporting and view.fixed:
            values = stated_briefly(view.fixed, view, self.session.view)
            notes.append(tr("Slice at {values}.").format(values=values))
        notes += rows_not_read(problem.dataset.names)
        if problem.settings.where:
            note = tr("Only rows where {rules}: {count:,} are left out.")
            notes.append(note.format(rules=rules_in_words(problem), count=problem.points.unwanted))
        if placement.drawn != EVERY:
            note = tr("{shown:,} of the {count:,} points are shown.")
            shown = len(problem.points.y[placement.drawn])
            notes.append(note.format(shown=shown, count=len(problem.points)))
        elif placement.scored != EVERY and not (placement.stacks or self.exporting):
            notes.append(tr("Too many points to ring the mistakes."))
        if view.across and len(rivals_on_show(self.editor)) < len(self.session.rivals):
            notes.append(tr("A pinned run that needs other features is not drawn."))
        return [*notes, shortened(problem.dataset.names.credit, 300)]

    def _forget_pointer(self) -> None:
        """What it showed was of another scene. It comes back when the mouse moves."""
        self._crosshair.hide()
        if self.pointer:
            self.pointer = None
            self.session.pointer.hover(None)
            self.session.request_frame()

    def pointer_moved(self) -> None:
        session, cursors, editor = self.session, Qt.CursorShape, self.editor
        tool, row = session.pointer.tool, None
        can_edit = editor.view.across is not None and not session.points_locked
        shape = cursors.CrossCursor if can_edit or tool == "predict" else cursors.ArrowCursor
        self._crosshair.pixel = None
        if self.pointer and tool in ("point", "predict"):
            if len(near := editor.near(self.pointer)):
                row = int(session.problem.points.rows[near[0]])
                shape = cursors.OpenHandCursor if can_edit and tool == "point" else shape
            elif tool == "point" and editor.grip().at(self.pointer):
                shape = cursors.SizeAllCursor
        session.pointer.hover(row)
        self.viewport().setCursor(shape if self.pointer else cursors.ArrowCursor)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        session, editor, tool = self.session, self.editor, self.session.pointer.tool
        label = session.pointer.class_for(is_other=event.button() == Button.RightButton)
        if tool == "predict":
            return MoveProbe(editor, pixel)
        if session.points_locked:
            model_at = editor.grip().at(pixel)
            return MoveBoundary(editor, pixel, None, model_at) if model_at else None
        if event.modifiers() & Modifier.ShiftModifier:
            editor.remove(editor.near(pixel, self.look.px(13))[:1])
            return None
        if editor.view.across is None:
            return None
        if tool != "point":
            return Erase(editor, pixel) if tool == "erase" else Spray(editor, pixel, label)
        if len(near := editor.near(pixel)):
            return MovePoint(editor, pixel, label, int(session.problem.points.rows[near[0]]))
        if model_at := editor.grip().at(pixel):
            return MoveBoundary(editor, pixel, label, model_at)
        return NewPoint(editor, pixel, label)

    def event(self, event: QEvent) -> bool:
        if event.type() in LEAVING and self.pointer:
            self._forget_pointer()
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._crosshair.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._crosshair.handle(event):
            super().keyPressEvent(event)
