"""Which points are under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF

from engine.maths.arrays import Floats, Ints
from gui.plots.canvas import Viewport


def points_near(viewport: Viewport, x: Floats, y: Floats, pixel: QPointF, radius: float) -> Ints:
    """Their indices, nearest first."""
    (at_x, at_y), (across, up) = viewport.to_data(pixel), viewport.pixel_size
    strip = np.flatnonzero((x > at_x - radius * across) & (x < at_x + radius * across))
    distances = np.hypot((x[strip] - at_x) / across, (y[strip] - at_y) / up)
    near = distances <= radius
    return strip[near][np.argsort(distances[near], kind="stable")]
