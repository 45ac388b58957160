"""A pyqtgraph plot that shows the session, with zooming, panning and pointer handling."""

import math
from collections.abc import Callable
from typing import Literal

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPixmapCache,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

from engine.workspace import Range
from gui.look import theme
from gui.plots.axis import RIGHT_MARGIN, Axis
from gui.plots.canvas import Align, Canvas
from gui.plots.legend import LINE, Legend
from gui.plots.marks import Stroke
from gui.plots.viewport import Viewport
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
# After one of these, the release of a held button goes to a menu or to another window.
INTERRUPTIONS = {
    QEvent.Type.FocusOut,
    QEvent.Type.Hide,
    QEvent.Type.WindowBlocked,
    QEvent.Type.WindowDeactivate,
}
# This clean-up is for named views, and on PySide 6.8 it warns of every plot that is gone.
pg.setConfigOptions(exitCleanup=False)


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
    """Subclasses set the axes in `prepare`, and say in `draw` what is on show.

    Presses, moves and releases are handled here, because pyqtgraph's own click signal loses a
    click that slips, and reports every second fast one as a double click.
    """

    zoomable = False
    has_axes = True  # Without them, the coordinates are pixels.
    legend_at: Literal["corner", "foot", "top", "above", "beside"] = "corner"
    legend_rows = 1  # above the plot
    drag: Drag | None = None

    def __init__(self, session: Session, analyses: Analyses, name: str) -> None:
        super().__init__(background=theme.current().card)
        self.session, self.analyses, self.look = session, analyses, theme.current()
        self.pointer: QPointF | None = None
        self.exporting = False
        self.setAccessibleName(name)
        self.setMinimumSize(150, 100)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.zoomable else Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        QPixmapCache.setCacheLimit(96 * 1024)  # KiB; the still items of four plots at 2× scaling
        self.across, self.up = Axis("bottom"), Axis("left")
        self.item = pg.PlotItem(
            axisItems={"bottom": self.across, "left": self.up}, enableMenu=False
        )
        self.item.hideButtons()
        self.box = self.item.getViewBox()
        self.box.disableAutoRange()
        self.box.invertY(not self.has_axes)
        self.across.setHeight(self.look.px(35))
        for side in ("bottom", "left"):
            self.item.showAxis(side, self.has_axes)
        self.setCentralItem(self.item)
        self.canvas, self.legend = Canvas(self.item), Legend(self.item)
        self._margins: object = None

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
        if not self.isVisible():
            return  # Being shown refreshes it, at its real size.
        for _ in range(3):  # Ticks and the legend set the margins, and those move the rest.
            self.prepare()
            prepared_for = self.viewport_map
            self._lay_out()
            self.canvas.begin(self.viewport_map, self.devicePixelRatioF(), self.exporting)
            self.draw(self.canvas)
            self._show_legend(self.canvas)
            self.canvas.end()
            self._lay_out()
            if prepared_for == self.viewport_map:
                break
        self.scene().prepareForPaint()  # Left until the paint, it would ask for another.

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
        rect = self.box.geometry()
        rect.setSize(rect.size().expandedTo(QSize(1, 1)))
        if not self.has_axes:
            return Viewport(rect, (rect.left(), rect.right(), rect.bottom(), rect.top()))
        (left, right), (bottom, top) = self.box.viewRange()
        return Viewport(rect, (left, right, bottom, top))

    def show_range(self, wanted: Range, equal_scales: bool = False) -> None:
        self.box.setAspectLocked(equal_scales)
        if wanted != self._target():
            self.box.setRange(xRange=wanted[:2], yRange=wanted[2:], padding=0)

    def draw_grid(self, canvas: Canvas, stroke: Stroke | None = None) -> None:
        stroke = stroke or Stroke(self.look.grid, 1 / self.look.weight)
        xs, ys = list(self.across.ticks), list(self.up.ticks)
        canvas.keep("grid", (xs, ys, stroke), lambda: canvas.rules(xs, ys, stroke))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.box.scaleBy((factor, factor), self.viewport_map.to_data(about) if about else None)
        self._report_range()

    def pan(self, pixels: QPointF) -> None:
        across, up = self.viewport_map.pixel_size
        self.box.translateBy(x=-pixels.x() * across, y=pixels.y() * up)
        self._report_range()

    @property
    def _strip_height(self) -> int:
        return self.look.px(4) + self.look.px(LINE) * self.legend_rows

    def _target(self) -> Range:
        (left, right), (bottom, top) = self.box.targetRange()
        return left, right, bottom, top

    def _report_range(self) -> None:
        new = self._target()
        if all(max(abs(a), abs(b), 1e-80) * 1e-11 < b - a < 1e26 for a, b in (new[:2], new[2:])):
            self.move_view(new)
        self.prepare()

    def _lay_out(self) -> None:
        px, view = self.look.px, self.viewport_map
        if not self.has_axes:
            self.show_range((*view.range[:2], view.range[3], view.range[2]))
            return
        self.up.lay_out(*view.range[2:], view.rect.height())
        self.across.lay_out(*view.range[:2], view.rect.width())
        # Room for decimals from the start, so that zooming seldom shifts the plot.
        left = max(
            px(54 if self.zoomable else 46), 8 * math.ceil((self.up.widest_tick + px(26)) / 8)
        )
        top = self._strip_height if self.legend_at == "above" else 7
        beside = self.legend_at == "beside" and self.legend.entries
        right = 16 * math.ceil(self.legend.width() / 16) + 4 if beside else RIGHT_MARGIN
        if (left, top, right) != self._margins:
            self._margins = left, top, right
            self.up.setWidth(left)
            self.item.setContentsMargins(1, top, right, 1)
            self.item.layout.activate()

    def _show_legend(self, canvas: Canvas) -> None:
        rect, legend, line = canvas.rect, self.legend, self._strip_height
        if self.legend_at == "beside":
            legend.list_within(canvas.legend, 0.42 * self.width(), self.height() - rect.top())
            legend.setPos(rect.right() + 2, rect.top())
        elif self.legend_at == "above":
            legend.list_within(canvas.legend, rect.right(), line)
            legend.setPos(rect.right() - legend.width(), (line - legend.height()) // 2)
            room = rect.width() - legend.width() * bool(canvas.legend) - 8
            heading = canvas.heading
            while heading and QFontMetricsF(theme.font(0.88)).horizontalAdvance(heading) > room:
                heading = heading.rpartition(" · ")[0]
            strip = QRectF(rect.left() - 6, -3, 2 * rect.width(), line + 6)
            start = QPointF(strip.left(), line / 2)
            canvas.text(
                heading, start, Align.AlignLeft | Align.AlignVCenter, size=0.88, within=strip
            )
        else:
            legend.list_within(canvas.legend, 0.9 * rect.width(), rect.height())
            spare = (rect.width() - legend.width() - 4) // (2 if self.legend_at == "top" else 1)
            down = rect.height() - legend.height() - 4 if self.legend_at == "foot" else 4
            legend.setPos(rect.left() + spare, rect.top() + down)

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if "legend" in self.__dict__:
            self.item.layout.activate()
            self.pointer = None  # It is no longer over the same place.
            if not self.exporting:
                self.refresh()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if not self.exporting:
            self.refresh()

    def event(self, event: QEvent) -> bool:
        if self.drag and event.type() in INTERRUPTIONS:
            self._finish_drag()
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and self.zoomable:
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(math.exp(-event.value()), event.position())
            return True
        return bool(super().viewportEvent(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()
        pixel, button = event.position(), event.button()
        if not self.viewport_map.rect.contains(pixel):
            return
        # Qt reports a Mac's ⌘ as Control.
        with_control = button == Button.LeftButton and event.modifiers() & Modifier.ControlModifier
        if self.zoomable and (with_control or button == Button.MiddleButton):
            self.drag = Nudge(pixel, self.pan)
        elif button in (Button.LeftButton, Button.RightButton):
            self.drag = self.press(pixel, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        self.pointer = pixel if self.viewport_map.rect.contains(pixel) else None
        if event.buttons() == Button.NoButton:
            self._finish_drag()
        if self.drag:
            self.drag.move(pixel)
        else:
            self.pointer_moved()
        self.session.request_frame()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.pointer_moved()
        self.session.request_frame()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers pan and a wheel zooms. Windows sends a pinch as Control and the wheel."""
        if not self.zoomable:
            return
        turn, is_touch = event.angleDelta(), event.phase() != Qt.ScrollPhase.NoScrollPhase
        if (is_touch or turn.x()) and not event.modifiers() & Modifier.ControlModifier:
            self.pan(QPointF(turn / 3 if event.pixelDelta().isNull() else event.pixelDelta()))
        else:
            self.zoom(0.9987 ** turn.y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.zoomable and key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1.25 if key == Qt.Key.Key_Minus else 0.8)
        elif self.zoomable and key in ARROWS and event.modifiers() & Modifier.ControlModifier:
            self.pan(ARROWS[key] * -30)
        else:
            event.ignore()

    def _finish_drag(self) -> None:
        drag, self.drag = self.drag, None
        if drag:
            drag.finish()
