"""The cost by step."""

import math
from time import perf_counter

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent

from engine.analysis.optimum import Optimum
from engine.maths.arrays import Floats
from engine.messages import tr
from engine.runs.trace import Trace
from engine.wording import decimals
from gui.plots import styles
from gui.plots.canvas import Canvas, Stroke
from gui.plots.legend import draw_legend
from gui.plots.marks import Mark
from gui.plots.plot import Drag, Plot
from gui.plots.ranges import round_up
from gui.state.analyses import Analyses
from gui.state.driver import SLOW_WORK
from gui.state.session import Session

# Differences from the optimum below this are rounding.
SMALLEST_GAP = 1e-16


class CostPlot(Plot):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Cost by step"))
        self._optimum: Optimum | None = None
        self._no_optimum = False
        self._floor = 0.0
        self._logarithmic = False

    def _heights(self, costs: Floats) -> Floats:
        if not self._logarithmic:
            return np.minimum(costs, 1e290)
        least = SMALLEST_GAP if self._floor else 1e-300
        heights: Floats = np.log10(np.clip(costs - self._floor, least, 1e308))
        return heights

    def _traces(self) -> list[tuple[Trace, Stroke]]:
        """Above the optimum, only runs on the same cost function can be compared."""
        session = self.session
        key = session.problem.cost_key()
        return [
            (pin.run.trace, styles.pin_stroke(pin))
            for pin in session.pins
            if not self._floor or pin.run.problem.cost_key() == key
        ]

    def _own_trace(self) -> Trace:
        run = self.session.run
        since = run.segment_at(self.session.step).cost_start
        return run.trace.between(since, run.step) if self._floor else run.trace

    def prepare(self) -> None:
        session, view = self.session, self.session.view
        diagnosis, _ = self.analyses.diagnosis(session.problem)
        self._optimum = diagnosis.optimum if diagnosis else None
        self._no_optimum = diagnosis is not None and diagnosis.optimum is None
        self._floor = self._optimum.cost if self._optimum and view.above_optimum else 0.0
        self._logarithmic = view.log_cost or view.above_optimum
        own = self._own_trace()
        costs = [own.costs, *(trace.costs for trace, _ in self._traces())]
        if evaluation := session.snapshot.evaluation:
            costs.append(np.array([evaluation.cost]))
        if not self._floor:
            costs.append(own.holdout_costs)
            costs.append(np.array([self._optimum.cost] if self._optimum else []))
        every = np.concatenate(costs)
        every = every[~np.isnan(every)]
        extremes = np.array([every.min(), every.max()] if len(every) else [0.1, 0.7])
        low, high = self._heights(extremes).tolist()
        if self._logarithmic:
            low, high = math.floor(low - 0.02), math.ceil(high)
        else:
            low, high = 0, round_up(max(high, 0.01) * 1.05, (1, 1.5, 2, 3, 4, 6, 8))
        newest = session.step if self.exporting else session.run.step
        last = max([newest, *(pin.run.step for pin in session.pins)])
        steps = round_up(max(last, 10), (1, 2, 3, 5))
        margin = (high - low) * 0.03
        self.across.configure(tr("step"), least_spacing=1)
        self.up.configure(tr("J − optimum") if self._floor else tr("cost J"), self._logarithmic)
        self.show_range((-steps * 0.015, steps * 1.06, low - margin, high + margin))

    def draw(self, canvas: Canvas) -> None:
        session, look, evaluation = self.session, self.look, self.session.snapshot.evaluation
        self.draw_grid(canvas)
        self._draw_edits(canvas)
        legend = styles.run_legend(session)
        if self._optimum and not self._floor and session.view.show_optimum:
            canvas.level(self._height(self._optimum.cost), styles.optimum_stroke())
            best = tr("optimum {cost}").format(cost=decimals(self._optimum.cost))
            legend.append((styles.optimum_stroke(), best))
        for trace, stroke in self._traces():
            canvas.series(trace.steps, self._heights(trace.costs), stroke)
        whole = self._own_trace()
        past = whole.until(session.step)
        if session.cursor is not None and not canvas.exporting:
            ahead = slice(max(len(past.rows) - 1, 0), None)
            heights = self._heights(whole.costs[ahead])
            canvas.series(whole.steps[ahead], heights, Stroke(look.faint, 1.6))
        if not self._floor and session.problem.settings.holdout:
            held = Stroke(look.error, 1.8)
            canvas.series(past.steps, self._heights(past.holdout_costs), held)
            legend += [] if session.pins else [(styles.run_stroke(), tr("training"))]
            legend.append((held, tr("hold-out")))
        canvas.series(past.steps, self._heights(past.costs), styles.run_stroke())
        if evaluation:
            # While a slow step is being worked out, the head beats to show that it is.
            slow = session.playing and session.problem.work > SLOW_WORK and not canvas.exporting
            size = 10 + 2 * math.sin(6 * perf_counter()) * slow
            canvas.mark(
                session.snapshot.step, self._height(evaluation.cost), styles.head_mark(size)
            )
        if evaluation is None and not session.pins and not canvas.exporting:
            canvas.note(tr("The cost falls here as the model learns."))
        if self._no_optimum and session.view.show_optimum:
            legend.append((None, tr("no finite optimum")))
        draw_legend(canvas, legend)
        if self.pointer and len(whole.rows) and not canvas.exporting:
            self._draw_reading(canvas, whole, self.pointer)

    def _height(self, cost: float) -> float:
        return float(self._heights(np.array([cost]))[0])

    def _draw_edits(self, canvas: Canvas) -> None:
        gap = canvas.viewport.pixel_size[0] * 7
        steps = np.array(self.session.edit_steps(gap), dtype=float)
        if canvas.exporting:
            steps = steps[steps <= self.session.step]
        bottom, top = canvas.range[2:]
        canvas.segments(
            (steps, bottom), (steps, top), Stroke(self.look.border, 1 / self.look.weight)
        )
        foot = np.full(len(steps), bottom + canvas.viewport.pixel_size[1] * 5)
        canvas.marks(steps, foot, Mark("diamond", self.look.px(7), self.look.muted))

    def _draw_reading(self, canvas: Canvas, trace: Trace, pointer: QPointF) -> None:
        row = int(np.abs(trace.steps - canvas.viewport.to_data(pointer)[0]).argmin())
        step, cost, held = int(trace.steps[row]), trace.costs[row], trace.holdout_costs[row]
        canvas.upright(step, styles.guide_stroke())
        canvas.mark(step, self._height(cost), styles.hover_mark(9))
        lines = [tr("step {step:,}").format(step=step), f"J = {decimals(cost)}"]
        if not math.isnan(held):
            lines.append(tr("hold-out J = {cost}").format(cost=decimals(held)))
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
        self._plot.session.seek(round(self._plot.viewport_map.to_data(pixel)[0]))
