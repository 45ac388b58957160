"""Making the long lines of a descent cheap to draw. Points are in pixels, as x + iy."""

import numpy as np
from numpy.typing import NDArray

from engine.maths.arrays import Ints

Points = NDArray[np.complex128]


def corners(points: Points) -> Ints:
    """The indices of the points that the eye would miss. NaN, which breaks a line, is kept."""
    cells = np.round(points)
    apart = np.flatnonzero(np.r_[True, cells[2:] != cells[1:-1], True])
    if len(apart) < 24:
        return apart
    with np.errstate(all="ignore"):
        runs = np.diff(points[apart])
        lengths, turns = np.abs(runs), np.abs(np.angle(runs[1:] / runs[:-1]))
    # A point is kept each time that the line has bent, or run on, by enough.
    bends = np.fmin(16 * turns + (lengths[1:] + lengths[:-1]) / 90, 1)
    return apart[np.r_[True, np.diff(np.floor(np.cumsum(bends) + 1e-9), prepend=0) > 0, True]]


def doubles_back(points: Points) -> bool:
    runs = np.diff(points)
    return bool(np.count_nonzero((runs[1:] * runs[:-1].conj()).real < 0) >= 12)


def some_strokes(lengths: NDArray[np.float64]) -> Ints:
    """The two ends of every short stroke, and of as many long ones as fill a scribble."""
    stride = 1 + int(np.nansum(lengths) // 40_000)
    starts = np.flatnonzero((lengths < 12) | (np.arange(len(lengths)) % stride == 0))
    return np.column_stack([starts, starts + 1]).ravel()
