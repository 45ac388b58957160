"""Where a model's boundary runs, and moving it by hand."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.model import Model
from engine.workspace import Range

GRID = 144
NOWHERE = np.zeros((0, 2))


@lru_cache(maxsize=2)
def score_grid(model: Model, where: Range) -> Floats:
    """z over the range, from the top row down."""
    with np.errstate(over="ignore", invalid="ignore"):
        z = model.grid_scores(np.linspace(*where[:2], GRID), np.linspace(where[3], where[2], GRID))
    return z if np.abs(z).max() < 1e300 else np.clip(np.nan_to_num(z), -1e300, 1e300)


@lru_cache(maxsize=16)
def boundary_line(model: Model, cut: float, where: Range) -> Floats:
    """(x₁, x₂) rows along z = cut, with NaN between separate pieces."""
    if not model.w.any():
        return NOWHERE
    if not model.w[2:].any():
        return _straight(model.w[0], model.w[1], model.b - cut, where)
    from contourpy import contour_generator

    across, up = np.linspace(*where[:2], GRID), np.linspace(where[3], where[2], GRID)
    tracer = contour_generator(across, up, score_grid(model, where), line_type="ChunkCombinedNan")
    line = tracer.lines(cut)[0][0]
    return NOWHERE if line is None else np.asarray(line, dtype=np.float64)


def _straight(first: float, second: float, offset: float, where: Range) -> Floats:
    """Where the line meets the edges of the range. It may be vertical."""
    left, right, bottom, top = where
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
    with np.errstate(all="ignore"):
        z = corners @ [first, second] + offset
        crossed = np.flatnonzero((z[:-1] >= 0) != (z[1:] >= 0))
        shares = z[crossed] / (z[crossed] - z[crossed + 1])
        ends: Floats = corners[crossed] + shares[:, None] * np.diff(corners, axis=0)[crossed]
    return ends


def boundary_points(model: Model, cut: float, low: float, high: float) -> list[float]:
    """With one feature: each x in the range at which z = cut."""
    if not model.w.any():
        return []
    if not model.w[1:].any():
        x = (cut - model.b) / float(model.w[0])
        return [x] if low <= x <= high else []
    across = np.linspace(low, high, 2_000)
    with np.errstate(all="ignore"):
        z = model.scores(across[None]) - cut
        at = np.flatnonzero((z[:-1] >= 0) != (z[1:] >= 0))
        crossings = across[at] + z[at] / (z[at] - z[at + 1]) * (across[1] - across[0])
    return [x for x in crossings.tolist() if low <= x <= high]


def through(model: Model, cut: float, point: tuple[float, float]) -> Model:
    """With b changed so that the boundary passes through the point."""
    z = float(model.scores(np.array(point)[:, None])[0])
    b = min(max(model.b + cut - z, -MAX_WEIGHT), MAX_WEIGHT)
    return replace(model, parameters=np.append(model.w, b))


def turned(model: Model, radians: float, pixel_size: tuple[float, float]) -> Model:
    """A straight boundary turned as the screen shows it, and as steep as before."""
    cos, sin = np.cos(radians), np.sin(radians)
    w = np.array([[cos, -sin], [sin, cos]]) @ (model.w * pixel_size) / pixel_size
    return replace(model, parameters=np.append(w, model.b))
