"""Plots composed as a 16:9 slide, drawn apart from the window so that its size does not matter."""

import re

from PySide6.QtCore import QBuffer, QObject, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.runs.snapshot import Snapshot
from engine.workspace import Workspace
from gui.exporting.footer import Footer
from gui.layout.catalogue import panel_kinds
from gui.look import theme
from gui.panels.two_classes_only import TwoClassesOnly
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.widget_panel import WidgetPanel

SIZE = QSize(960, 540)
MARGIN = 14
NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")  # A name may hold these.
# For a computer without this one's font: those of Windows, macOS and Linux, then Chinese ones.
FALLBACK_FONTS = (
    b"'Segoe UI', 'Helvetica Neue', Arial, 'DejaVu Sans', "
    b"'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
)


class Slide(QObject):
    def __init__(self, workspace: Workspace, panel: str) -> None:
        """`panel` is a panel's name, or "all" for those that the workspace shows."""
        super().__init__()
        kinds, view, px = panel_kinds(), workspace.view.layout, theme.current().px
        self.session, self.analyses = Session(workspace, self), Analyses(self, threaded=False)
        layout = [[panel]]
        if panel == "all":
            tab = [view.panel] if view.panel and kinds[view.panel].is_picture else []
            layout = [["data", *filter(None, [view.lower_panel])], ["cost", *tab]]
        self._footer = Footer(self.session.snapshot, SIZE.width() - 2 * MARGIN)
        self._titles: list[tuple[str, QRect]] = []
        self._plots: list[tuple[Plot | WidgetPanel, QRect]] = []
        width = (SIZE.width() - MARGIN) // len(layout)
        for across, names in enumerate(layout):
            top, room = MARGIN // 2, SIZE.height() - MARGIN - self._footer.height
            shares = [2 if name == "points" else 1 for name in names]  # Its sums need the room.
            for name, share in zip(names, shares, strict=True):
                height = room * share // sum(shares)
                cell = QRect(MARGIN + across * width, top, width - MARGIN, height)
                top += height
                self._titles.append((kinds[name].title, cell))
                self._add_plots(name, cell.adjusted(0, px(20), 0, -2))

    def _add_plots(self, name: str, cell: QRect) -> None:
        kind = panel_kinds()[name]
        makers = kind.makers[: kind.part_count(self.session.snapshot.problem)] or [TwoClassesOnly]
        width = cell.width() // len(makers)
        for index, make in enumerate(makers):
            plot = make(self.session, self.analyses)
            place = QRect(cell.left() + index * width, cell.top(), width, cell.height())
            plot.prepare_for_export(place.size())
            self._plots.append((plot, place))

    def show(self, snapshot: Snapshot) -> None:
        self.session.seek(snapshot.step)
        self.session.show_snapshot(snapshot)

    def image(self, density: float = 2.0) -> QImage:
        image = QImage(SIZE * density, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        with QPainter(image) as painter:
            self._paint(painter)
        return image

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setSize(SIZE)
        generator.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
        generator.setResolution(self._plots[0][0].logicalDpiX())
        generator.setTitle("Logit Lab")
        with QPainter(generator) as painter:
            self._paint(painter)
        drawing = NOT_XML.sub(b" ", bytes(buffer.data().data()))
        return re.sub(rb'(<[^<>]*font-family="[^"]*)', rb"\1, " + FALLBACK_FONTS, drawing)

    def close(self) -> None:
        for plot, _ in self._plots:
            plot.deleteLater()
        self.deleteLater()

    def _paint(self, painter: QPainter) -> None:
        look, snapshot = theme.current(), self.session.snapshot
        painter.fillRect(QRect(0, 0, SIZE.width(), SIZE.height()), QColor(look.card))
        for plot, place in self._plots:
            plot.refresh()
            if isinstance(plot, Plot):
                source = QRectF(0, 0, place.width(), place.height())
                plot.scene().render(painter, QRectF(place), source)
            else:
                plot.draw_on(painter, place.topLeft())
        painter.setPen(QColor(look.text))
        painter.setFont(theme.font(1.05, bold=True))
        for title, cell in self._titles:
            painter.drawText(cell, Qt.AlignmentFlag.AlignTop, title)
        self._footer.draw(painter, snapshot, QPoint(MARGIN, SIZE.height() - MARGIN // 2))
