"""A pyqtgraph plot that shows the session: its range, its layout and its legend."""

import math
import sys
from collections.abc import Callable
from typing import Literal

import pyqtgraph as pg
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPaintEvent, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

from engine.view import Range
from gui.look import theme
from gui.plots.axis import RIGHT_MARGIN, Axis
from gui.plots.canvas import Align, Canvas
from gui.plots.interaction import InteractiveView
from gui.plots.legend import LINE, Legend
from gui.plots.marks import Stroke
from gui.plots.viewport import Viewport
from gui.state.analyses import Analyses
from gui.state.session import Session

# This clean-up is for named views, and on PySide 6.8 it warns of every plot that is gone.
pg.setConfigOptions(exitCleanup=False)


class Plot(InteractiveView):
    """Subclasses set the axes in `prepare`, and say in `draw` what is on show."""

    has_axes = True  # Without them, the coordinates are pixels.
    legend_at: Literal["corner", "foot", "top", "above", "beside"] = "corner"
    legend_rows = 1  # above the plot

    def __init__(self, session: Session, analyses: Analyses, name: str) -> None:
        super().__init__(session)
        self.analyses, self.look = analyses, theme.current()
        self.exporting = False
        # Whether it has a meaning for the model on show. Qt may resize it before it is put away.
        self.applies: Callable[[], bool] = lambda: True
        self.setAccessibleName(name)
        self.setMinimumSize(150, 100)
        # Painting only a part would shift the dashes of each line that runs through it.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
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

    def move_view(self, new: Range) -> None:
        """The user zoomed or panned a zoomable plot."""

    def refresh(self) -> None:
        """For a frame. Never call it while widgets are being laid out: it paints the window."""
        self._redraw()
        # The scene marks what has changed in a queued call, which this frame cannot wait for.
        # That call paints at once, and halfway through a layout would leave old pixels behind.
        QCoreApplication.sendPostedEvents(self.scene(), QEvent.Type.MetaCall)

    def _redraw(self) -> None:
        if not (self.isVisible() and self.applies()):
            return  # Being shown redraws it, at its real size.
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

    def draw_grid(self, canvas: Canvas) -> None:
        stroke = Stroke(self.look.grid, 1 / self.look.weight)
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
        if _can_be_drawn(*new[:2]) and _can_be_drawn(*new[2:]):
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.exporting and event.region() != self.viewport().visibleRegion():
            self.viewport().update()  # Qt uncovered a part, whose dashes do not meet the rest's.

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if "legend" in self.__dict__:
            self.item.layout.activate()
            self.pointer = None  # It is no longer over the same place.
            self._redraw_for_qt()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self._redraw_for_qt()

    def _redraw_for_qt(self) -> None:
        """In the midst of a layout. PySide can crash on an error that passes through one."""
        try:
            if not self.exporting:
                self._redraw()
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)


def _can_be_drawn(low: float, high: float) -> bool:
    """Wide enough for a float to tell its pixels apart, and not far past every coordinate."""
    narrowest = max(abs(low), abs(high), 1e-80) * 1e-11
    return narrowest < high - low < 1e26
