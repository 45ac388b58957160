"""Quick drawing in a plot's own coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from engine.maths.arrays import Floats
from engine.workspace import Range
from gui.look import theme
from gui.plots.marks import Mark, sprite
from gui.plots.polylines import clipped, is_smooth, simplified, unbroken_pieces

Align = Qt.AlignmentFlag
FAR = 1e3  # plots away; Qt's rasteriser overflows on coordinates far beyond the screen
_lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
_fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float = 2.0
    dashed: bool = False
    alpha: float = 1.0

    def pen(self) -> QPen:
        pen = QPen(theme.colour(self.colour, self.alpha), self.width * theme.current().weight)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if self.dashed else Qt.PenCapStyle.SquareCap)
        if self.dashed:
            pen.setDashPattern([4, 3])
        return pen


@dataclass(frozen=True)
class Viewport:
    """Which data range fills which pixels."""

    rect: QRectF
    range: Range

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.range
        rect = self.rect
        with np.errstate(over="ignore", invalid="ignore"):
            across = (np.asarray(x) - left) / (right - left) * rect.width() + rect.left()
            down = (top - np.asarray(y)) / (top - bottom) * rect.height() + rect.top()
        return across, down

    def point(self, x: float, y: float) -> QPointF:
        (left, right, bottom, top), rect = self.range, self.rect
        across = min(max((float(x) - left) / (right - left), -FAR), FAR)
        down = min(max((top - float(y)) / (top - bottom), -FAR), FAR)
        return QPointF(rect.left() + across * rect.width(), rect.top() + down * rect.height())

    def to_data(self, pixel: QPointF) -> tuple[float, float]:
        across, up = self.pixel_size
        return (
            self.range[0] + (pixel.x() - self.rect.left()) * across,
            self.range[3] - (pixel.y() - self.rect.top()) * up,
        )

    @property
    def pixel_size(self) -> tuple[float, float]:
        left, right, bottom, top = self.range
        return (right - left) / self.rect.width(), (top - bottom) / self.rect.height()


class Canvas:
    def __init__(self, painter: QPainter, viewport: Viewport, exporting: bool = False) -> None:
        """An export draws true shapes, and nothing that belongs to the pointer."""
        self.painter, self.viewport, self.exporting = painter, viewport, exporting
        self.rect, self.range = viewport.rect, viewport.range
        self.look = theme.current()
        self.density = painter.device().devicePixelRatioF()

    def curve(self, x: ArrayLike, y: ArrayLike, stroke: Stroke) -> None:
        """Joined points. NaN breaks the line."""
        self.pixel_curve(*self.viewport.to_pixels(x, y), stroke)

    def path(self, points: Floats, stroke: Stroke) -> None:
        """A curve from (x, y) rows."""
        self.curve(points[:, 0], points[:, 1], stroke)

    def series(self, x: Floats, y: Floats, stroke: Stroke) -> None:
        """A curve whose x ascends. Where it zigzags too fast to follow, the band that it fills."""
        across, down = self.viewport.to_pixels(x, y)
        is_dense = self.viewport.pixel_size[0] > 1.5
        if not (is_dense and np.abs(np.diff(down)).sum() > 40 * self.rect.height()):
            self.pixel_curve(across, down, stroke)
            return
        starts = np.flatnonzero(np.diff(across // 5, prepend=-np.inf))
        middles = np.append(across[starts], across[-1])
        edges = []
        for extreme in (np.minimum, np.maximum):
            # Each corner covers the columns on both of its sides.
            by_column = extreme.reduceat(down, starts)
            edges.append(extreme(np.append(by_column, down[-1]), np.append(down[0], by_column)))
        top, bottom = edges
        outline = np.column_stack([np.append(middles, middles[::-1]), np.append(top, bottom[::-1])])
        self.painter.setPen(QPen(QColor(stroke.colour), 1))
        self.painter.setBrush(theme.colour(stroke.colour, 0.3))
        self.painter.drawPolygon(_polygon(outline))

    def pixel_curve(self, across: Floats, down: Floats, stroke: Stroke) -> None:
        if len(across) < 2:
            return
        points = simplified(np.column_stack([across, down]))
        starts, ends = clipped(points[:-1], points[1:], self.rect)
        if not len(starts):
            return
        length = np.abs(ends - starts).sum()
        if length > 12 * (self.rect.width() + self.rect.height()):
            self._scribble(starts, ends, stroke)
        elif stroke.dashed or self.exporting or (stroke.width > 1 and is_smooth(starts, ends)):
            self.painter.setPen(stroke.pen())
            for piece in unbroken_pieces(starts, ends):
                self.painter.drawPolyline(_polygon(piece))
        else:
            self._draw_lines(starts, ends, stroke.pen())

    def segments(
        self, start: tuple[ArrayLike, ArrayLike], end: tuple[ArrayLike, ArrayLike], stroke: Stroke
    ) -> None:
        """Separate straight lines, from (xs, ys) to (xs, ys)."""
        corners = np.broadcast_arrays(
            *self.viewport.to_pixels(*start), *self.viewport.to_pixels(*end)
        )
        table = np.column_stack([np.ravel(each) for each in corners])
        self._draw_lines(*clipped(table[:, :2], table[:, 2:], self.rect), stroke.pen())

    def level(self, y: float, stroke: Stroke) -> None:
        self.rules([], [y], stroke)

    def upright(self, x: float, stroke: Stroke) -> None:
        self.rules([x], [], stroke)

    def rules(self, xs: Sequence[float], ys: Sequence[float], stroke: Stroke) -> None:
        """Lines right across the plot, at these values of x and of y."""
        rect, (left, right, bottom, top) = self.rect, self.range
        uprights = (self.viewport.point(x, top) for x in xs if left <= x <= right)
        levels = (self.viewport.point(left, y) for y in ys if bottom <= y <= top)
        lines = [QLineF(start, start + QPointF(0, rect.height())) for start in uprights]
        lines += [QLineF(start, start + QPointF(rect.width(), 0)) for start in levels]
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, stroke.width > 1)
        self.painter.setPen(stroke.pen())
        self.painter.drawLines(lines)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def mark(self, x: float, y: float, mark: Mark) -> None:
        mark.draw(self.painter, self.viewport.point(x, y))

    def mark_at(self, point: Floats, mark: Mark) -> None:
        self.mark(point[0], point[1], mark)

    def marks(self, x: Floats, y: Floats, mark: Mark, scales: Floats | None = None) -> None:
        across, down = self.viewport.to_pixels(x, y)
        seen = self.rect.adjusted(-30, -30, 30, 30)
        inside = (across > seen.left()) & (across < seen.right())
        inside &= (down > seen.top()) & (down < seen.bottom())
        across, down = across[inside], down[inside]
        if scales is not None:
            sizes = np.round(mark.size * scales[inside])
            for size in np.unique(sizes).tolist():
                same = sizes == size
                sized = Mark(mark.shape, size, mark.fill, mark.edge, mark.edge_width)
                self._stamp(across[same], down[same], sized)
        elif len(across):
            self._stamp(across, down, mark)

    def picture(self, pixels: NDArray[np.uint32], where: Range, opaque: bool = False) -> None:
        """ARGB with its first row at the top. An opaque picture is smoothed; another is dots."""
        height, width = pixels.shape
        kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
        image = QImage(np.ascontiguousarray(pixels).data, width, height, kind).copy()
        target = QRectF(self.viewport.point(where[0], where[3]), self.viewport.point(*where[1:3]))
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, opaque)
        self.painter.drawImage(target, image)
        self.painter.restore()

    def arrow(self, start: QPointF, end: QPointF, colour: str) -> None:
        shaft = QLineF(end, start)
        barbs = [QLineF.fromPolar(self.look.px(10), shaft.angle() + turn) for turn in (-24, 24)]
        self.painter.setPen(Stroke(colour, 1.8).pen())
        self.painter.drawLine(shaft.pointAt(min(1, 6 / max(shaft.length(), 1))), start)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon([end, *(end + barb.p2() for barb in barbs)])

    def text(
        self,
        text: str,
        at: QPointF,
        align: Qt.AlignmentFlag = Align.AlignCenter,
        colour: str | None = None,
        size: float = 0.92,
        backed: bool = False,
    ) -> QRectF:
        """Plain text whose `align` side touches `at`, pushed inside the plot. Returns its box."""
        font = theme.font(size)
        room = QRectF(0, 0, self.rect.width() - 16, self.rect.height())
        flags = (align & Align.AlignHorizontal_Mask).value | Qt.TextFlag.TextWordWrap.value
        box = QFontMetricsF(font).boundingRect(room, flags, text).adjusted(-4, -2, 4, 2)
        across = 0 if align & Align.AlignLeft else 1 if align & Align.AlignRight else 0.5
        down = 0 if align & Align.AlignTop else 1 if align & Align.AlignBottom else 0.5
        left, top = at.x() - across * box.width(), at.y() - down * box.height()
        box.moveLeft(max(self.rect.left() + 2, min(left, self.rect.right() - box.width() - 2)))
        box.moveTop(max(self.rect.top() + 2, min(top, self.rect.bottom() - box.height() - 2)))
        if backed:
            self.backing(box)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour or self.look.muted))
        self.painter.drawText(box.adjusted(3.5, 2, -3.5, 0), flags, text)
        return box

    def note(self, text: str) -> None:
        """What an empty plot says."""
        self.text(text, self.rect.center(), size=1.0)

    def caption(self, text: str, top: bool = False) -> None:
        corner = self.rect.topLeft() if top else self.rect.bottomLeft()
        self.text(text, corner, Align.AlignLeft | Align.AlignTop, size=0.85, backed=True)

    def callout(self, text: str, pointer: QPointF) -> None:
        rightward = pointer.x() < self.rect.right() - self.look.px(190)
        upward = pointer.y() > self.rect.top() + self.look.px(80)
        align = Align.AlignLeft if rightward else Align.AlignRight
        align |= Align.AlignBottom if upward else Align.AlignTop
        offset = QPointF(14 if rightward else -14, -10 if upward else 20)
        box = self.text(text, pointer + offset, align, self.look.text, backed=True)
        self.painter.setPen(QColor(self.look.border))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, 4, 4)

    def backing(self, box: QRectF) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(theme.colour(self.look.card, 0.86))
        self.painter.drawRoundedRect(box, 4, 4)

    def _scribble(self, starts: Floats, ends: Floats, stroke: Stroke) -> None:
        """Too high an α draws thousands of long strokes, which only hairlines can keep up with."""
        lengths = np.abs(ends - starts).sum(axis=1)
        stride = 1 + int(lengths.sum() // 60_000)
        keep = (lengths < 12) | (np.arange(len(lengths)) % stride == 0)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.exporting)
        self._draw_lines(starts[keep], ends[keep], QPen(QColor(stroke.colour), 0))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_lines(self, starts: Floats, ends: Floats, pen: QPen) -> None:
        # Separate lines cost time in proportion to their number. One thick path that crosses
        # itself costs its square: seconds for a zigzag.
        if len(starts):
            _lines.resize(len(starts))
            _lines.ndarray()[:, :2], _lines.ndarray()[:, 2:] = starts, ends
            self.painter.setPen(pen)
            self.painter.drawLines(*_lines.drawargs())

    def _stamp(self, across: Floats, down: Floats, mark: Mark) -> None:
        if self.exporting:
            for x, y in zip(across.tolist(), down.tolist(), strict=True):
                mark.draw(self.painter, QPointF(x, y))
            return
        pixmap, density = sprite(mark, self.density), self.density
        _fragments.resize(len(across))
        table = _fragments.ndarray()
        table[:, 0], table[:, 1] = (np.round(each * density) / density for each in (across, down))
        table[:, 2:] = 0, 0, pixmap.width(), pixmap.height(), 1 / density, 1 / density, 0, 1
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        fragments, count = _fragments.drawargs()
        self.painter.drawPixmapFragments(fragments, count, pixmap)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _polygon(points: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(polygon)[:] = points
    return polygon
