"""Axes with few, round ticks."""

import html
import math

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem

from engine.wording import shortened
from gui.look import theme


def round_ticks(low: float, high: float, most: float, least_spacing: float = 0.0) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / max(most, 2), least_spacing, 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    spacing = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    return [n * spacing for n in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]


def tick_texts(values: list[float]) -> list[str]:
    largest = max(map(abs, values), default=0.0)
    spacing = abs(values[1] - values[0]) if len(values) > 1 else largest
    digits = 2 + int(math.log10(largest / spacing)) if spacing and largest else 2
    plain = 1e-3 <= largest < 1e7
    texts = (f"{v + 0.0:,.12g}" if plain else f"{v + 0.0:.{digits}g}" for v in values)
    return [text.replace("e+0", "e").replace("e-0", "e-").replace("-", "−") for text in texts]


class Axis(pg.AxisItem):  # type: ignore[misc]
    """In log mode the plot's coordinates are already log₁₀ of the values."""

    def __init__(self, side: str) -> None:
        self.logarithmic = False
        self.least_spacing = 0.0
        self.only: list[float] | None = None
        self._title: str | None = None
        super().__init__(side)
        look = theme.current()
        self.enableAutoSIPrefix(False)
        self.setPen(look.border)
        self.setTextPen(look.muted)
        self.setStyle(tickFont=theme.font(0.85), tickLength=4, tickAlpha=255, maxTickLevel=0)
        self.setStyle(hideOverlappingLabels=False)
        self.label.setFont(theme.font(0.92))
        self.label.document().setDocumentMargin(0)
        # The plot repaints sixty times a second; its axes seldom change.
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.label.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def configure(
        self,
        title: str,
        logarithmic: bool = False,
        least_spacing: float = 0.0,
        only: list[float] | None = None,
    ) -> None:
        wanted = (title, logarithmic, least_spacing, only)
        if wanted != (self._title, self.logarithmic, self.least_spacing, self.only):
            self._title, self.logarithmic, self.least_spacing, self.only = wanted
            self.setLabel(html.escape(shortened(title, 48)), color=theme.current().text)
            self.resizeEvent()  # centres the new title
            self.picture = None
            self.update()

    def ticks(self, low: float, high: float, pixels: float) -> list[float]:
        room = pixels / theme.current().px(28 if self.orientation == "left" else 70)
        room = min(room, 12)
        if self.only is not None:
            return self.only
        if self.logarithmic and high - low < 2.5:
            factors = (1, 2, 5) if (high - low) * 3 <= room + 1 else (1, 3)
            decades = range(math.floor(low), math.ceil(high) + 1)
            every = [decade + math.log10(factor) for decade in decades for factor in factors]
            return [tick for tick in every if low <= tick <= high]
        least = 1.0 if self.logarithmic else self.least_spacing
        ticks = round_ticks(low, high, room, least)
        # One tick alone gives no scale.
        return ticks if len(ticks) > 1 else round_ticks(low, high, 2.5 * max(room, 2), least)

    def texts(self, ticks: list[float]) -> list[str]:
        if self.logarithmic:
            return [tick_texts([float(f"{10 ** min(tick, 308):.3g}")])[0] for tick in ticks]
        return tick_texts(ticks)

    def boundingRect(self) -> QRectF:
        """With room for the labels at the ends. Qt asks often, and pyqtgraph's answer is slow."""
        across, up = (0, 10) if self.orientation == "left" else (30, 0)
        box: QRectF = self.rect().adjusted(-across, -up, across, up)
        return box

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1.0, self.ticks(low, high, size))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return self.texts(values)

    def resizeEvent(self, event: object = None) -> None:
        super().resizeEvent(event)
        if self.label is not None:
            # pyqtgraph lets the title hang outside the axis, where it would be clipped.
            box = self.label.boundingRect()
            if self.orientation == "left":
                self.label.setX(1)
            else:
                self.label.setY(int(self.size().height() - box.height()))
