"""How far to trust the optimum: its 95% band, and the fits to resampled points."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from engine.analysis.refitting.resampling import refits
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.analysis.viewing.slices import Slice
from engine.maths.arrays import Floats, Ints
from engine.maths.model import Model
from engine.messages import tr
from engine.problem.problem import Problem
from engine.view import View
from engine.wording.coefficients import why_no_summary
from engine.wording.numbers import percent
from gui.look import theme
from gui.plots.canvas import Canvas
from gui.plots.marks import Mark, Stroke
from gui.plots.shades import blend
from gui.state.analyses import Analyses
from gui.state.framing import shown_slice

BAND_ALPHA = 0.2


@dataclass(frozen=True)
class Uncertainty:
    band: Summary | None = None
    refits: tuple[Model, ...] = ()
    remark: str = ""  # on what was asked for and is not there

    @staticmethod
    def asked(analyses: Analyses, problem: Problem, options: View) -> "Uncertainty":
        """The work is done in the background, and only for what is on show."""
        overlays = options.overlays
        is_asked_for = overlays.band or overlays.resampled
        if problem.class_count > 2:
            analyses.refits.cancel()
            remark = tr("The band and the resampled fits are for two classes.")
            return Uncertainty(remark=remark if is_asked_for else "")
        band, remarks = None, []
        models: tuple[Model, ...] = ()
        if options.data.by_score and is_asked_for:
            remarks.append(tr("To see the uncertainty, put a feature along the bottom."))
        elif overlays.band and len(problem.points):
            summary, _ = analyses.summary(problem)
            if isinstance(summary, NoSummary):
                remarks.append(why_no_summary(summary, problem.terms))
            else:
                band = summary
                if band and band.flaws and _has_gaps(band, shown_slice(problem, options)):
                    remarks.append(tr("No band where the data do not pin down z: see Weights."))
        if overlays.resampled and not options.data.by_score:
            models = analyses.refits.latest(problem, refits)[0] or ()
            if (share := analyses.refits.slow_progress()) is not None:
                remark = tr("Refitting to resampled points: {share}. Untick it to stop.")
                remarks.append(remark.format(share=percent(round(share, 2))))
        else:
            analyses.refits.cancel()
        return Uncertainty(band, models, "\n".join(remarks))

    def add_to_legend(self, canvas: Canvas, colour: str) -> None:
        look = canvas.look
        if self.band:
            key = Mark("square", look.px(12), blend(look.card, colour, 1.5 * BAND_ALPHA))
            canvas.legend.append((key, tr("95% band")))
        if self.refits:
            canvas.legend.append((refit_stroke(colour), tr("resampled")))


def _has_gaps(band: Summary, view: Slice) -> bool:
    across, up = (
        np.arange(len(axis.levels)) if axis and axis.levels else np.array([0.7, 1.3])
        for axis in (view.across, view.up)
    )
    cases = np.hstack([each.cases(across, up[:, None]) for each in view.by_group()])
    return bool(np.isnan(band.score_errors(cases)).any())


def refit_stroke(colour: str) -> Stroke:
    return Stroke(colour, 1 / theme.current().weight, alpha=0.35)


def draw_band(
    canvas: Canvas, outlines: list[Floats], colour: str, alpha: float = BAND_ALPHA
) -> None:
    """Fill what lies inside an odd number of these outlines, each of (x, y) rows."""
    if outlines := [each for each in outlines if len(each)]:
        joined = joined_outlines(outlines)
        canvas.area(joined[:, 0], joined[:, 1], colour, alpha)


def joined_outlines(outlines: list[Floats]) -> Floats:
    """Going back to one place after each makes a single outline with the same inside."""
    home = outlines[0][:1]
    return np.vstack([part for each in outlines for part in (each, each[:1], home)])


def outlines_above(lines: tuple[Floats, Floats], heights: Floats, level: float) -> list[Floats]:
    from contourpy import contour_generator

    tracer = contour_generator(*lines, heights, fill_type="OuterOffset")
    areas = cast(tuple[list[Floats], list[Ints]], tracer.filled(level, np.inf))
    return [
        ring
        for corners, starts in zip(*areas, strict=True)
        for ring in np.split(corners, starts[1:-1])
    ]
