"""Making the long lines of a descent cheap to draw. Points are in pixels, as x + iy."""

import numpy as np
from numpy.typing import NDArray

from engine.maths.arrays import Floats, Ints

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


def bold_and_faint(points: Points, lengths: Floats, budget: float) -> tuple[Ints, Ints]:
    """The strokes of a scribble, each as its two ends, without those that retrace an earlier one.

    The first and the latest are bold, up to `budget` pixels in all.
    """
    cells = np.round(points)
    pairs = np.sort(np.column_stack([cells[:-1], cells[1:]]), axis=1)
    order = np.lexsort(pairs.T)
    is_new = np.append(True, (np.diff(pairs[order], axis=0) != 0).any(axis=1))
    starts = np.sort(order[is_new & np.isfinite(lengths[order])])
    drawn = np.cumsum(lengths[starts])
    is_bold = (drawn <= 0.8 * budget) | (drawn[-1] - drawn <= 0.2 * budget)
    ends = np.column_stack([starts, starts + 1])
    return ends[is_bold].ravel(), ends[~is_bold].ravel()
