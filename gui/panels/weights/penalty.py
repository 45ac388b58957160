"""Choosing λ: the two costs against it, and the weights that it shrinks."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent

from engine.analysis.refitting.validation import PenaltyCurve
from engine.maths.arrays import Floats
from engine.maths.features import raised
from engine.messages import listing, shortened, tr
from engine.problem.choosing import with_penalty
from engine.wording.names import cut_apart
from engine.wording.numbers import decimals, short
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.interaction import Drag, Nudge
from gui.plots.marks import Mark, Stroke
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

MOST_NAMED = 5


def _power_of_ten(power: int) -> str:
    return short(10.0**power) if abs(power) <= 2 else f"10{raised(power)}"


class _PenaltyPlot(Plot):
    """λ runs along the bottom, and a click or a drag takes a value."""

    curve: PenaltyCurve | None = None

    def prepare(self) -> None:
        self.curve = self.analyses.penalty_curve(self.session.problem)
        left, right = self._places[[0, -1]] if self.curve else (-3, 3)
        powers = range(math.ceil(left), math.floor(right) + 1)
        self.across.configure("λ", only={power: _power_of_ten(power) for power in powers})
        bottom, top = self.heights(self.curve) if self.curve else (0, 1)
        margin = max(top - bottom, 1e-6) * 0.07
        self.show_range((left - 0.2, right + 0.3, bottom - margin, top + margin))

    def heights(self, curve: PenaltyCurve) -> tuple[float, float]:
        raise NotImplementedError

    def draw_curves(self, canvas: Canvas, curve: PenaltyCurve) -> None:
        raise NotImplementedError

    def describe(self, curve: PenaltyCurve, index: int) -> list[str]:
        return []

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        if (curve := self.curve) is None:
            return
        canvas.keep("curves", curve, lambda: self.draw_curves(canvas, curve))
        if lam := self.session.problem.settings.lam:
            canvas.upright(math.log10(lam), Stroke(self.look.link, 1.6))
        if self.pointer:
            index = self._index_at(self.pointer)
            canvas.upright(self._places[index], styles.guide_stroke())
            lines = [f"λ = {short(curve.lambdas[index])}", *self.describe(curve, index)]
            canvas.callout("\n".join([*lines, tr("Click to use it")]), self.pointer)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        gesture, pointer = object(), QPointF(pixel)

        def take(moved_by: QPointF) -> None:
            nonlocal pointer
            pointer = pointer + moved_by
            if self.curve:
                lam = float(self.curve.lambdas[self._index_at(pointer)])
                self.session.edit(with_penalty(self.session.problem, lam), gesture)

        take(QPointF())
        return Nudge(pixel, take)

    def hideEvent(self, event: QEvent) -> None:
        super().hideEvent(event)
        self.analyses.penalty_curves.cancel()

    @property
    def _places(self) -> Floats:
        return np.log10(self.curve.lambdas) if self.curve else np.zeros(1)

    def _index_at(self, pixel: QPointF) -> int:
        return int(np.abs(self._places - self.viewport_map.to_data(pixel)[0]).argmin())


class PenaltyCostPlot(_PenaltyPlot):
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Cost against λ"))
        self.up.configure(tr("cost without the penalty"))

    def heights(self, curve: PenaltyCurve) -> tuple[float, float]:
        """An overfitted model's cost can be vast, and would flatten the dip that matters."""
        costs = np.concatenate([curve.training, curve.validation])
        most = 1.5 * max(np.nanmax(curve.training), curve.validation[curve.best])
        return float(np.nanmin(costs)), float(min(np.nanmax(costs), most))

    def draw_curves(self, canvas: Canvas, curve: PenaltyCurve) -> None:
        places, known = self._places, np.isfinite(curve.validation)
        x, middle, spread = places[known], curve.validation[known], curve.validation_se[known]
        outline = np.r_[x, x[::-1]], np.r_[middle + spread, (middle - spread)[::-1]]
        canvas.area(*outline, self.look.success, 0.13)
        canvas.curve(places, curve.training, Stroke(self.look.muted, 1.4), tr("training"))
        canvas.curve(
            places, curve.validation, Stroke(self.look.success, 2.4), tr("cross-validated")
        )
        canvas.mark(places[curve.best], curve.validation[curve.best], styles.optimum_mark())

    def describe(self, curve: PenaltyCurve, index: int) -> list[str]:
        costs = {tr("training"): curve.training, tr("cross-validated"): curve.validation}
        return [f"{name} {decimals(each[index], 4)}" for name, each in costs.items()]


class ShrinkagePlot(_PenaltyPlot):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Weights against λ"))
        self.up.configure(tr("standardised weight"))

    def heights(self, curve: PenaltyCurve) -> tuple[float, float]:
        bottom, top = min(np.nanmin(curve.weights), 0), max(np.nanmax(curve.weights), 0)
        # The legend is at the top right, where the weights have gone to 0. With L1 they go late.
        room = 0.5 * (top - bottom) if curve.penalty == "l1" else 0
        return float(bottom), float(max(top + room, -0.6 * bottom))

    def draw_curves(self, canvas: Canvas, curve: PenaltyCurve) -> None:
        problem, places = self.session.problem, self._places
        names = [shortened(name, 16) for name in problem.terms.names]
        if problem.class_count > 2:
            classes = cut_apart(problem.dataset.names.class_words, 9)
            names = [f"{name} [{each}]" for each in classes for name in names]
        largest = np.argsort(-np.nanmax(np.abs(curve.weights), axis=0), kind="stable")
        canvas.level(0, styles.guide_stroke())
        if len(others := largest[MOST_NAMED:]):
            gaps = np.full((1, len(others)), np.nan)
            heights = np.vstack([curve.weights[:, others], gaps]).ravel("F")
            across = np.tile(np.append(places, np.nan), len(others))
            canvas.curve(across, heights, Stroke(self.look.faint, 1), still=True)
        for colour, term in zip(self.look.pins, np.sort(largest[:MOST_NAMED]), strict=False):
            canvas.curve(places, curve.weights[:, term], Stroke(colour, 1.8), names[term])
        if curve.penalty == "l1":
            exits = places[curve.exits[curve.exits < len(places)]]
            dot = Mark("circle", 6 * self.look.weight, self.look.text)
            canvas.marks(exits, 0 * exits, dot)

    def describe(self, curve: PenaltyCurve, index: int) -> list[str]:
        if curve.penalty != "l1":
            return []
        weights, names = curve.weights[index], self.session.problem.terms.names
        zeros = tr("{count} of {total} weights are 0")
        lines = [zeros.format(count=np.count_nonzero(weights == 0), total=len(weights))]
        if len(leaving := np.flatnonzero(curve.exits == index)) and index:
            listed = listing((names[term] for term in leaving), most=3, longest=16)
            lines.append(tr("Leaving here: {names}").format(names=listed))
        return lines
