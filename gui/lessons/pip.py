"""A step's numbered dot: filled when done, ringed when it is the one on show."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from engine.messages import tr
from gui.controls.widgets import named
from gui.look import theme
from gui.plots.marks import Mark


class Pip(QAbstractButton):
    def __init__(self, number: int, clicked: Callable[[], object]) -> None:
        super().__init__(text=str(number))
        self.is_done = self._is_current = False
        self.setMinimumWidth(1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: clicked())

    def show_state(self, title: str, is_done: bool, is_current: bool) -> None:
        self.is_done, self._is_current = is_done, is_current
        name = tr("Step {number}, done") if is_done else tr("Step {number}")
        named(self, name.format(number=self.text()), title)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * theme.current().px(27)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        fill, ink = (look.success, look.card) if self.is_done else (look.hover, look.text)
        size, middle = min(self.width(), self.height()), QPointF(self.width(), self.height()) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_current or self.hasFocus():
                edge = look.text if self.hasFocus() else look.link
                Mark("circle", size - 2.5, None, edge, 2).draw(painter, middle)
            Mark("circle", size * 0.74, fill).draw(painter, middle)
            painter.setPen(QColor(ink))
            painter.setFont(theme.font(0.88, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())
