"""The cost by step."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent

from engine.analysis.solving.optimum import Optimum
from engine.maths.arrays import Floats
from engine.messages import tr
from engine.runs.rival import Rival
from engine.runs.trace import Trace
from engine.wording.numbers import decimals
from gui.plots import styles
from gui.plots.axis import round_up
from gui.plots.canvas import Canvas
from gui.plots.interaction import Drag
from gui.plots.marks import Mark, Stroke
from gui.plots.plot import Plot
from gui.plots.step_scale import EVEN_STEPS, StepScale, starts_of_falls
from gui.state.analyses import Analyses
from gui.state.reveal import shows_optimum
from gui.state.session import Session

# Differences from the optimum below this are rounding.
SMALLEST_GAP = 1e-16
# A cost that has blown up beyond this is shown on a log scale.
HIGHEST_LINEAR = 1e12


class CostPlot(Plot):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Cost by step"))
        self._optimum: Optimum | None = None
        self._instead_of_optimum = ""
        self._shows_optimum = False
        self._floor = 0.0
        self._log_cost = False
        self.scale = StepScale()
        self._starts: tuple[int, ...] = (0,)

    def _heights(self, costs: Floats | float) -> Floats:
        if not self._log_cost:
            return np.asarray(costs)
        least = SMALLEST_GAP if self._floor else 1e-300
        return np.asarray(np.log10(np.clip(costs - self._floor, least, 1e308)))

    def place_of(self, steps: Floats | float) -> Floats:
        return self.scale.place_of(steps)

    def step_at(self, pixel: QPointF) -> int:
        left, right = self.viewport_map.range[:2]
        place = min(max(self.viewport_map.to_data(pixel)[0], left), right)
        return self.scale.step_at(place)

    def _rivals(self) -> list[Rival]:
        """Above the optimum, only runs on the same cost function can be compared."""
        rivals, key = self.session.rivals, self.session.problem.cost_key()
        return [each for each in rivals if not self._floor or each.problem.cost_key() == key]

    def _own_trace(self) -> Trace:
        run = self.session.run
        since = run.segment_at(self.session.step).cost_start
        return run.trace.between(since, run.step) if self._floor else run.trace

    def prepare(self) -> None:
        session, view = self.session, self.session.view
        diagnosis, _ = self.analyses.diagnosis(session.problem)
        self._optimum = diagnosis.optimum if diagnosis else None
        self._shows_optimum = shows_optimum(session, self.analyses)
        self._instead_of_optimum = ""
        if diagnosis and diagnosis.optimum is None:
            is_unknown = diagnosis.is_optimum_unknown
            self._instead_of_optimum = (
                tr("optimum unknown") if is_unknown else tr("no finite optimum")
            )
        self._floor = self._optimum.cost if self._optimum and view.cost.above_optimum else 0.0
        low, high = self._cost_range()
        # The legend keeps clear of the curves' ends.
        end, trace = self._lay_out_steps(), self._own_trace()
        costs = trace.costs[-3:][self.place_of(trace.steps[-3:]) > end / 3]
        end_height = self._heights(costs).max(initial=low)
        if session.rivals or session.problem.settings.holds_out:
            self.legend_at = "above" if self.height() > self.width() else "beside"
            curves = len(session.rivals) + 1 + session.problem.settings.holds_out
            self.legend_rows = curves + bool(view.cost.show_optimum)
        else:
            self.legend_at = "foot" if end_height > low + 0.7 * (high - low) else "corner"
        self.up.configure(tr("left to gain") if self._floor else tr("cost J"), self._log_cost)
        margin = (high - low) * 0.03
        self.show_range((-0.015 * end, 1.06 * end, low - margin, high + margin))

    def _cost_range(self) -> tuple[float, float]:
        session, own = self.session, self._own_trace()
        costs = [own.costs, *(rival.trace.costs for rival in self._rivals())]
        if evaluation := session.snapshot.evaluation:
            costs.append(np.array([evaluation.cost]))
        if not self._floor:
            costs += [own.holdout_costs, np.array([self._optimum.cost] if self._optimum else [])]
        every = np.concatenate(costs)
        lowest = float(np.nanmin(every, initial=0))  # Only a guest's cost can be below 0.
        every = every[every >= 0]
        extremes = np.array([every.min(), every.max()] if len(every) else [0.1, 0.7])
        is_asked_for = session.view.cost.log_cost or session.view.cost.above_optimum
        highest = float(max(own.costs.max(initial=0.7), evaluation.cost if evaluation else 0))
        # A guest's J may be a sum over the points. Only a log scale shows it beside the mean.
        guests = [each.trace.costs[:1] for each in self._rivals() if each.is_guest]
        start = float(np.nansum(np.concatenate([[0], *guests])))
        is_far_above = 3 * highest < start < HIGHEST_LINEAR
        self._log_cost = is_asked_for or is_far_above or own.costs.max(initial=0) > HIGHEST_LINEAR
        low, high = self._heights(extremes).tolist()
        if self._log_cost:
            return math.floor(low - 0.02), math.ceil(high)
        if session.rivals:  # A wild rival must not flatten the other curves.
            factor = 1.3 if any(rival.trace.is_wild for rival in session.rivals) else 3
            high = min(high, factor * highest)
        if lowest < 0:
            return -round_up(min(-lowest, max(3 * max(high, 0.7), -start))), round_up(
                max(high, 0.01)
            )
        if self._optimum and low > 0.75 * high:  # From 0, so slight a fall would look flat.
            unit = round_up(max(high - low, 0.004) / 3)
            return unit * math.floor(low / unit - 0.2), unit * math.ceil(high / unit + 0.1)
        return 0, round_up(max(high, 0.01) * 1.05, (1, 1.5, 2, 3, 4, 6, 8))

    def _lay_out_steps(self) -> float:
        """Returns the place at which the axis ends."""
        session, run = self.session, self.session.run
        newest = session.step if self.exporting else run.step
        # A drag makes an edit on every frame. The axis waits for its end.
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._starts = starts_of_falls(run)
        starts = tuple(step for step in self._starts if step <= newest)
        farthest = max([10, newest, *(rival.step for rival in session.rivals)])
        last = round_up(farthest, (1, 2, 3, 5))
        self.scale = StepScale() if self._log_cost else StepScale.suiting(run, starts, last)
        if not self.scale.starts:
            self.across.configure(self.scale.title, least_spacing=1)
            return last
        last = starts[-1] + round_up(max(farthest - starts[-1], 100), (1, 2, 3, 5))
        end = float(self.place_of(last))
        room = end * self.look.px(52) / self.viewport_map.rect.width()
        self.across.configure(self.scale.title, only=self.scale.ticks(last, room))
        return end

    def draw(self, canvas: Canvas) -> None:
        session, look, evaluation = self.session, self.look, self.session.snapshot.evaluation
        self.draw_grid(canvas)
        self._draw_edits(canvas)
        if self._optimum and not self._floor and self._shows_optimum:
            best = tr("optimum {cost}").format(cost=decimals(self._optimum.cost))
            canvas.level(float(self._heights(self._optimum.cost)), styles.optimum_stroke(), best)
        for rival in reversed(self._rivals()):
            stroke = styles.rival_history_stroke(rival)
            self._draw_costs(canvas, rival.trace.steps, rival.trace.costs, stroke, rival.name)
        whole = self._own_trace()
        past, name = whole.until(session.step), session.run_name
        if session.cursor is not None and not canvas.exporting:
            ahead = slice(max(len(past.rows) - 1, 0), None)
            self._draw_costs(
                canvas, whole.steps[ahead], whole.costs[ahead], Stroke(look.faint, 1.6)
            )
        if not self._floor and session.problem.settings.holds_out:
            stroke = Stroke(look.error, 1.8)
            self._draw_costs(canvas, past.steps, past.holdout_costs, stroke, tr("hold-out"))
            name = name or tr("training")
        self._draw_costs(canvas, past.steps, past.costs, styles.run_stroke(), name)
        canvas.legend.reverse()  # The run on show comes first.
        if evaluation:
            self._mark(canvas, session.snapshot.step, evaluation.cost, styles.head_mark())
        elif not session.rivals and not canvas.exporting:
            canvas.note(tr("The cost falls here as the model learns."))
        if self._instead_of_optimum and self._shows_optimum:
            canvas.legend.append((None, self._instead_of_optimum))
        if self.pointer and len(whole.rows) and not canvas.exporting:
            self._draw_callout(canvas, whole, self.pointer)

    def _draw_costs(
        self, canvas: Canvas, steps: Floats, costs: Floats, stroke: Stroke, name: str = ""
    ) -> None:
        """A curve; or where it zigzags too fast to follow, the band that it fills."""
        if name:
            canvas.legend.append((stroke, name))
        x, y = self.place_of(steps), self._heights(costs)
        across, up = canvas.viewport.pixel_size
        is_dense = np.diff(x) < 0.7 * across * np.diff(steps)
        if np.abs(np.diff(y))[is_dense].sum() <= 12 * canvas.rect.height() * up:
            canvas.curve(x, y, stroke)
            return
        # On a log scale, the steps that follow each start are still far enough apart.
        ends = np.searchsorted(steps, [*(self.scale.starts or [0]), math.inf]).tolist()
        for first, last in pairwise(ends):
            dense = first + np.flatnonzero(is_dense[first:last])
            split = dense[0] if len(dense) else last
            canvas.curve(x[first : split + 1], y[first : split + 1], stroke)
            if len(dense):
                self._draw_band(canvas, x[split : last + 1], y[split : last + 1], stroke)

    def _draw_band(self, canvas: Canvas, x: Floats, y: Floats, stroke: Stroke) -> None:
        across = canvas.viewport.pixel_size[0]
        starts = np.flatnonzero(np.diff(x // (5 * across), prepend=-np.inf))
        middles, edges = np.append(x[starts], x[-1]), []
        for extreme in (np.minimum, np.maximum):
            # Each corner covers the columns on both of its sides.
            by_column = extreme.reduceat(y, starts)
            edges.append(extreme(np.append(by_column, y[-1]), np.append(y[0], by_column)))
        outline = np.append(middles, middles[::-1]), np.append(edges[0], edges[1][::-1])
        canvas.area(*outline, stroke.colour, 0.3 * stroke.alpha)
        canvas.curve(*outline, Stroke(stroke.colour, 1 / self.look.weight, alpha=stroke.alpha))

    def _mark(self, canvas: Canvas, step: int, cost: float, mark: Mark) -> None:
        canvas.mark(float(self.place_of(step)), float(self._heights(cost)), mark)

    def _draw_edits(self, canvas: Canvas) -> None:
        (across, up), (_, _, bottom, top) = canvas.viewport.pixel_size, canvas.range
        gap = 7 * across * (EVEN_STEPS + self.session.run.step / 10 if self.scale.starts else 1)
        steps = np.array(sorted({*self.session.run.edit_steps(gap), *self.scale.starts[1:]}), float)
        x = self.place_of(steps[steps <= self.session.step] if canvas.exporting else steps)
        if len(x):
            canvas.segments((x, bottom), (x, top), Stroke(self.look.border, 1 / self.look.weight))
            foot = np.full(len(x), bottom + 5 * up)
            canvas.marks(x, foot, Mark("diamond", self.look.px(7), self.look.muted))

    def _draw_callout(self, canvas: Canvas, trace: Trace, pointer: QPointF) -> None:
        row = int(np.abs(trace.steps - self.step_at(pointer)).argmin())
        step, cost, holdout = int(trace.steps[row]), trace.costs[row], trace.holdout_costs[row]
        canvas.upright(float(self.place_of(step)), styles.guide_stroke())
        self._mark(canvas, step, cost, styles.hover_mark(9))
        lines = [tr("step {step:,}").format(step=step), f"J = {decimals(cost)}"]
        if not math.isnan(holdout):
            lines.append(tr("hold-out J = {cost}").format(cost=decimals(holdout)))
        if step and self.session.run.segment_at(step).step == step:
            lines.append(tr("edited here"))
        canvas.callout("\n".join(lines), pointer)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        scrub = _Scrub(self)
        scrub.move(pixel)
        return scrub


class _Scrub(Drag):
    def __init__(self, plot: CostPlot) -> None:
        self._plot = plot

    def move(self, pixel: QPointF) -> None:
        self._plot.session.seek(self._plot.step_at(pixel))
