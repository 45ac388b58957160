"""A slider that jumps to a click, carries marks, and says which moves are one gesture."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from gui.look import theme
from gui.plots.marks import Mark
from gui.widgets.basic import named

POSITIONS = 100_000


@dataclass(frozen=True)
class LogScale:
    low: float
    high: float

    def share(self, value: float) -> float:
        return math.log(max(value, 1e-300) / self.low) / math.log(self.high / self.low)

    def value(self, share: float) -> float:
        """To two significant digits."""
        return float(f"{self.low * (self.high / self.low) ** share:.2g}")


class Slider(QSlider):
    """Its position is a share from 0 to 1. `moved` is called for the user's moves only."""

    def __init__(self, name: str, moved: Callable[[float, object], object], tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(POSITIONS)
        named(self, name, tip)
        self._moved = moved
        self._gesture: object = None
        self._diamonds: list[float] = []
        self._limit: tuple[float, str] | None = None
        self._look = theme.current()
        self._inset = self._look.px(9)
        self.setSingleStep(POSITIONS // 40)
        self.setPageStep(POSITIONS // 8)
        self.setFixedHeight(self._look.px(22))
        self.actionTriggered.connect(self._stepped)

    @property
    def is_dragged(self) -> bool:
        return self._gesture is not None

    def show_share(self, share: float) -> None:
        position = round(min(max(share, 0), 1) * POSITIONS)
        if position != self.value() and self._gesture is None:
            self.setValue(position)

    def show_diamonds(self, shares: list[float]) -> None:
        shares = [round(share, 3) for share in shares]
        if shares != self._diamonds:
            self._diamonds = shares
            self.update()

    def show_limit(self, share: float | None, text: str) -> None:
        """A labelled tick."""
        limit = (round(share, 3), text) if share is not None and 0 <= share <= 1 else None
        if limit != self._limit:
            self._limit = limit
            self.update()

    def _stepped(self) -> None:
        self._moved(self.sliderPosition() / POSITIONS, None)

    def _across(self, share: float) -> float:
        return self._inset + share * (self.width() - 2 * self._inset)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture is not None:
            share = (event.position().x() - self._inset) / max(self.width() - 2 * self._inset, 1)
            self.setValue(round(min(max(share, 0), 1) * POSITIONS))
            self._moved(self.value() / POSITIONS, self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the settings must not change them.

    def paintEvent(self, event: QPaintEvent) -> None:
        look, middle = self._look, self._look.px(11)
        handle = self._across(self.value() / POSITIONS)
        colour = look.link if self.isEnabled() else look.faint
        tracks = [
            (self._across(0), self._across(1), look.border),
            (self._across(0), handle, colour),
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for start, end, fill in tracks:
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(QRectF(start, middle - 2, end - start, 4), 2, 2)
            if self._limit:
                across = self._across(self._limit[0])
                painter.fillRect(QRectF(across - 1, middle - 7, 2, 15), QColor(look.muted))
                painter.setPen(QColor(look.muted))
                painter.setFont(theme.font(0.8))
                width = painter.fontMetrics().horizontalAdvance(self._limit[1]) + 2
                left = min(max(across - width / 2, 0), self.width() - width)
                box = QRectF(left, middle + 8, width, look.px(15))
                painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, self._limit[1])
            for share in self._diamonds:
                diamond = Mark("diamond", look.px(9), look.muted, look.card)
                diamond.draw(painter, QPointF(self._across(share), middle))
            edge = look.text if self.hasFocus() else look.card
            Mark("circle", look.px(15), colour, edge, 2).draw(painter, QPointF(handle, middle))
