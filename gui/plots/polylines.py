"""Making lines cheap to draw, in pixels. Points are (x, y) rows, and NaN breaks a line."""

import numpy as np
from PySide6.QtCore import QRectF

from engine.maths.arrays import Floats

# Qt's rasteriser overflows on coordinates far beyond the screen.
FAR = 1e12


def simplified(points: Floats) -> Floats:
    """Without the points that the eye would not miss."""
    if len(points) < 24:
        return points
    cells = np.floor(points / 2)
    keep = np.ones(len(points), dtype=bool)
    keep[1:-1] = (cells[2:, 0] != cells[1:-1, 0]) | (cells[2:, 1] != cells[1:-1, 1])
    points = points[keep]
    if len(points) < 24:
        return points
    with np.errstate(all="ignore"):
        runs = np.diff(points[:, 0] + 1j * points[:, 1])
        lengths, turns = np.abs(runs), np.abs(np.angle(runs[1:] / runs[:-1]))
        # A point is kept each time that the line has bent, or run on, by enough.
        bends = np.fmin(12 * turns + (lengths[1:] + lengths[:-1]) / 90, 1)
    keep = np.ones(len(points), dtype=bool)
    keep[1:-1] = np.diff(np.floor(np.cumsum(bends) + 1e-9), prepend=0) > 0
    return points[keep]


def clipped(starts: Floats, ends: Floats, rect: QRectF) -> tuple[Floats, Floats]:
    """The parts of these segments that are near the rectangle (Liang and Barsky's method)."""
    low = np.array([rect.left() - 8, rect.top() - 8])
    high = np.array([rect.right() + 8, rect.bottom() + 8])
    if ((starts > low) & (starts < high) & (ends > low) & (ends < high)).all():
        return starts, ends
    with np.errstate(all="ignore"):
        starts, ends = np.clip(starts, -FAR, FAR), np.clip(ends, -FAR, FAR)
        run = ends - starts
        near, far = (low - starts) / run, (high - starts) / run
        first, last = np.minimum(near, far), np.maximum(near, far)
        enter = np.maximum(np.maximum(first[:, 0], first[:, 1]), 0)
        leave = np.minimum(np.minimum(last[:, 0], last[:, 1]), 1)
        seen = enter < leave
    enter, leave, run = enter[seen, None], leave[seen, None], run[seen]
    return starts[seen] + enter * run, ends[seen] - (1 - leave) * run


def is_smooth(starts: Floats, ends: Floats) -> bool:
    """Whether a line seldom doubles back."""
    run = ends - starts
    return bool(np.count_nonzero(np.einsum("ij,ij->i", run[1:], run[:-1]) < 0) < 12)


def unbroken_pieces(starts: Floats, ends: Floats) -> list[Floats]:
    """Segments joined up again wherever one begins at the end of the last."""
    breaks = (np.flatnonzero((ends[:-1] != starts[1:]).any(axis=1)) + 1).tolist()
    spans = zip([0, *breaks], [*breaks, len(starts)], strict=True)
    return [np.concatenate([starts[first : first + 1], ends[first:stop]]) for first, stop in spans]
