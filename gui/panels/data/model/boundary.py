"""Where a model's boundary runs on a slice, and moving it by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine.analysis.viewing.slices import Slice, samples
from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.features import Factor, Feature
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.view import Range
from gui.panels.data.model.leading import GAP, rival_pairs, where_leading

GRID = 144
NOWHERE = np.zeros((0, 2))
Grid = Callable[[Model, Slice, Range], Floats]


def grid_lines(
    view: Slice, where: Range, count: int = GRID, is_even: bool = True
) -> tuple[Floats, Floats]:
    """Across and up. A level is sampled at its two edges, so that a step between two is sharp."""

    def along(feature: Feature | None, low: float, high: float) -> Floats:
        if feature and feature.levels:
            return (np.arange(len(feature.levels))[:, None] + [-0.4999, 0.4999]).ravel()
        return samples(None if is_even else feature, low, high, count)

    return along(view.across, *where[:2]), along(view.up, *where[2:])


def score_grid(model: Model, view: Slice, where: Range) -> Floats:
    return view.grid_scores(model, *grid_lines(view, where))


def boundary_line(
    model: Model,
    view: Slice,
    cut: float,
    where: Range,
    grid: Grid = score_grid,
) -> Floats:
    """Rows of places along z = cut, with NaN between separate pieces. More classes have no cut."""
    if isinstance(model, MulticlassModel):
        return _between_classes(model, view, where, grid)
    if not model.w.any():
        return NOWHERE
    if view.is_straight(model):
        corners = _corners(where)
        return _crossings(corners, view.scores(model, *corners.T)[None] - cut)[0]
    return contour(*_sampled(model, view, where, grid), cut)


class Boundaries:
    """Keeps a plot's last few grids and lines, since most frames change few of its models."""

    def __init__(self) -> None:
        self.grid = lru_cache(maxsize=2)(score_grid)
        self.line = lru_cache(maxsize=16)(partial(boundary_line, grid=self.grid))


def _between_classes(model: MulticlassModel, view: Slice, where: Range, grid: Grid) -> Floats:
    """Where two classes tie, and no other beats them."""
    if view.is_straight(model):
        pairs = np.transpose(np.triu_indices(model.class_count, 1))
        corners = _corners(where)
        with np.errstate(all="ignore"):
            Z = view.scores(model, *corners.T)
            pieces = _crossings(corners, Z[pairs[:, 0]] - Z[pairs[:, 1]])
    else:
        lines, Z = _sampled(model, view, where, grid)
        pairs = rival_pairs(Z)
        pieces = [contour(lines, Z[one] - Z[other], 0) for one, other in pairs.tolist()]
    if not any(map(len, pieces)):
        return NOWHERE
    ties = np.vstack([part for piece in pieces for part in (piece, GAP)])
    owners = pairs.repeat([len(piece) + 1 for piece in pieces], axis=0)
    with np.errstate(all="ignore"):
        return where_leading(ties, view.scores(model, *np.nan_to_num(ties).T), owners)


def _sampled(
    model: Model, view: Slice, where: Range, grid: Grid
) -> tuple[tuple[Floats, Floats], Floats]:
    """A grid's lines, and the scores on it."""
    if model.terms.is_shaped:
        lines = grid_lines(view.shaped_as(model), where, is_even=False)
        return lines, view.grid_scores(model, *lines)
    return grid_lines(view, where), grid(model, view, where)


def contour(lines: tuple[Floats, Floats], heights: Floats, level: float) -> Floats:
    from contourpy import contour_generator

    line = contour_generator(*lines, heights, line_type="ChunkCombinedNan").lines(level)[0][0]
    return NOWHERE if line is None else np.asarray(line, dtype=np.float64)


def _corners(where: Range) -> Floats:
    left, right, bottom, top = where
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])


def _crossings(corners: Floats, z: Floats) -> list[Floats]:
    """For each row of z at the corners: where its straight line meets the edges of the range."""
    with np.errstate(all="ignore"):
        is_crossed = (z[:, :-1] >= 0) != (z[:, 1:] >= 0)
        shares = z[:, :-1] / (z[:, :-1] - z[:, 1:])
        ends = corners[:-1] + shares[..., None] * np.diff(corners, axis=0)
    return [each[crossed] for each, crossed in zip(ends, is_crossed, strict=True)]


def boundary_points(model: Model, view: Slice, cut: float, low: float, high: float) -> list[float]:
    """With P up the side: each place across at which z = cut."""
    if view.across is None:
        return [cut] if low <= cut <= high else []
    across = samples(view.across, low, high, 2 if view.is_straight(model) else 2_000)
    with np.errstate(all="ignore"):
        z = view.scores(model, across) - cut
        at = np.flatnonzero((z[:-1] >= 0) != (z[1:] >= 0))
        crossings = across[at] + z[at] / (z[at] - z[at + 1]) * np.diff(across)[at]
    return [x for x in crossings.tolist() if low <= x <= high]


def through(model: Model, cut: float, case: Floats) -> Model:
    """With b changed so that the boundary passes through this case."""
    z = float(model.scores(case.reshape(-1, 1))[0])
    if np.isnan(z):  # A term has no value there.
        return model
    b = min(max(model.b + cut - z, -MAX_WEIGHT), MAX_WEIGHT)
    return replace(model, parameters=np.append(model.w, b))


def axis_weights(model: Model, view: Slice) -> list[int]:
    """Where the two weights are that alone set the boundary's direction, if two do."""
    terms, axes = model.terms, (view.across, view.up)
    columns = [each.column for each in axes if each and not (each.is_category or each.shapes)]
    is_crossed = any(set(pair) & set(columns) for pair in terms.interactions)
    if len(columns) < 2 or terms.degree > 1 or is_crossed or model.class_count > 2:
        return []
    return [terms.positions[(Factor(column),)] for column in columns]


def turned(model: Model, view: Slice, radians: float, pixel_size: tuple[float, float]) -> Model:
    """A straight boundary turned as the screen shows it, and as steep as before."""
    cos, sin, pair = np.cos(radians), np.sin(radians), axis_weights(model, view)
    parameters = model.parameters.copy()
    parameters[pair] = (
        np.array([[cos, -sin], [sin, cos]]) @ (model.w[pair] * pixel_size) / pixel_size
    )
    return replace(model, parameters=parameters)
