"""Every point on the sigmoid, on its loss curve, and on the curve of entropy."""

from dataclasses import replace

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise, entropy
from engine.maths.arrays import Floats
from engine.maths.losses import LOSSES, Labels, sigmoid_slope
from engine.maths.model import Model, sigmoid
from engine.messages import tr
from engine.problem.points import Points
from engine.runs.snapshot import Snapshot
from engine.wording.numbers import number, short
from gui.plots import styles
from gui.plots.axis import round_up
from gui.plots.canvas import Canvas
from gui.plots.cloud import draw_classes, mark_size
from gui.plots.marks import Stroke
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

MOST_SHOWN = 400


def _stride(snapshot: Snapshot) -> int:
    return 1 + max(len(snapshot.problem.points) - 1, 0) // MOST_SHOWN


def _pointwise(snapshot: Snapshot, start: int, stop: int | None, stride: int) -> Pointwise:
    points, part = snapshot.problem.points, slice(start, stop, stride)
    return Pointwise.of(
        snapshot.model, points.x[:, part], points.y[part], snapshot.problem.settings.loss
    )


def _marked_point(snapshot: Snapshot, marked: tuple[float, float] | None) -> int | None:
    """The one at the place that the data plot rings: (x, y), or with more features (x₁, x₂)."""
    if marked is None:
        return None
    points, features = snapshot.problem.points, snapshot.problem.settings.features
    across, up = [*(points.x[column] for column in features[:2]), points.y][:2]
    found = np.flatnonzero((across == marked[0]) & (up == marked[1]))
    return int(found[0]) if len(found) else None


class _PointsOnCurves(Plot):
    _worked_out: tuple[Model, Points, str, Pointwise] | None = None

    def hideEvent(self, event: object) -> None:
        self._worked_out = None  # It would keep points that are edited meanwhile.

    @property
    def shown_points(self) -> Pointwise:
        snapshot = self.session.snapshot
        key = snapshot.model, snapshot.problem.points, snapshot.problem.settings.loss
        if self._worked_out is None or self._worked_out[:3] != key:
            self._worked_out = (*key, _pointwise(snapshot, 0, None, _stride(snapshot)))
        return self._worked_out[3]

    @property
    def reach(self) -> float:
        """Of an axis of z."""
        sizes = np.abs(np.nan_to_num(self.shown_points.z)).clip(0, 1e20)
        return 1.08 * round_up(float(sizes.max(initial=5)))

    def place(self, shown_points: Pointwise) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def draw_curves(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def slope(self, point: Pointwise) -> tuple[str, Floats] | None:
        """The name and value of the curve's slope there, where it is a link of the chain rule."""
        return None

    def draw(self, canvas: Canvas) -> None:
        session, snapshot, shown_points = self.session, self.session.snapshot, self.shown_points
        problem, stride = snapshot.problem, _stride(snapshot)
        self.draw_grid(canvas)
        key = (problem.settings, session.view.loss.loss_by_score)
        canvas.keep("curves", key, lambda: self.draw_curves(canvas))
        size = min(mark_size(len(shown_points.y)), 10 * self.look.weight)
        draw_classes(
            canvas,
            *self.place(shown_points),
            shown_points.y,
            size,
            problem.split.held_out[::stride],
        )
        if stride > 1:
            canvas.caption(tr("from a sample of {count} points").format(count=len(shown_points.y)))
        hovered = None if canvas.exporting else problem.points.index_of(session.pointer.hovered)
        index = (
            _marked_point(snapshot, session.view.overlays.marked) if hovered is None else hovered
        )
        if index is None:
            return
        one = _pointwise(snapshot, index, index + 1, 1)
        x, y = self.place(one)
        self._draw_tangent(canvas, one)
        canvas.mark(x[0], y[0], styles.hover_mark(18))
        if hovered is not None:
            loss = tr("loss = {loss}").format(loss=number(one.loss[0], 3))
            text = f"z = {number(one.z[0], 3)}\nf = {number(one.f[0], 3)}\n{loss}"
            canvas.callout(text, canvas.viewport.point(x[0], y[0]))

    def _draw_tangent(self, canvas: Canvas, point: Pointwise) -> None:
        """The slope's value is left for the student to work out."""
        (x,), (y,) = self.place(point)
        with np.errstate(all="ignore"):
            found = self.slope(point)
        if found is None or not np.isfinite(found[1][0]):
            return
        name, (slope,) = found
        left, right, bottom, top = canvas.range
        reach = 0.45 * (right - left) / max(1, abs(slope) * (right - left) / (top - bottom))
        ends = np.array([-reach, reach])
        name = tr("slope {derivative}").format(derivative=name)
        canvas.curve(x + ends, y + slope * ends, Stroke(self.look.link, 1.8), name)

    def pointer_moved(self) -> None:
        snapshot, row = self.session.snapshot, None
        if self.pointer:
            near = self.viewport_map.points_near(*self.place(self.shown_points), self.pointer, 10)
            if len(near):
                row = int(snapshot.problem.points.rows[near[0] * _stride(snapshot)])
        self.session.pointer.hover(row)


class SigmoidPlot(_PointsOnCurves):
    legend_at = "foot"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Sigmoid"))

    def place(self, shown_points: Pointwise) -> tuple[Floats, Floats]:
        return shown_points.z, shown_points.f

    def slope(self, point: Pointwise) -> tuple[str, Floats]:
        return "∂f/∂z", sigmoid_slope(point.z)

    def prepare(self) -> None:
        self.across.configure("z")
        self.up.configure("f = σ(z)", only=[0, 0.5, 1])
        self.show_range((-self.reach, self.reach, -0.06, 1.06))

    def draw_curves(self, canvas: Canvas) -> None:
        canvas.level(self.session.snapshot.problem.settings.threshold, styles.guide_stroke())
        z = np.union1d(canvas.range[:2], np.linspace(-12, 12, 200))
        canvas.curve(z, sigmoid(z), Stroke(self.look.muted, 1.6), still=True)


class LossPlot(_PointsOnCurves):
    legend_at = "top"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Loss"))

    def place(self, shown_points: Pointwise) -> tuple[Floats, Floats]:
        return (
            shown_points.z if self.session.view.loss.loss_by_score else shown_points.f,
            shown_points.loss,
        )

    def slope(self, point: Pointwise) -> tuple[str, Floats]:
        if self.session.view.loss.loss_by_score:
            return "∂ℓ/∂z", point.slope
        return "∂ℓ/∂f", point.slope / sigmoid_slope(point.z)

    def prepare(self) -> None:
        shown_points = self.shown_points
        highest = float(np.nan_to_num(shown_points.loss).clip(0, 1e20).max(initial=5))
        top = 0.65 if shown_points.loss_name == "squared" else round_up(highest)
        self.up.configure(tr("loss"))
        if self.session.view.loss.loss_by_score:
            self.across.configure("z")
            self.show_range((-self.reach, self.reach, -0.05 * top, 1.05 * top))
        else:
            self.across.configure("f", only=[0, 0.5, 1])
            self.show_range((-0.05, 1.05, -0.05 * top, 1.05 * top))

    def draw_curves(self, canvas: Canvas) -> None:
        name = self.session.snapshot.problem.settings.loss
        far = max(canvas.range[1], canvas.range[3], 20)
        z = np.union1d([-far, far], np.linspace(-8, 8, 160))
        across = z if self.session.view.loss.loss_by_score else sigmoid(z)
        formulas = ("½f²", "½(1 − f)²") if name == "squared" else ("−ln(1 − f)", "−ln f")
        for y in (1, 0):
            losses = LOSSES[name].each(z, Labels(np.array([y == 1])))
            stroke = Stroke(self.look.classes[y], 1.6)
            canvas.curve(across, losses, stroke, f"y = {y}:  {formulas[y]}", still=True)


class EntropyPlot(_PointsOnCurves):
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Entropy"))

    def place(self, shown_points: Pointwise) -> tuple[Floats, Floats]:
        return shown_points.f, entropy(shown_points.f)

    def prepare(self) -> None:
        self.across.configure(tr("probability of class 1"))
        self.up.configure(tr("entropy H"))
        self.show_range((-0.05, 1.05, -0.05, 1.15))

    def draw_curves(self, canvas: Canvas) -> None:
        p = sigmoid(np.linspace(-10, 10, 240))
        canvas.curve(p, entropy(p), Stroke(self.look.muted, 1.6), still=True)

    def draw(self, canvas: Canvas) -> None:
        """With the labels' own entropy, which the cost beats only by using the features."""
        snapshot = self.session.snapshot
        if evaluation := snapshot.evaluation:
            share = np.array([snapshot.problem.split.class_counts[1] / evaluation.count])
            q, doubt = share[0], entropy(share)[0]
            name = tr("labels: q = {share}, H = {entropy}")
            name = name.format(share=short(q, 3), entropy=number(doubt, 3))
            star = replace(styles.optimum_mark(), size=self.look.px(30))  # shows behind a point
            canvas.mark(q, doubt, star, name)
            if snapshot.problem.settings.loss == "cross-entropy":
                canvas.level(evaluation.cost, Stroke(self.look.link, 1.4, True), tr("cost J"))
        super().draw(canvas)
