"""A part of a plot that is drawn once and then copied, until it changes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from gui.plots.canvas import Canvas


class Backdrop:
    def __init__(self, opaque: bool = False) -> None:
        self._opaque = opaque
        self._key: object = None
        self._image = QImage()

    def draw(self, canvas: Canvas, key: object, paint: Callable[[Canvas], None]) -> None:
        if canvas.exporting:
            paint(canvas)
            return
        key = (key, canvas.viewport, canvas.density)
        if key != self._key:
            size, formats = (canvas.rect.size() * canvas.density).toSize(), QImage.Format
            kind = formats.Format_RGB32 if self._opaque else formats.Format_ARGB32_Premultiplied
            self._key, self._image = key, QImage(size, kind)
            self._image.setDevicePixelRatio(canvas.density)
            self._image.fill(canvas.look.card if self._opaque else Qt.GlobalColor.transparent)
            with QPainter(self._image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-canvas.rect.topLeft())
                paint(Canvas(painter, canvas.viewport))
        canvas.painter.drawImage(canvas.rect.topLeft(), self._image)
