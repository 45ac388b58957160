"""What a plot shows, as pyqtgraph items that are made once and touched only when they change."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtWidgets import QGraphicsItem

from engine.maths.arrays import Floats, Ints
from engine.view import CANVAS, Range
from gui.look import theme
from gui.plots.items import Area, Curve, Picture, Scatter, Spanning, Spot, Text
from gui.plots.marks import Entry, Hatch, Mark, Stroke
from gui.plots.polylines import bold_and_faint, corners, doubles_back
from gui.plots.viewport import Viewport

Align = Qt.AlignmentFlag
LEFT, RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter
Ends = tuple[ArrayLike, ArrayLike]


class Canvas:
    """Each call between `begin` and `end` fills one item, above the last. The rest are hidden.

    A `name` puts the thing in the legend, if it is in view. A `still` thing is one that is slow to
    paint and outlasts many frames, so Qt keeps a picture of it.
    """

    def __init__(self, plot: pg.PlotItem) -> None:
        self._plot, self.look = plot, theme.current()
        self._items: dict[object, Any] = {}
        self._contents: dict[object, tuple[object, ...]] = {}
        self._parts: dict[str, tuple[object, list[object], list[Entry]]] = {}
        self._visible: set[object] = set()
        self.begin(Viewport(QRectF(0, 0, 1, 1), CANVAS), 1.0, False)

    def begin(self, viewport: Viewport, density: float, exporting: bool) -> None:
        self.viewport, self.rect, self.range = viewport, viewport.rect, viewport.range
        self.density, self.exporting = density, exporting
        # Qt writes an SVG with six digits, and its transforms give out at extreme scales. Then the
        # items are laid out in pixels, not in the plot's coordinates.
        is_moderate = all(1e-9 < abs(size) < 1e5 for size in viewport.pixel_size)
        self._in_pixels = exporting or not is_moderate
        self.legend: list[Entry] = []
        self.heading = ""  # notes joined by " · ", on the line above the plot as far as they fit
        self._uses: Counter[object] = Counter()
        self._shown: list[object] = []
        self._part = ""
        (left, right), (bottom, top) = self._placed(
            np.array(self.range[:2]), np.array(self.range[2:])
        )
        self._span = QRectF(left, top, right - left, bottom - top).normalized()

    def end(self) -> None:
        for key in self._visible.symmetric_difference(self._shown):
            self._items[key].setVisible(key not in self._visible)
        self._visible = set(self._shown)
        for height, key in enumerate(self._shown, 1):
            if self._items[key].zValue() != height:
                self._items[key].setZValue(height)

    def keep(self, part: str, key: object, draw: Callable[[], None]) -> None:
        """Call `draw` only if the key or the view has changed. Otherwise its items stay on show."""
        key, kept = (key, self.viewport, self.density), self._parts.get(part)
        if kept and kept[0] == key:
            self._shown += kept[1]
            self.legend += kept[2]
            return
        items, entries, self._part = len(self._shown), len(self.legend), part
        draw()
        self._parts[part], self._part = (key, self._shown[items:], self.legend[entries:]), ""

    def curve(
        self, x: ArrayLike, y: ArrayLike, stroke: Stroke, name: str = "", still: bool = False
    ) -> None:
        """Joined points. NaN breaks the line."""
        x, y = self.viewport.within_reach(x, y)
        if len(x) < 2:
            return
        if len(x) < 8 and not name:
            self._line(x, y, stroke, "finite", True)
            return
        across, down = self.viewport.to_pixels(x, y)
        rect, points = self.rect, across + 1j * down
        seen = across.clip(rect.left(), rect.right()) + 1j * down.clip(rect.top(), rect.bottom())
        if name and np.nansum(np.abs(np.diff(seen))) > 0:
            self.legend.append((stroke, name))
        if len(x) > 60 and not still:
            kept = corners(points)
            x, y, points, seen = x[kept], y[kept], points[kept], seen[kept]
        # Too high an α draws a zigzag. As one thick line, 2,000 points of it take 1.4 s to paint;
        # in pieces 66 ms, and as hairlines 2 ms.
        lengths, budget = np.abs(np.diff(seen)), 16 * (rect.width() + rect.height())
        if not still and np.nansum(lengths) > budget:
            bold, faint = bold_and_faint(points, lengths, budget)
            if len(faint):
                hairline = replace(stroke, width=0, alpha=0.5 * stroke.alpha)
                self._line(x[faint], y[faint], hairline, "pairs", smooth=self.exporting)
            self._line(x[bold], y[bold], stroke, "pairs", True, in_pieces=not stroke.dashed)
        else:
            in_pieces = stroke.width * self.density > 1 and (still or doubles_back(points))
            self._line(x, y, stroke, "finite", True, in_pieces and not stroke.dashed, still)

    def path(self, points: Floats, stroke: Stroke, name: str = "", still: bool = False) -> None:
        """A curve from (x, y) rows."""
        self.curve(points[:, 0], points[:, 1], stroke, name, still)

    def segments(self, start: Ends, end: Ends, stroke: Stroke) -> None:
        """Separate level or upright lines, from (xs, ys) to (xs, ys)."""
        x1, y1, x2, y2 = np.broadcast_arrays(*start, *end)
        x, y = self.viewport.within_reach(np.ravel([x1, x2], "F"), np.ravel([y1, y2], "F"))
        if len(x):
            self._line(x, y, stroke, "pairs", stroke.width > 1, not stroke.dashed)

    def rules(self, xs: Sequence[float], ys: Sequence[float], stroke: Stroke) -> None:
        """Lines right across the plot, at these values of x and of y."""
        left, right, bottom, top = self.range
        ends = [(x, bottom, x, top) for x in xs] + [(left, y, right, y) for y in ys]
        x1, y1, x2, y2 = np.reshape(ends, (-1, 4)).T
        self.segments((x1, y1), (x2, y2), stroke)

    def level(self, y: float, stroke: Stroke, name: str = "") -> None:
        self.rules([], [y], stroke)
        if name and self.range[2] <= y <= self.range[3]:
            self.legend.append((stroke, name))

    def upright(self, x: float, stroke: Stroke) -> None:
        self.rules([x], [], stroke)

    def area(self, x: ArrayLike, y: ArrayLike, fill: str | Hatch, alpha: float = 1.0) -> None:
        """The inside of an outline."""
        self._show(Area, (), (*self._placed(*self.viewport.within_reach(x, y)), fill, alpha))

    def box(self, where: Range, colour: str, alpha: float = 1.0) -> None:
        left, right, bottom, top = where
        self.area([left, right, right, left], [bottom, bottom, top, top], colour, alpha)

    def mark(self, x: float, y: float, mark: Mark, name: str = "") -> None:
        place = self.viewport.point(x, y)
        if self.rect.adjusted(-40, -40, 40, 40).contains(place) and math.isfinite(x + y):
            at = place - self.rect.topLeft() if self._in_pixels else QPointF(x, y)
            self._show(Spot, (mark,), (at.x(), at.y()))
            if name and self.rect.contains(place):
                self._name(mark, name)

    def marks(
        self,
        x: ArrayLike,
        y: ArrayLike,
        mark: Mark | Sequence[Mark],
        kinds: Ints | None = None,
        scales: Floats | None = None,
        name: str = "",
        still: bool = False,
    ) -> None:
        """One mark, which `scales` may size; or several, and each point's index among them."""
        marks = (mark,) if isinstance(mark, Mark) else tuple(mark)
        (x, y), (left, right, bottom, top) = self.viewport.within_reach(x, y), self.range
        if name and ((x >= left) & (x <= right) & (y >= bottom) & (y <= top)).any():
            self._name(marks[0], name)
        if (known := np.isfinite(x + y)).any():
            kinds = None if kinds is None else kinds[known]
            scales = None if scales is None else scales[known]
            self._show(Scatter, marks, (*self._placed(x[known], y[known]), kinds, scales), still)

    def picture(
        self, pixels: NDArray[np.uint8], where: Range, smooth: bool = True, still: bool = False
    ) -> None:
        """Rows of RGBA, from the top down."""
        (left, right), (bottom, top) = self._placed(np.array(where[:2]), np.array(where[2:]))
        place = QRectF(left, top, right - left, bottom - top)
        self._show(Picture, (smooth,), (pixels, place, self.viewport if still else None), still)

    def arrow(self, start: QPointF, end: QPointF, colour: str, name: str = "") -> None:
        """Between two pixels."""
        shaft = QLineF(end, start)
        barbs = [QLineF.fromPolar(self.look.px(10), shaft.angle() + turn) for turn in (-24, 24)]
        neck = shaft.pointAt(min(1, 6 / max(shaft.length(), 1)))
        pixels = (start, neck, end, *(end + barb.p2() for barb in barbs))
        x, y = np.array([self.viewport.to_data(pixel) for pixel in pixels]).T
        self.curve(x[:2], y[:2], Stroke(colour, 1.8), name)
        self.area(x[2:], y[2:], colour)

    def text(
        self,
        text: str,
        at: QPointF,
        align: Qt.AlignmentFlag = Align.AlignCenter,
        colour: str | None = None,
        size: float = 0.92,
        backed: bool = False,
        framed: bool = False,
        within: QRectF | None = None,
    ) -> QRectF:
        """Plain text whose `align` side touches the pixel, pushed inside. Returns its box."""
        across = 0 if align & Align.AlignLeft else 1 if align & Align.AlignRight else 0.5
        down = 0 if align & Align.AlignTop else 1 if align & Align.AlignBottom else 0.5
        rect, style = within or self.rect, (colour or self.look.muted, size, backed, framed)
        item = self._show(Text, style, (text, rect.width() - 8, across == 0.5))
        box: QRectF = item.box
        left, top = at.x() - across * box.width(), at.y() - down * box.height()
        left = max(rect.left() + 2, min(left, rect.right() - box.width() - 2))
        top = max(rect.top() + 2, min(top, rect.bottom() - box.height() - 2))
        item.setPos(round(left), round(top - box.top()))
        return box.translated(item.pos())

    def note(self, text: str) -> None:
        """What an empty plot says."""
        self.text(text, self.rect.center(), size=1.0)

    def caption(self, text: str, top: bool = False, backed: bool = True) -> None:
        corner = self.rect.topLeft() if top else self.rect.bottomLeft()
        self.text(text, corner, Align.AlignLeft | Align.AlignTop, size=0.85, backed=backed)

    def callout(self, text: str, pointer: QPointF) -> None:
        rightward = pointer.x() < self.rect.right() - self.look.px(190)
        upward = pointer.y() > self.rect.top() + self.look.px(80)
        align = Align.AlignLeft if rightward else Align.AlignRight
        align |= Align.AlignBottom if upward else Align.AlignTop
        offset = QPointF(14 if rightward else -14, -10 if upward else 20)
        self.text(text, pointer + offset, align, self.look.text, backed=True, framed=True)

    def _name(self, mark: Mark, name: str) -> None:
        self.legend.append((replace(mark, size=self.look.px(11)), name))

    def _line(
        self,
        x: Floats,
        y: Floats,
        stroke: Stroke,
        connect: str,
        smooth: bool,
        in_pieces: bool = False,
        still: bool = False,
    ) -> None:
        style = (stroke, None if self.exporting else self.density, connect, smooth)
        self._show(Curve, style, (*self._placed(x, y), in_pieces and not self.exporting), still)

    def _placed(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        if not self._in_pixels:
            return x, y
        across, down = self.viewport.to_pixels(x, y)
        return across - self.rect.left(), down - self.rect.top()

    def _show(
        self,
        kind: type,
        style: tuple[object, ...],
        content: tuple[object, ...],
        still: bool = False,
    ) -> Any:
        family = (self._part, kind, style, still, self._in_pixels)
        key = (family, self._uses[family])
        self._uses[family] += 1
        if key not in self._items:
            self._items[key] = self._added(kind(*style), still)
        item = self._items[key]
        if key not in self._contents or not all(map(_same, content, self._contents[key])):
            self._contents[key] = content
            item.load(*content)
        if isinstance(item, Spanning):
            item.spread_over(self._span)
        self._shown.append(key)
        return item

    def _added(self, item: Any, still: bool) -> Any:
        if isinstance(item, Text):
            item.setParentItem(self._plot)
        elif self._in_pixels:
            item.setParentItem(self._plot.getViewBox())
        else:
            self._plot.addItem(item, ignoreBounds=True)
            item.setFlag(item.GraphicsItemFlag.ItemIgnoresTransformations, isinstance(item, Spot))
        if self.exporting and isinstance(item, Scatter):
            item.setExportMode(True)
        elif still and not self.exporting:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        return item


def _same(new: object, old: object) -> bool:
    if new is old:
        return True
    if isinstance(new, np.ndarray) and isinstance(old, np.ndarray):
        return new.shape == old.shape and new.tobytes() == old.tobytes()
    return type(new) is type(old) and new == old
