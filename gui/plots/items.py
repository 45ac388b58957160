"""pyqtgraph's items in this app's look. Each is made with a style, then given content by `load`."""

import html
import math
from functools import lru_cache
from typing import Any, cast

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from engine.maths.arrays import Floats, Ints
from gui.look import theme
from gui.plots.marks import Hatch, Mark, Stroke, outline


class Spanning:
    """Claims the whole plot. Working out a tighter box takes pyqtgraph longer than painting."""

    span = QRectF()

    def boundingRect(self) -> QRectF:
        return self.span

    def spread_over(self, span: QRectF) -> None:
        if span != self.span:
            QGraphicsItem.prepareGeometryChange(cast(QGraphicsItem, self))
            self.span = span
            # After a pan, Qt would show its kept picture of the old span in the new one.
            QGraphicsItem.update(cast(QGraphicsItem, self))


class Curve(Spanning, pg.PlotCurveItem):  # type: ignore[misc]
    def __init__(self, stroke: Stroke, density: float | None, connect: str, smooth: bool) -> None:
        """`density` is the screen's; a curve that is given in pixels has none."""
        pen = stroke.pen()
        if density:
            pen.setCosmetic(True)
            pen.setWidthF(pen.widthF() * density)
        super().__init__(pen=pen, connect=connect, antialias=smooth)

    def load(self, x: Floats, y: Floats, in_pieces: bool) -> None:
        self.setSegmentedLineMode("on" if in_pieces else "off")
        self.setData(x, y)


class Area(Spanning, pg.PlotCurveItem):  # type: ignore[misc]
    def load(self, x: Floats, y: Floats, fill: str | Hatch, alpha: float = 1.0) -> None:
        brush = fill.brush() if isinstance(fill, Hatch) else theme.colour(fill, alpha)
        self.setData(x, y, pen=None, brush=brush, fillLevel="enclosed", antialias=True)


class Spot(QGraphicsPathItem):
    """One mark. As a scatter item of one point, each would cost 0.6 ms a frame."""

    def __init__(self, mark: Mark) -> None:
        super().__init__(QTransform.fromScale(mark.size, mark.size).map(outline(mark.shape)))
        self.setPen(mark.pen())
        self.setBrush(pg.mkBrush(mark.fill))

    def load(self, x: float, y: float) -> None:
        self.setPos(x, y)

    def paint(self, painter: QPainter, *options: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().paint(painter, *options)


class Scatter(Spanning, pg.ScatterPlotItem):  # type: ignore[misc]
    def __init__(self, *marks: Mark) -> None:
        super().__init__()
        self._looks = [_spot_style(mark) for mark in marks]

    def load(self, x: Floats, y: Floats, kinds: Ints | None, scales: Floats | None) -> None:
        if kinds is None:
            symbol, size, pen, brush = self._looks[0]
            sizes = size if scales is None else (scales * size) // 2 * 2 + 1
            self.setData(x, y, symbol=symbol, size=sizes, pen=pen, brush=brush)
            return
        # Styling each point takes pyqtgraph 6 µs. So it styles one of each kind, to be copied.
        symbols, sizes, pens, brushes = np.array(self._looks, dtype=object).T.tolist()
        origins = np.zeros(len(symbols))
        self.setData(origins, origins, symbol=symbols, size=sizes, pen=pens, brush=brushes)
        self.data: NDArray[np.void] = self.data[kinds]
        self.data["x"], self.data["y"] = x, y


@lru_cache(maxsize=512)
def _spot_style(mark: Mark) -> tuple[QPainterPath, int, QPen, Any]:
    """A symbol has to fit a unit square, edge and all. An odd size centres it between pixels."""
    size = math.ceil(1.3 * mark.size + mark.edge_width) | 1
    symbol = QTransform.fromScale(mark.size / size, mark.size / size).map(outline(mark.shape))
    pen = pg.mkPen(mark.edge, width=mark.edge_width / size, cosmetic=False)
    return symbol, size, pen if mark.edge else pg.mkPen(None), pg.mkBrush(mark.fill)


class Picture(pg.ImageItem):  # type: ignore[misc]
    def __init__(self, smooth: bool) -> None:
        super().__init__(axisOrder="row-major")
        self._smooth = smooth

    def load(self, pixels: NDArray[np.uint8], place: QRectF, _view: object) -> None:
        """Again for each view: Qt would move its kept picture by whole pixels only."""
        self.setImage(pixels, autoLevels=False, levels=None)
        self.setRect(place)
        # Of a kept picture that overhangs the plot, an update repaints only what a pan uncovered.
        for mode in (QGraphicsItem.CacheMode.NoCache, self.cacheMode()):
            self.setCacheMode(mode)

    def paint(self, painter: QPainter, *options: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        super().paint(painter, *options)


class Text(pg.TextItem):  # type: ignore[misc]
    def __init__(self, colour: str, size: float, backed: bool, framed: bool) -> None:
        super().__init__(color=colour)
        self._font, self._backed, self._framed = theme.font(size), backed, framed
        self.setFont(self._font)

    def load(self, text: str, room: float, centred: bool) -> None:
        wraps = QFontMetricsF(self._font).size(0, text).width() > room
        self.setTextWidth(room if wraps else -1)
        if wraps and centred:
            self.setHtml(f"<center>{html.escape(text)}</center>")
        else:
            self.setPlainText(text)
        self.box = self.boundingRect().adjusted(0.5, 2, -0.5, -2)

    def paint(self, painter: QPainter, *options: object) -> None:
        """The stock backing is misplaced when first drawn, which in an export is always."""
        if self._backed:
            look = theme.current()
            painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour(look.border) if self._framed else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(look.card, 0.86))
            painter.drawRoundedRect(self.box, 4, 4)
