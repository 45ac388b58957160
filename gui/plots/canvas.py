"""Quick drawing in a plot's own coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from engine.arrays import Floats
from engine.runs.workspace import Range
from gui.look import theme
from gui.plots.marks import Mark, sprite

Align = Qt.AlignmentFlag
# Qt's rasteriser overflows on coordinates far beyond the screen.
FAR = 1e6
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
        return QPointF(*(min(max(float(value), -FAR), FAR) for value in self.to_pixels(x, y)))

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

    def pixel_curve(self, across: Floats, down: Floats, stroke: Stroke) -> None:
        if len(across) < 2:
            return
        points = np.column_stack([across, down])
        if len(points) > 64:
            # One point for each few pixels is all that the eye can use.
            cells = np.floor(points / 3)
            moved = np.append((cells[1:] != cells[:-1]).any(axis=1), True)
            moved[0] = True
            points = points[moved]
        starts, ends = self._clipped(points[:-1], points[1:])
        if not len(starts):
            return
        length = np.abs(ends - starts).sum()
        if length > 12 * (self.rect.width() + self.rect.height()):
            self._scribble(starts, ends, stroke)
        elif stroke.dashed or self.exporting or (stroke.width > 1 and _is_smooth(starts, ends)):
            joined = np.append((ends[:-1] == starts[1:]).all(axis=1), False)
            corners = np.stack([starts, ends], axis=1).reshape(-1, 2)
            keep = np.column_stack([np.append(True, ~joined[:-1]), np.ones_like(joined)]).ravel()
            connect = np.column_stack([np.ones_like(joined), joined]).ravel()
            path = pg.arrayToQPath(*corners[keep].T, connect=connect[keep].astype(np.int32))
            pen = stroke.pen()
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            self.painter.strokePath(path, pen)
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
        self._draw_lines(*self._clipped(table[:, :2], table[:, 2:]), stroke.pen())

    def level(self, y: float, stroke: Stroke) -> None:
        down = self.viewport.point(self.range[0], y).y()
        self._rule(QLineF(self.rect.left(), down, self.rect.right(), down), stroke)

    def upright(self, x: float, stroke: Stroke) -> None:
        across = self.viewport.point(x, self.range[2]).x()
        self._rule(QLineF(across, self.rect.top(), across, self.rect.bottom()), stroke)

    def mark(self, x: float, y: float, mark: Mark) -> None:
        mark.draw(self.painter, self.viewport.point(x, y))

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
            self._backing(box)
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

    def legend(self, entries: Sequence[tuple[Stroke | Mark, str]], across: float = 1.0) -> None:
        """Along the top, from the left corner at 0 to the right corner at 1."""
        if not entries:
            return
        font = theme.font(0.88)
        metrics, key = QFontMetricsF(font), self.look.px(28)
        room = self.rect.width() * 0.75 - key
        names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for _, name in entries]
        line = self.look.px(16)
        width = key + max(map(metrics.horizontalAdvance, names)) + 8
        left = self.rect.left() + 4 + across * (self.rect.width() - width - 8)
        box = QRectF(left, self.rect.top() + 4, width, line * len(names) + 4)
        self._backing(box)
        self.painter.setFont(font)
        for index, ((sample, _), name) in enumerate(zip(entries, names, strict=True)):
            row = QRectF(left + key, box.top() + 2 + index * line, width, line)
            middle = QPointF(left + key / 2, row.center().y())
            if isinstance(sample, Mark):
                sample.draw(self.painter, middle)
            else:
                self.painter.setPen(sample.pen())
                self.painter.drawLine(
                    middle - QPointF(key / 3.2, 0), middle + QPointF(key / 3.2, 0)
                )
            self.painter.setPen(QColor(self.look.text))
            self.painter.drawText(row, Align.AlignVCenter, name)

    def _backing(self, box: QRectF) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(theme.colour(self.look.card, 0.86))
        self.painter.drawRoundedRect(box, 4, 4)

    def _rule(self, line: QLineF, stroke: Stroke) -> None:
        if self.rect.adjusted(-1, -1, 1, 1).contains(line.center()):
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, stroke.width > 1)
            self.painter.setPen(stroke.pen())
            self.painter.drawLine(line)
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _clipped(self, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        """The parts of these lines that are near the plot (Liang and Barsky's method)."""
        low = np.array([self.rect.left(), self.rect.top()]) - 8
        high = np.array([self.rect.right(), self.rect.bottom()]) + 8
        if ((starts > low) & (starts < high) & (ends > low) & (ends < high)).all():
            return starts, ends
        with np.errstate(all="ignore"):
            starts, ends = np.clip(starts, -1e12, 1e12), np.clip(ends, -1e12, 1e12)
            run = ends - starts
            near, far = (low - starts) / run, (high - starts) / run
            enter = np.minimum(near, far).max(axis=1, initial=0)
            leave = np.maximum(near, far).min(axis=1, initial=1)
            seen = enter < leave
        enter, leave, run = enter[seen, None], leave[seen, None], run[seen]
        return starts[seen] + enter * run, ends[seen] - (1 - leave) * run

    def _scribble(self, starts: Floats, ends: Floats, stroke: Stroke) -> None:
        """Too high an α draws thousands of long strokes, which only hairlines can keep up with."""
        lengths = np.abs(ends - starts).sum(axis=1)
        stride = 1 + int(lengths.sum() // 150_000)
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
        self.painter.drawPixmapFragments(*_fragments.drawargs(), pixmap)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _is_smooth(starts: Floats, ends: Floats) -> bool:
    """Whether a line seldom doubles back."""
    run = ends - starts
    return np.count_nonzero(np.einsum("ij,ij->i", run[1:], run[:-1]) < 0) < 12


def gradient_table(colours: Sequence[QColor], size: int = 256) -> NDArray[np.uint32]:
    """Opaque pixel values that run evenly through these colours."""
    stops, where = np.linspace(0, 1, len(colours)), np.linspace(0, 1, size)
    channels = np.array([[each.red(), each.green(), each.blue()] for each in colours]).T
    red, green, blue = (
        np.interp(where, stops, each).round().astype(np.uint32) for each in channels
    )
    table: NDArray[np.uint32] = 0xFF000000 | red << 16 | green << 8 | blue
    return table


def blend(base: str, tint: str, share: float) -> QColor:
    return QColor.fromRgba(int(gradient_table([QColor(base), QColor(tint)])[round(share * 255)]))
