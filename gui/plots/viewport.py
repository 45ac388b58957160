"""Between a plot's coordinates and its pixels, for whole arrays at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from engine.maths.arrays import Floats, Ints
from engine.view import Range

FAR = 1e4  # plots away; Qt's rasteriser overflows on coordinates far beyond the screen


@dataclass(frozen=True)
class Viewport:
    """Which range fills which pixels."""

    rect: QRectF
    range: Range

    @property
    def pixel_size(self) -> tuple[float, float]:
        left, right, bottom, top = self.range
        return (right - left) / self.rect.width(), (top - bottom) / self.rect.height()

    def within_reach(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.range
        across, up = FAR * (right - left), FAR * abs(top - bottom)
        x, y = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
        return x.clip(left - across, left + across), y.clip(top - up, top + up)

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        (x, y), (across, up), rect = self.within_reach(x, y), self.pixel_size, self.rect
        return rect.left() + (x - self.range[0]) / across, rect.top() + (self.range[3] - y) / up

    def point(self, x: float, y: float) -> QPointF:
        (left, right, bottom, top), rect = self.range, self.rect
        across = min(max((float(x) - left) / (right - left), -FAR), FAR)
        down = min(max((top - float(y)) / (top - bottom), -FAR), FAR)
        return QPointF(rect.left() + across * rect.width(), rect.top() + down * rect.height())

    def to_data(self, pixel: QPointF) -> tuple[float, float]:
        (across, up), offset = self.pixel_size, pixel - self.rect.topLeft()
        return self.range[0] + offset.x() * across, self.range[3] - offset.y() * up

    def points_near(self, x: Floats, y: Floats, pixel: QPointF, radius: float) -> Ints:
        """Their indices, nearest first."""
        (at_x, at_y), (across, up) = self.to_data(pixel), self.pixel_size
        strip = np.flatnonzero((x > at_x - radius * across) & (x < at_x + radius * across))
        distances = np.hypot((x[strip] - at_x) / across, (y[strip] - at_y) / up)
        near = distances <= radius
        return strip[near][np.argsort(distances[near], kind="stable")]
