"""A pyqtgraph view that a subclass draws on, with zooming, panning and pointer handling."""

import math
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QWidget

from engine.workspace import CANVAS, Range
from gui.look import theme
from gui.plots.axis import Axis
from gui.plots.canvas import Canvas, Stroke, Viewport
from gui.plots.legend import STRIP
from gui.state.analyses import Analyses
from gui.state.session import Session

Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier
ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Drag:
    """What a held mouse button is doing."""

    def move(self, pixel: QPointF) -> None:
        """The pointer moved."""

    def finish(self) -> None:
        """The button was let go."""


class Nudge(Drag):
    """Reports how far the pointer has come since its last move."""

    def __init__(self, pixel: QPointF, moved_by: Callable[[QPointF], None]) -> None:
        self._last, self._moved_by = pixel, moved_by

    def move(self, pixel: QPointF) -> None:
        self._moved_by(pixel - self._last)
        self._last = pixel


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses set the axes in `prepare`, and paint in `draw`.

    Presses, moves and releases are handled here, because pyqtgraph's own click signal loses a
    click that slips, and reports every second fast one as a double click.
    """

    zoomable = False
    has_axes = True
    has_strip = False  # a line above the plot, for its legend

    def __init__(self, session: Session, analyses: Analyses, name: str) -> None:
        look = theme.current()
        super().__init__(background=look.card)
        self.session, self.analyses, self.look = session, analyses, look
        self.pointer: QPointF | None = None
        self.exporting = False
        self.paint_error: Exception | None = None
        self._wanted: tuple[Range, bool] = (CANVAS, False)
        self._range = CANVAS
        self._drag: Drag | None = None
        self.setAccessibleName(name)
        self.setMinimumSize(150, 100)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.zoomable else Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.across, self.up = Axis("bottom"), Axis("left")
        self._layer = _Layer(self)
        for item in (self._layer, *((self.across, self.up) if self.has_axes else ())):
            self.scene().addItem(item)

    def prepare(self) -> None:
        """Set titles and the range, and ask for background work."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        return None

    def pointer_moved(self) -> None:
        """`pointer` has changed."""

    def move_view(self, new: Range) -> None:
        """The user zoomed or panned a zoomable plot."""

    def refresh(self) -> None:
        self.prepare()
        self._layer.update()

    def raise_paint_error(self) -> None:
        error, self.paint_error = self.paint_error, None
        if error:
            raise error

    def prepare_for_export(self, size: QSize) -> None:
        self.exporting = True
        for item in self.scene().items():
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)  # A cache would be pixels in an SVG.
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setUpdatesEnabled(False)
        self.resize(size)
        self.show()

    @property
    def viewport_map(self) -> Viewport:
        return Viewport(self._layer.rect, self._range)

    def show_range(self, wanted: Range, equal_scales: bool = False) -> None:
        if (wanted, equal_scales) != self._wanted:
            self._wanted = wanted, equal_scales
            self._lay_out()

    def draw_grid(self, canvas: Canvas, stroke: Stroke | None = None) -> None:
        stroke = stroke or Stroke(self.look.grid, 1 / self.look.weight)
        left, right, bottom, top = canvas.range
        xs = self.across.ticks(left, right, canvas.rect.width())
        canvas.rules(xs, self.up.ticks(bottom, top, canvas.rect.height()), stroke)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        x, y = self.viewport_map.to_data(about or self._layer.rect.center())
        left, right, bottom, top = self._wanted[0]
        across = (x + (left - x) * factor, x + (right - x) * factor)
        self._move_within_limits((*across, y + (bottom - y) * factor, y + (top - y) * factor))

    def pan(self, pixels: QPointF) -> None:
        across, up = self.viewport_map.pixel_size
        x, y = -pixels.x() * across, pixels.y() * up
        left, right, bottom, top = self._wanted[0]
        self._move_within_limits((left + x, right + x, bottom + y, top + y))

    def _move_within_limits(self, new: Range) -> None:
        spans = (new[:2], new[2:])
        if all(max(abs(a), abs(b), 1e-80) * 1e-11 < b - a < 1e26 for a, b in spans):
            self.move_view(new)
            self.prepare()

    def _lay_out(self) -> None:
        px, size = self.look.px, self.viewport().size()
        top, bottom = (px(STRIP) if self.has_strip else 8, px(37)) if self.has_axes else (0, 0)
        height = max(size.height() - top - bottom, 1)
        # Room for decimals from the start, so that zooming seldom shifts the plot.
        left = px(56 if self.zoomable else 48) if self.has_axes else 0
        for _ in range(2):  # The margin depends on the ticks, and they on the range.
            rect = QRectF(left, top, max(size.width() - left - 10 * self.has_axes, 1), height)
            self._range = _fitted(*self._wanted, rect)
            texts = self.up.texts(self.up.ticks(*self._range[2:], height))
            widest = max(map(QFontMetricsF(theme.font(0.85)).horizontalAdvance, texts), default=0)
            left = max(left, 8 * math.ceil((widest + px(28)) / 8)) if self.has_axes else 0
        self._layer.place(rect)
        self.up.setWidth(rect.left())
        self.across.setHeight(bottom)
        self.up.setGeometry(QRectF(0, top, rect.left(), height))
        self.across.setGeometry(QRectF(rect.left(), rect.bottom(), rect.width(), bottom))
        self.across.setRange(*self._range[:2])
        self.up.setRange(*self._range[2:])

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if "_layer" in self.__dict__:
            self._lay_out()
            self.session.request_frame()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()
        pixel = event.position()
        if not self._layer.rect.contains(pixel):
            return
        with_control = event.button() == Button.LeftButton and (
            event.modifiers() & Modifier.ControlModifier
        )
        if self.zoomable and (with_control or event.button() == Button.MiddleButton):
            self._drag = Nudge(pixel, self.pan)
        elif event.button() in (Button.LeftButton, Button.RightButton):
            self._drag = self.press(pixel, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        self.pointer = pixel if self._layer.rect.contains(pixel) else None
        if self._drag:
            self._drag.move(pixel)
        else:
            self.pointer_moved()
        self.session.request_frame()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.pointer_moved()
        self.session.request_frame()

    def hideEvent(self, event: QEvent) -> None:
        self._finish_drag()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.zoomable:
            self.zoom(0.9987 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.zoomable and key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1.25 if key == Qt.Key.Key_Minus else 0.8)
        elif self.zoomable and key in ARROWS and event.modifiers() & Modifier.ControlModifier:
            self.pan(ARROWS[key] * -30)
        else:
            event.ignore()

    def _finish_drag(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag.finish()


def _fitted(wanted: Range, equal_scales: bool, rect: QRectF) -> Range:
    if not equal_scales:
        return wanted
    left, right, bottom, top = wanted
    per_pixel = max((right - left) / rect.width(), (top - bottom) / rect.height())
    x, y = (left + right) / 2, (bottom + top) / 2
    across, up = per_pixel * rect.width() / 2, per_pixel * rect.height() / 2
    return x - across, x + across, y - up, y + up


class _Layer(QGraphicsItem):
    """The area inside the axes."""

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot = plot
        self.rect = QRectF(0, 0, 1, 1)

    def place(self, rect: QRectF) -> None:
        if rect != self.rect:
            self.prepareGeometryChange()
            self.rect = rect

    def boundingRect(self) -> QRectF:
        return self.rect.adjusted(0, -self.rect.top() * self._plot.has_strip, 0, 0)

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        painter.setClipRect(self.rect, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            self._plot.draw(Canvas(painter, self._plot.viewport_map, self._plot.exporting))
        except Exception as error:
            # An exception that leaves a paint handler crashes PySide, and takes the work with it.
            self._plot.paint_error = error
            QTimer.singleShot(0, self._plot, self._plot.raise_paint_error)
