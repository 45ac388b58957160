"""A panel that is made of widgets and not of a plot, and how it gets onto a slide."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget


class WidgetPanel(QWidget):
    exporting = False
    least_exported_width = 0  # In less room than this it is drawn smaller.
    _zoom = 1.0

    def refresh(self) -> None:
        raise NotImplementedError

    def copy(self) -> None:
        """To the clipboard."""

    def lay_out(self) -> None:
        """Share the room among the parts."""

    def prepare_for_export(self, size: QSize) -> None:
        self.exporting = True
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._zoom = size.width() / max(size.width(), self.least_exported_width)
        self.setFixedSize(size / self._zoom)
        for area in self.findChildren(QAbstractScrollArea):
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.show()

    def draw_on(self, painter: QPainter, corner: QPoint) -> None:
        """For an export, in which no event loop has laid the parts out."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.lay_out()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        painter.save()
        painter.translate(corner)
        painter.scale(self._zoom, self._zoom)
        self.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        painter.restore()
