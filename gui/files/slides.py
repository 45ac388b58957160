"""Plots composed as a 16:9 slide, drawn apart from the window so that its size does not matter."""

import re

from PySide6.QtCore import QBuffer, QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.messages import tr
from engine.runs.snapshot import Snapshot
from engine.wording import decimals, equation, percent
from engine.workspace import Workspace
from gui.layout.catalogue import panel_kinds
from gui.look import theme
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

SIZE = QSize(960, 540)
MARGIN = 14
NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")  # A name may hold these.


class Slide(QObject):
    def __init__(self, workspace: Workspace, panel: str) -> None:
        """`panel` is a panel's name, or "all" for those that the workspace shows."""
        super().__init__()
        kinds, view, px = panel_kinds(), workspace.view, theme.current().px
        self.session, self.analyses = Session(workspace, self), Analyses(self, threaded=False)
        layout = [[panel]]
        if panel == "all":
            tab = [view.panel] if view.panel and kinds[view.panel].is_picture else []
            layout = [["data", *filter(None, [view.lower_panel])], ["cost", *tab]]
        terms = len(workspace.run.model.w)
        self._footer = px(26 if terms <= 5 else 38 if terms <= 14 else 62)
        self._titles: list[tuple[str, QRect]] = []
        self._plots: list[tuple[Plot, QRect]] = []
        width = (SIZE.width() - MARGIN) // len(layout)
        for across, names in enumerate(layout):
            height = (SIZE.height() - MARGIN - self._footer) // len(names)
            for down, name in enumerate(names):
                cell = QRect(
                    MARGIN + across * width, MARGIN // 2 + down * height, width - MARGIN, height
                )
                self._titles.append((kinds[name].title, cell))
                self._add_plots(name, cell.adjusted(0, px(20), 0, -2))

    def _add_plots(self, name: str, cell: QRect) -> None:
        makers = panel_kinds()[name].makers
        width = cell.width() // len(makers)
        for index, make in enumerate(makers):
            plot = make(self.session, self.analyses)
            assert isinstance(plot, Plot)
            plot.prepare_for_export(QSize(width, cell.height()))
            self._plots.append(
                (plot, QRect(cell.left() + index * width, cell.top(), width, cell.height()))
            )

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
        return NOT_XML.sub(b" ", bytes(buffer.data().data()))

    def close(self) -> None:
        for plot, _ in self._plots:
            plot.deleteLater()
        self.deleteLater()

    def _paint(self, painter: QPainter) -> None:
        look, snapshot = theme.current(), self.session.snapshot
        painter.fillRect(QRect(0, 0, SIZE.width(), SIZE.height()), QColor(look.card))
        for plot, place in self._plots:
            plot.refresh()
            source = QRectF(0, 0, place.width(), place.height())
            plot.scene().render(painter, QRectF(place), source)
        painter.setPen(QColor(look.text))
        painter.setFont(theme.font(1.05, bold=True))
        for title, cell in self._titles:
            painter.drawText(cell, Qt.AlignmentFlag.AlignTop, title)
        evaluation = snapshot.evaluation
        figures = tr("step {step:,}    J = {cost}    accuracy {accuracy}").format(
            step=snapshot.step,
            cost=decimals(evaluation.cost if evaluation else None),
            accuracy=percent(evaluation.confusion.accuracy if evaluation else None),
        )
        foot = QRectF(
            MARGIN, SIZE.height() - self._footer - 2, SIZE.width() - 2 * MARGIN, self._footer
        )
        painter.setFont(theme.font())
        painter.drawText(foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, figures)
        foot.setWidth(foot.width() - QFontMetricsF(theme.font()).horizontalAdvance(figures) - 20)
        painter.setFont(theme.font(0.8 if len(snapshot.model.w) > 2 else 1.0))
        painter.drawText(foot, Qt.TextFlag.TextWordWrap, equation(snapshot.model, snapshot.problem))
