"""Dims the window except around the pointer."""

from PySide6.QtCore import QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QWidget

from gui.look import theme

RADIUS = 92
SHADE = QColor(6, 8, 14, 135)


class Spotlight(QWidget):
    """Clicks go through it, so it gets no mouse events and has to ask where the pointer is."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.centre = QPoint()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, interval=15, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._follow)
        self.hide()

    def switch(self, on: bool) -> None:
        self.setVisible(on)
        if on:
            self.raise_()
            self._follow()
            self._timer.start()
        else:
            self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        light = QRadialGradient(QPointF(self.centre), theme.current().px(RADIUS))
        light.setColorAt(0.95, QColor(0, 0, 0, 0))
        light.setColorAt(1.0, SHADE)
        circle = self._circle()
        with QPainter(self) as painter:
            painter.fillRect(circle, light)
            painter.setClipRegion(event.region().subtracted(circle))
            painter.fillRect(event.rect(), SHADE)

    def _circle(self) -> QRect:
        reach = QPoint(1, 1) * (theme.current().px(RADIUS) + 1)
        return QRect(self.centre - reach, self.centre + reach)

    def _follow(self) -> None:
        self.setGeometry(self._window.rect())
        centre = self.mapFromGlobal(QCursor.pos())
        if centre != self.centre:
            self.centre = centre
            self.update()  # Painting only a part would shift the dashes of the lines beneath.
