"""A shaded surface in a box, drawn with QPainter and so without a GPU."""

import math

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.analysis.landscape import Landscape
from engine.maths.arrays import Floats
from gui.plots.axis import round_ticks, tick_texts
from gui.plots.canvas import Canvas, Stroke
from gui.plots.shades import channels

HEIGHT = 1.3  # of a box whose floor is 2 by 2
LIGHT = np.array([-0.45, -0.35, 0.82])


class Camera:
    """Box coordinates run from −1 to 1 across the floor, and from 0 to 1 upward."""

    def __init__(self, angles: tuple[float, float], rect: QRectF, margin: float) -> None:
        turn, tilt = map(math.radians, angles)
        self.right = np.array([math.cos(turn), -math.sin(turn)])
        self.away = np.array([math.sin(turn), math.cos(turn)])
        self._lean, self._rise = math.sin(tilt), math.cos(tilt) * HEIGHT
        # Sized for the floor's diagonal, so that turning does not make the box breathe.
        tall = 2 * math.sqrt(2) * self._lean + self._rise
        self._down = max(rect.height() - 1.1 * margin, 1) / tall
        self._across = min(
            max(rect.width() - 3.4 * margin, 1) / (2 * math.sqrt(2)), 1.9 * self._down
        )
        self._down = min(self._down, 1.3 * self._across)
        middle = rect.center().y() - 0.3 * margin + self._rise * self._down / 2
        self._origin = QPointF(rect.center().x() + 0.2 * margin, middle)

    def project(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats]:
        x, y, z = np.broadcast_arrays(x, y, z)
        across = self._origin.x() + (x * self.right[0] + y * self.right[1]) * self._across
        return across, self._origin.y() - (
            self.depth(x, y) * self._lean + z * self._rise
        ) * self._down

    def point(self, x: float, y: float, z: float) -> QPointF:
        return QPointF(*map(float, self.project(x, y, z)))

    def depth(self, x: Floats, y: Floats) -> Floats:
        depth: Floats = x * self.away[0] + y * self.away[1]
        return depth


def to_box(landscape: Landscape, x: ArrayLike, y: ArrayLike, cost: ArrayLike) -> list[Floats]:
    left, right, bottom, top = landscape.bounds
    return [
        (np.asarray(x) - left) / (right - left) * 2 - 1,
        (np.asarray(y) - bottom) / (top - bottom) * 2 - 1,
        np.asarray(cost) / (landscape.costs.max() or 1.0),
    ]


def draw_surface(canvas: Canvas, camera: Camera, landscape: Landscape) -> None:
    x, y, z = to_box(landscape, *np.meshgrid(landscape.across, landscape.up), landscape.costs)

    def corners(grid: Floats) -> Floats:
        four = (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1])
        return np.stack(four, axis=-1).reshape(-1, 4)

    heights, cell = corners(z), 2 / (len(z) - 1)
    slope_x = (heights @ [-1, 1, 1, -1]) * HEIGHT / (2 * cell)
    slope_y = (heights @ [-1, -1, 1, 1]) * HEIGHT / (2 * cell)
    # The light travels with the viewer, from over the left shoulder.
    light = LIGHT[0] * camera.right + LIGHT[1] * camera.away
    lit = (LIGHT[2] - slope_x * light[0] - slope_y * light[1]) / np.sqrt(
        1 + slope_x**2 + slope_y**2
    )
    level = np.sqrt((heights.mean(axis=1) - z.min()) / (np.ptp(z) or 1.0)).clip(0, 1)
    low, high = (channels(QColor(name)) for name in canvas.look.slopes)
    shade = (1 - lit.clip(0, 1))[:, None] * [0.42, 0.44, 0.22]  # Shadows lean to blue.
    # Every other cell is a little darker, which shows the shape as a mesh would.
    chequer = 1 - 0.025 * (np.indices((len(z) - 1, len(z) - 1)).sum(axis=0).reshape(-1, 1) % 2)
    rgb = (low + level[:, None] * (high - low)) * (1 - shade) * chequer
    colours = (rgb.astype(np.int64) @ [1 << 16, 1 << 8, 1]).tolist()

    across, down = camera.project(x, y, z)
    points = list(map(QPointF, across.ravel().tolist(), down.ravel().tolist()))
    quads = corners(np.arange(z.size, dtype=np.float64).reshape(z.shape)).astype(int).tolist()
    painter = canvas.painter
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.exporting)
    for index in np.argsort(-corners(camera.depth(x, y)).sum(axis=1)).tolist():
        colour = QColor(colours[index])
        if canvas.exporting:
            painter.setPen(colour)  # Smoothed edges would leave seams.
        painter.setBrush(colour)
        painter.drawConvexPolygon([points[corner] for corner in quads[index]])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    rim: list[tuple[int | slice, int | slice]] = [
        (0, slice(None)),
        (-1, slice(None)),
        (slice(None), 0),
        (slice(None), -1),
    ]
    for edge in rim:
        canvas.pixel_curve(across[edge], down[edge], Stroke(canvas.look.link, 1, alpha=0.7))


def draw_box(canvas: Canvas, camera: Camera, landscape: Landscape, titles: list[str]) -> None:
    """The floor, with ticks along its two near edges and up its leftmost corner."""
    painter, look = canvas.painter, canvas.look
    floor = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    painter.setPen(Stroke(look.faint, 1 / look.weight).pen())
    painter.setBrush(QColor(look.grid))
    painter.drawPolygon([camera.point(x, y, 0) for x, y in floor])
    near_x, near_y = (-np.sign(camera.away + 1e-9)).tolist()
    left, right, bottom, top = landscape.bounds

    def label(
        places: list[QPointF], ticks: list[float], outward: QPointF, title: str, middle: QPointF
    ) -> None:
        unit = QLineF(QPointF(), outward).unitVector().p2()
        reach = QPointF(unit.x() * look.px(22), unit.y() * look.px(12))
        for place, text in zip(places, tick_texts(ticks), strict=True):
            painter.setPen(Stroke(look.faint, 1 / look.weight).pen())
            painter.drawLine(place, place + unit * 4)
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
        label(places, ticks, along(0) - centre, titles[axis], along(0))

    x, y = min(floor, key=lambda corner: camera.point(corner[0], corner[1], 0).x())
    highest = float(landscape.costs.max()) or 1.0
    post = QLineF(camera.point(x, y, 0), camera.point(x, y, 1))
    painter.setPen(Stroke(look.faint, 1 / look.weight).pen())
    painter.drawLine(post)
    ticks = round_ticks(0, highest, post.length() / look.px(22))
    label(
        [post.pointAt(tick / highest) for tick in ticks], ticks, QPointF(-1, 0), "J", post.center()
    )
