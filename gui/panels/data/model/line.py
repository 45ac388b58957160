"""The model with P up the side: S-curves, each point's loss, and the straight-line overlays."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.scoring.pointwise import Pointwise, least_squares_line
from engine.analysis.viewing.slices import Slice, positive_only
from engine.maths.arrays import Floats
from engine.maths.model import Model, logit
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.wording.numbers import decimals, number, to_places
from gui.panels.data.model.boundary import boundary_points
from gui.panels.data.model.curves import ModelCurve, curves_of, group_colours
from gui.panels.data.model.picture import ModelPicture
from gui.panels.data.model.uncertainty import BAND_ALPHA, draw_band, refit_stroke
from gui.panels.data.points import draw_on_sigmoid, point_size
from gui.panels.data.stacks import draw_bars, draw_shares
from gui.plots.canvas import Align, Canvas
from gui.plots.marks import Entry, Mark, Ramp, Stroke, ring
from gui.plots.shades import blend
from gui.plots.styles import guide_stroke, head_mark, run_stroke

HEIGHTS = (-0.22, 1.22)
MOST_STEMS = 400
MOST_LABELS = 24


class Line(ModelPicture):
    @cached_property
    def curves(self) -> list[ModelCurve]:
        return curves_of(self.canvas, self.view, self.editor.placement)

    @property
    def has_levels_across(self) -> bool:
        return self.view.across is not None and self.view.across.is_category

    def draw_ground(self) -> None:
        canvas, view, placement = self.canvas, self.view, self.editor.placement
        if view.groups:
            canvas.keep("lanes", placement, self._draw_lanes)
        elif not self.has_levels_across:
            _draw_regions(canvas, self.model, view, self.threshold)

    def shading_key(self) -> Entry | None:
        if self.view.groups or self.has_levels_across or not self.model.parameters.any():
            return None
        look = self.canvas.look
        zero, one = (blend(look.card, colour, 0.16) for colour in look.classes[:2])
        return Ramp((zero,) * 8 + (one,) * 8), tr("predicted class")

    def draw_others(self) -> None:
        canvas, view, options, each = self.canvas, self.view, self.options, self.each
        placement, split = self.editor.placement, self.editor.session.problem.split
        self._name_levels()
        if stacks := placement.stacks:
            canvas.keep("shares", placement, lambda: draw_shares(canvas, view, placement, stacks))
        canvas.level(self.threshold, guide_stroke())
        uncertainty = self.uncertainty
        canvas.keep(
            "uncertainty",
            (uncertainty.band, uncertainty.refits, view.plane),
            self._draw_uncertainty,
        )
        canvas.keep("others", (self.others, view.plane), self._draw_comparisons)
        if view.is_one_curve and options.overlays.score_line:
            across = self.curves[0].places[0]
            canvas.curve(
                across, view.scores(self.model, across), Stroke(canvas.look.link, 1.6), "z"
            )
        if view.is_one_curve and options.overlays.least_squares and any(split.class_counts):
            slope, intercept = _least_squares(self.editor.session.problem)
            _draw_least_squares(canvas, view, slope, intercept)
            if placement.is_in_rows:
                self._ring_mistakes_of_line(slope, intercept)
        has_stems = view.is_one_curve or (view.across is None and placement.is_in_rows)
        if has_stems and options.overlays.loss_labels and each and 0 < len(each.y) <= MOST_STEMS:
            _draw_stems(canvas, *self.editor.positions(), each)
            if len(each.y) <= MOST_LABELS and len(canvas.legend) < 2 and not canvas.exporting:
                canvas.heading = tr("Numbers: each point's loss")

    def draw(self) -> None:
        canvas = self.canvas
        for curve in self.curves:
            stroke = run_stroke(3 if self.has_levels_across else 2.2)
            curve.draw(canvas, [self.model], replace(stroke, colour=curve.colour or stroke.colour))
            if self.has_levels_across:
                self._label_levels(curve)
            else:
                _draw_boundary_points(canvas, self.model, curve.view, self.threshold)
        if self.view.across is None and self.each:
            draw_on_sigmoid(canvas, self.each)

    def _ring_mistakes_of_line(self, slope: float, intercept: float) -> None:
        """In the line's colour, and outside the model's own rings."""
        (x, y), look = self.editor.positions(), self.canvas.look
        wrong = (slope * x + intercept >= 0.5) != self.editor.placement.points.y
        if wrong.any():
            mark = ring(2.3 * point_size(self.editor), look.pins[1], 2)
            self.canvas.marks(x[wrong], y[wrong], mark, name=tr("the line's mistakes"))

    def _draw_lanes(self) -> None:
        """Each level's points lie on the colour of its curve."""
        canvas, placement = self.canvas, self.editor.placement
        for group, colour in enumerate(group_colours(self.view)):
            ends = np.array([canvas.range[:2]])
            depths = np.array([group, group + 1]) / placement.group_count
            if placement.has_slots:
                ends, depths = placement.slots(group), np.array([0.0, 1.0])
            for label in (False, True):
                top, foot = placement.lane_heights(label, depths)
                draw_bars(canvas, ends, foot, np.full(len(ends), top), colour, 0.16)

    def _name_levels(self) -> None:
        if groups := self.view.groups:
            for index, curve in enumerate(self.curves):
                name = curve.level if index else f"{shortened(groups.name, 14)} = {curve.level}"
                self.canvas.legend.append((Stroke(curve.colour or "", 2.6), name))

    def _draw_uncertainty(self) -> None:
        canvas, uncertainty = self.canvas, self.uncertainty
        models = list(uncertainty.refits)
        for curve in self.curves:
            colour = curve.colour or canvas.look.success
            if uncertainty.band:
                alpha = 0.5 if self.has_levels_across else BAND_ALPHA  # over a bar of its colour
                draw_band(canvas, curve.band_outlines(uncertainty.band), colour, alpha)
            if models:
                curve.draw(canvas, models, refit_stroke(colour), still=True)
        uncertainty.add_to_legend(
            canvas, canvas.look.muted if self.view.groups else canvas.look.success
        )

    def _draw_comparisons(self) -> None:
        """Beside curves of several colours, the optimum of each takes its colour."""
        for other in self.others:
            for curve in self.curves:
                colour = (curve.colour if other.name else None) or other.stroke.colour
                curve.draw(self.canvas, [other.model], replace(other.stroke, colour=colour))
            if other.name:
                colour = self.canvas.look.muted if self.view.groups else other.stroke.colour
                self.canvas.legend.append((replace(other.stroke, colour=colour), other.name))

    def _label_levels(self, curve: ModelCurve) -> None:
        canvas = self.canvas
        room = self.editor.placement.slot_width / canvas.viewport.pixel_size[0]
        if room < canvas.look.px(28):
            return
        places = 3 if room > canvas.look.px(40) else 2
        heights, band = curve.heights(self.model)[:, 0].tolist(), self.uncertainty.band
        bars = [outline[:, 1].tolist() for outline in curve.band_outlines(band)] if band else None
        for level, (x, p) in enumerate(zip(curve.places.mean(axis=1), heights, strict=True)):
            taken = [p, *(bars[level] if bars else ())]
            is_below = max(taken) > 0.92
            side = Align.AlignTop if is_below else Align.AlignBottom
            at = canvas.viewport.point(x, min(taken) if is_below else max(taken))
            at += QPointF(0, 3 if is_below else -3)
            line = canvas.viewport.point(x, self.threshold)
            is_struck = 0 < at.y() - line.y() < canvas.look.px(14)
            text, align = f"{p:.{places}f}", Align.AlignHCenter | side
            canvas.text(text, at, align, canvas.look.text, 0.85, backed=is_struck)


def _least_squares(problem: Problem) -> tuple[float, float]:
    x, y = problem.split.training
    column = problem.terms.columns[0]
    return problem.kept("least squares", lambda: least_squares_line(x[column], y))


def _position(canvas: Canvas, view: Slice, x: float) -> str:
    """To a tenth of a pixel."""
    name = shortened(view.across.name, 16) if view.across else "z"
    places = 1 - math.floor(math.log10(canvas.viewport.pixel_size[0]) + 0.5)
    if 0 <= places <= 6:
        return f"{name} = {to_places(x, places)}"
    return f"{name} = {number(x, 6)}"


def _draw_regions(canvas: Canvas, model: Model, view: Slice, threshold: float) -> None:
    """Tint each stretch with the class that the model gives it."""
    if not model.parameters.any():
        return
    left, right = canvas.range[:2]
    if positive_only(view.across):
        left, right = max(left, 0), max(right, 0)
    edges = np.array([left, *boundary_points(model, view, logit(threshold), left, right), right])
    ones = view.scores(model, (edges[1:] + edges[:-1]) / 2) >= logit(threshold)
    for start, end, label in zip(edges[:-1], edges[1:], ones.tolist(), strict=True):
        canvas.box((start, end, *canvas.range[2:]), canvas.look.classes[label], 0.09)


def _draw_boundary_points(canvas: Canvas, model: Model, view: Slice, threshold: float) -> None:
    for x in boundary_points(model, view, logit(threshold), *canvas.range[:2]):
        if view.groups:
            canvas.mark(x, threshold, head_mark(8))
            continue
        canvas.upright(x, guide_stroke())
        canvas.mark(x, threshold, head_mark())
        beside = canvas.viewport.point(x, threshold) - QPointF(8, 2)
        align = Align.AlignRight | Align.AlignBottom
        canvas.text(_position(canvas, view, x), beside, align, canvas.look.link, backed=True)


def _draw_stems(canvas: Canvas, x: Floats, heights: Floats, each: Pointwise) -> None:
    """From each point to the curve, labelled with its loss where there is room."""
    y, f = each.y, each.f
    for label, colour in enumerate(canvas.look.classes[:2]):
        own, is_few = y == label, len(y) <= 60
        stroke = Stroke(
            colour, 1.5 if is_few else 1 / canvas.look.weight, alpha=0.75 if is_few else 0.3
        )
        canvas.segments((x[own], heights[own]), (x[own], f[own]), stroke)
    if len(y) > MOST_LABELS:
        return
    losses, taken = each.loss, {False: -np.inf, True: -np.inf}
    outermost = heights.min(initial=0), heights.max(initial=1)  # clear of any pile
    for index in np.argsort(x, kind="stable").tolist():
        label = bool(y[index])
        at = canvas.viewport.point(x[index], outermost[label])
        if at.x() - taken[label] > canvas.look.px(42) and canvas.rect.contains(at):
            taken[label] = at.x()
            align = Align.AlignHCenter | (Align.AlignBottom if label else Align.AlignTop)
            offset = QPointF(0, canvas.look.px(-12 if label else 12))
            loss = float(losses[index])
            text = f"{loss:.3f}" if loss < 100 else decimals(loss, 0)
            canvas.text(text, at + offset, align, size=0.85)


def _draw_least_squares(canvas: Canvas, view: Slice, slope: float, intercept: float) -> None:
    look, ends = canvas.look, np.array(canvas.range[:2])
    stroke = Stroke(look.pins[1], 1.8)
    canvas.curve(ends, slope * ends + intercept, stroke, tr("least-squares line"))
    if slope and ends[0] < (crossing := (0.5 - intercept) / slope) < ends[1]:
        canvas.upright(crossing, Stroke(stroke.colour, 1 / look.weight, dashed=True))
        canvas.mark(crossing, 0.5, Mark("diamond", 11 * look.weight, stroke.colour, look.card))
        at, align = canvas.viewport.point(crossing, 0.5), Align.AlignLeft | Align.AlignTop
        text = _position(canvas, view, crossing)
        canvas.text(text, at + QPointF(6, 6), align, look.text, backed=True)
