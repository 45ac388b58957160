"""Axes with few, round ticks, and ends that move seldom."""

import html
import math
import re
from collections.abc import Callable, Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from gui.look import theme

ELIDE = Qt.TextElideMode.ElideRight
RIGHT_MARGIN = 9  # of a plot, into which the last label may hang


def round_up(value: float, factors: tuple[float, ...] = (1, 2, 5)) -> float:
    """The next of these factors times a power of ten."""
    value = min(max(value, 1e-290), 1e308)
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * factor for factor in (*factors, 10, 20) if power * factor >= value)


def round_ticks(low: float, high: float, most: float, least_spacing: float = 0.0) -> list[float]:
    spacing = round_up(max((high - low) / max(most, 2), least_spacing))
    return [n * spacing for n in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]


def tick_texts(values: Sequence[float]) -> list[str]:
    largest = max(map(abs, values), default=0.0)
    spacing = abs(values[1] - values[0]) if len(values) > 1 else largest
    digits = 2 + int(math.log10(largest / spacing)) if spacing and largest else 2
    style = f".{digits}g"
    if 1e-3 <= largest < 1e7 or digits > 5:
        style = ",.14g" if 1e4 <= largest < 1e7 else ".14g"  # A year or a date has no commas.
    texts = (format(value + 0.0, style) for value in values)
    return [re.sub(r"e\+?(-?)0?", r"e\1", text).replace("-", "−") for text in texts]


def _with_whole_labels(
    ticks: dict[float, str], width: Callable[[str], float], end: float, scale: float
) -> dict[float, str]:
    """A label that the edge or its neighbour would cut reads as another number, so it is blank."""
    whole, free_from = {}, -math.inf
    for tick, text in ticks.items():
        middle, half = (tick - end) * scale, width(text) / 2
        fits = free_from <= middle - half and middle + half <= RIGHT_MARGIN + 1
        whole[tick] = text if fits else ""
        free_from = middle + half + 4 if fits else free_from
    return whole


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side)
        look = theme.current()
        self.ticks: dict[float, str] = {}
        self.widest_tick = 0.0
        self._laid_out: object = None
        self.configure("")
        self.enableAutoSIPrefix(False)
        self.setPen(look.border)
        self.setTextPen(look.muted)
        self.setStyle(tickFont=theme.font(0.85), tickLength=4, tickAlpha=255)
        self.label.setFont(theme.font(0.92))
        for item in (self, self.label):
            item.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def configure(
        self,
        title: str,
        logarithmic: bool = False,
        least_spacing: float = 0.0,
        only: Sequence[float] | Mapping[float, str] | None = None,
    ) -> None:
        """`only` gives the ticks, or their names too. On a log axis, coordinates are log₁₀."""
        self._choices = title, logarithmic, least_spacing, only

    def lay_out(self, low: float, high: float, pixels: float) -> None:
        if (self._choices, low, high, pixels) != self._laid_out:
            self._laid_out = (self._choices, low, high, pixels)
            self.ticks = self._ticks(low, high, pixels)
            width = QFontMetricsF(theme.font(0.85)).horizontalAdvance
            self.widest_tick = max(map(width, self.ticks.values()), default=0.0)
            if self.orientation == "bottom":
                self.ticks = _with_whole_labels(self.ticks, width, high, pixels / (high - low))
            self.setTicks([list(self.ticks.items())])
            self._drop_cached_picture()
            title = QFontMetricsF(theme.font(0.92)).elidedText(self._choices[0], ELIDE, pixels + 40)
            if html.escape(title) != self.labelText:
                self.setLabel(html.escape(title), color=theme.current().text)
                self.resizeEvent()  # centres the new title

    def resizeEvent(self, event: object = None) -> None:
        super().resizeEvent(event)
        self._drop_cached_picture()

    def _drop_cached_picture(self) -> None:
        """After `update` alone, a narrow plot that is being resized can keep its old ticks."""
        mode = self.cacheMode()
        self.setCacheMode(self.CacheMode.NoCache)
        self.setCacheMode(mode)

    def boundingRect(self) -> QRectF:
        """With room for the labels at the ends. Qt asks often, and pyqtgraph's answer is slow."""
        across, up = (0, 10) if self.orientation == "left" else (50, 0)
        box: QRectF = self.rect().adjusted(-across, -up, across, up)
        return box

    def _ticks(self, low: float, high: float, pixels: float) -> dict[float, str]:
        _, logarithmic, least, only = self._choices
        px, is_upright = theme.current().px, self.orientation == "left"
        if isinstance(only, Mapping):
            seen = [tick for tick in only if low <= tick <= high]
            seen = seen[:: 1 + int(len(seen) * px(16 if is_upright else 36) / pixels)]
            width = px(84) if is_upright else pixels / max(len(seen), 1) - 6
            metrics = QFontMetricsF(theme.font(0.85))
            return {tick: metrics.elidedText(only[tick], ELIDE, width) for tick in seen}
        room = min(pixels / px(28 if is_upright else 70), 12)
        if only is not None:
            ticks = list(only)
        elif logarithmic and high - low < 2.5:
            factors = (1, 2, 5) if (high - low) * 3 <= room + 1 else (1, 3)
            decades = range(math.floor(low), math.ceil(high) + 1)
            ticks = [decade + math.log10(factor) for decade in decades for factor in factors]
        else:
            least = 1.0 if logarithmic else least
            ticks = round_ticks(low, high, room, least)
            if len(ticks) < 2:  # One tick alone gives no scale.
                ticks = round_ticks(low, high, 2.5 * max(room, 2), least)
        ticks = [tick for tick in ticks if low <= tick <= high]
        if logarithmic:
            return {tick: tick_texts([float(f"{10 ** min(tick, 308):.3g}")])[0] for tick in ticks}
        return dict(zip(ticks, tick_texts(ticks), strict=True))
