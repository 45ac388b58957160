"""A box in three dimensions, as the screen shows it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF

from engine.analysis.viewing.landscape import Landscape
from engine.maths.arrays import Floats
from gui.plots.axis import round_ticks, tick_texts
from gui.plots.canvas import Canvas
from gui.plots.marks import Stroke

HEIGHT = 1.3  # of a box whose floor is 2 by 2
DIAGONAL = 2 * math.sqrt(2)


@dataclass(frozen=True)
class Camera:
    """Box coordinates run from −1 to 1 across the floor, and from 0 to 1 upward."""

    turn: float  # in radians
    origin: tuple[float, float]  # the pixel at the middle of the floor
    # Pixels for one unit to the viewer's right, away from the viewer, and upward.
    across: float
    lean: float
    rise: float

    @staticmethod
    def facing(angles: tuple[float, float], rect: QRectF, margin: float) -> "Camera":
        turn, tilt = map(math.radians, angles)
        lean, rise = math.sin(tilt), math.cos(tilt) * HEIGHT
        # Sized for the floor's diagonal, so that turning does not make the box breathe.
        down = max(rect.height() - 1.1 * margin, 1) / (DIAGONAL * lean + rise)
        across = min(max(rect.width() - 3.4 * margin, 1) / DIAGONAL, 1.9 * down)
        down = min(down, 1.3 * across)
        middle = rect.center() + QPointF(0.2 * margin, rise * down / 2 - 0.3 * margin)
        return Camera(turn, (middle.x(), middle.y()), across, lean * down, rise * down)

    @property
    def right(self) -> tuple[float, float]:
        return math.cos(self.turn), -math.sin(self.turn)

    @property
    def away(self) -> tuple[float, float]:
        return math.sin(self.turn), math.cos(self.turn)

    def project(self, x: Any, y: Any, z: Any) -> tuple[Any, Any]:
        """Numbers or arrays."""
        aside, depth = (x * way[0] + y * way[1] for way in (self.right, self.away))
        across = self.origin[0] + aside * self.across
        down = self.origin[1] - depth * self.lean - z * self.rise
        return across, down

    def point(self, x: float, y: float, z: float) -> QPointF:
        return QPointF(*self.project(x, y, z))


def to_box(landscape: Landscape, x: ArrayLike, y: ArrayLike, cost: ArrayLike) -> list[Floats]:
    left, right, bottom, top = landscape.bounds
    return [
        (np.asarray(x) - left) / (right - left) * 2 - 1,
        (np.asarray(y) - bottom) / (top - bottom) * 2 - 1,
        np.asarray(cost) / (landscape.costs.max() or 1.0),
    ]


def draw_rim(canvas: Canvas, camera: Camera, landscape: Landscape) -> None:
    x, y, z = to_box(landscape, *np.meshgrid(landscape.across, landscape.up), landscape.costs)
    rim = [np.concatenate([a[0], a[:, -1], a[-1, ::-1], a[::-1, 0]]) for a in (x, y, z)]
    canvas.curve(*camera.project(*rim), Stroke(canvas.look.link, 1, alpha=0.7), still=True)


def draw_box(canvas: Canvas, camera: Camera, landscape: Landscape, titles: list[str]) -> None:
    """The floor, with ticks along its two near edges and up its leftmost corner."""
    look, floor = canvas.look, [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    corners = [camera.point(x, y, 0) for x, y in floor]
    canvas.area([each.x() for each in corners], [each.y() for each in corners], look.grid)
    lines = [QLineF(corners[n - 1], corners[n]) for n in range(4)]
    near_x, near_y = (-math.copysign(1, each + 1e-9) for each in camera.away)
    left, right, bottom, top = landscape.bounds

    def label(
        places: list[QPointF], ticks: list[float], outward: QPointF, title: str, middle: QPointF
    ) -> None:
        unit = QLineF(QPointF(), outward).unitVector().p2()
        reach = QPointF(unit.x() * look.px(22), unit.y() * look.px(12))
        for place, text in zip(places, tick_texts(ticks), strict=True):
            lines.append(QLineF(place, place + unit * 4))
            canvas.text(text, place + reach, size=0.8)
        canvas.text(
            title,
            middle + reach * 2.8 + QPointF(unit.x() * len(title) * 2.5, unit.y() * look.px(22)),
            colour=look.text,
        )

    centre = camera.point(0, 0, 0)
    for axis, span in enumerate(((left, right), (bottom, top))):

        def along(share: float, axis: int = axis) -> QPointF:
            return camera.point(near_x, share, 0) if axis else camera.point(share, near_y, 0)

        inset = (span[1] - span[0]) * 0.06
        room = QLineF(along(-1), along(1)).length() / look.px(45)
        ticks = round_ticks(span[0] + inset, span[1] - inset, room) if room > 1 else []
        places = [along((tick - span[0]) / (span[1] - span[0]) * 2 - 1) for tick in ticks]
        outward = along(0) - centre
        outward.setY(max(outward.y(), 0.7 * abs(outward.x())))  # clear of a floor seen edge on
        label(places, ticks, outward, titles[axis], along(0))

    x, y = min(floor, key=lambda corner: camera.point(corner[0], corner[1], 0).x())
    highest = float(landscape.costs.max()) or 1.0
    post = QLineF(camera.point(x, y, 0), camera.point(x, y, 1))
    lines.append(post)
    ticks = round_ticks(0, highest, post.length() / look.px(22))
    label(
        [post.pointAt(tick / highest) for tick in ticks], ticks, QPointF(-1, 0), "J", post.center()
    )
    ends = [(line.x1(), line.y1(), line.x2(), line.y2(), math.nan, math.nan) for line in lines]
    canvas.path(np.reshape(ends, (-1, 2)), Stroke(look.faint, 1 / look.weight), still=True)
