"""Which features the data plot shows, and the range that holds all the points."""

import numpy as np

from engine.analysis.viewing.slices import Slice, slice_of
from engine.analysis.viewing.usual_values import discrete_values, least_gap
from engine.problem.problem import Problem
from engine.view import CANVAS, Range, View

# With z across, the plot widens this range to hold the points, until the user zooms.
SCORES: Range = (-6.0, 6.0, -1.0, 1.0)
Framed = tuple[int | None, int | None]  # the columns that a range is for


def shown_slice(problem: Problem, view: View) -> Slice:
    data = view.data
    return slice_of(problem, data.data_axes, data.curves_by, data.values, data.by_score)


def framed_columns(problem: Problem, view: View) -> Framed:
    """The canvas keeps the range of a feature that is switched off, for the way back."""
    across, up, _ = shown_slice(problem, view).axes
    names = problem.dataset.names
    if across and not names.from_table and len(names.columns) == 2:
        return across.column, 1 - across.column
    return across.column if across else None, up.column if up else None


def reframed(problem: Problem, view: View, before: Framed) -> View:
    """An axis that has been given another feature is fitted to it."""
    across, up = framed_columns(problem, view)
    if (across, up) == before and view.data.data_range:
        return view
    fitted = range_of_points(problem, view)
    if across == before[0] and view.data.data_range:
        fitted = (*view.data.data_range[:2], *fitted[2:])
    return view.changed(data_range=fitted)


def range_with(problem: Problem, view: View, column: int, value: float) -> Range | None:
    """The range on show, widened to hold this value if its column is on an axis."""
    if view.data.data_range is None:
        return None
    left, right, bottom, top = view.data.data_range

    def widened(low: float, high: float) -> tuple[float, float]:
        margin = 0.05 * (max(high, value) - min(low, value))
        return value - margin if value < low else low, value + margin if value > high else high

    across, up = framed_columns(problem, view)
    left, right = widened(left, right) if column == across else (left, right)
    bottom, top = widened(bottom, top) if column == up else (bottom, top)
    return left, right, bottom, top


def range_of_points(problem: Problem, view: View) -> Range:
    """Square, which plots draw with equal scales, unless the features have units of their own."""
    points, (across, up) = problem.points, framed_columns(problem, view)
    if across is None:
        return SCORES
    if not len(points):
        return CANVAS
    columns = [across, across if up is None else up]
    bounds = np.nan_to_num(points.bounds[columns])
    middles, spans = bounds.mean(axis=1), np.ptp(bounds, axis=1)
    halves = np.where(spans > 1e-140, spans * 0.58, np.maximum(np.abs(middles) / 2, 1))
    halves = np.maximum(halves, np.abs(middles) * 1e-12)
    # The points of a discrete feature spread to either side of its values.
    gaps = np.array([least_gap(discrete_values(problem, column)) for column in columns])
    halves = np.maximum(halves, (spans + gaps) / 2)
    # Such as test scores against grades. Points on the bare canvas never span that much.
    is_named = any(column.name for column in problem.dataset.names.columns)
    least = 0 if is_named else CANVAS[1] - CANVAS[0]
    has_unequal_units = spans.max() > max(4 * spans.min(), least)
    is_canvas = len(problem.settings.features) == 2 and not problem.dataset.names.from_table
    if is_canvas and not has_unequal_units:
        halves[:] = halves.max()
    (left, bottom), (right, top) = (middles - halves).tolist(), (middles + halves).tolist()
    return left, right, bottom, top
