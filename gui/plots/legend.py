"""What the lines and marks mean."""

import html
import math
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gui.look import theme
from gui.plots.marks import Entry, Ramp, Sample

KEY_WIDTH, LINE = 22, 15


def _key_width(sample: Sample) -> int:
    return theme.current().px(Ramp.WIDTH + 6 if isinstance(sample, Ramp) else KEY_WIDTH)


class _Key(pg.ItemSample):  # type: ignore[misc]
    """The stock one is 20 pixels high at any size of type: too high for a race of nine."""

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        self.setFixedWidth(_key_width(sample))
        self.setFixedHeight(theme.current().px(LINE))

    def boundingRect(self) -> QRectF:
        box: QRectF = self.rect()
        return box

    def paint(self, painter: QPainter, *options: object) -> None:
        # In an SVG, Qt would leave the last text's clip in force.
        painter.setClipRect(self.rect().adjusted(-2, -2, 2, 2), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.item:
            self.item.draw(painter, self.rect().center() + QPointF(2, 0))


def _shortened(names: list[str], metrics: QFontMetricsF, width: float) -> list[str]:
    """Names that would be cut to the same text lose the words that they start with instead."""

    def cut(name: str) -> str:
        return metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)

    texts = []
    for name in names:
        alike = [other for other in names if other != name and cut(other) == cut(name)]
        shared = name if alike else ""
        while not all(other.startswith(shared + " ") for other in [name, *alike]) and shared:
            shared = shared.rpartition(" ")[0]
        texts.append(cut("…" + name.removeprefix(shared) if shared else name))
    return texts


class Legend(pg.LegendItem):  # type: ignore[misc]
    def __init__(self, plot: pg.PlotItem) -> None:
        look = theme.current()
        size = f"{theme.font(0.88).pixelSize()}px"
        backing = theme.colour(look.card, 0.86)
        super().__init__(horSpacing=0, brush=backing, labelTextColor=look.muted, labelTextSize=size)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.setParentItem(plot)
        self.setZValue(0.5)  # above the curves, beneath any text
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.entries: list[Entry] = []
        self._asked: object = None

    def list_within(self, entries: Sequence[Entry], width: float, height: float) -> None:
        """In as many rows as fit. Names are shortened where that is not enough."""
        if (entries, width, height) == self._asked:
            return
        self._asked, self.entries = (entries, width, height), list(entries)
        px, metrics = theme.current().px, QFontMetricsF(theme.font(0.88))
        columns = math.ceil(len(entries) / max(height // px(LINE), 1))
        in_a_row = sum(
            _key_width(key) + 8 + metrics.horizontalAdvance(name) for key, name in entries
        )
        if columns > 1 and in_a_row < 0.6 * width:  # and a heading has the rest
            columns = len(entries)
        if columns > 3:  # Filled downwards, so that short names share no column with long ones.
            rows = math.ceil(len(entries) / columns)
            padded = [*entries, *[(None, "")] * (rows * columns - len(entries))]
            entries = [entry for row in range(rows) for entry in padded[row::rows]]
        lengths = [metrics.horizontalAdvance(name) for _, name in entries]
        widths = [max(lengths[column::columns]) for column in range(columns)]
        keys = [_key_width(sample) + 8 for sample, _ in entries]
        room = width - sum(max(keys[column::columns]) for column in range(columns))
        longest = max([*widths, 0]) + 1
        while longest > px(24) and sum(min(each, longest) for each in widths) > room:
            longest -= 4
        self.clear()
        self.setColumnCount(1)
        texts = _shortened([name for _, name in entries], metrics, longest)
        for (sample, _), text in zip(entries, texts, strict=True):
            self.addItem(_Key(sample), f"<span style='white-space: pre'>{html.escape(text)}</span>")
        for _, label in self.items:
            label.item.document().setDocumentMargin(0)
            label.setText(label.text)
            label.setFixedHeight(px(LINE))
        self.layout.setHorizontalSpacing(px(4))
        self.setColumnCount(max(columns, 1))
        for column in range(columns):  # A key stays beside its name, beneath a wider one too.
            self.layout.setColumnAlignment(2 * column, Qt.AlignmentFlag.AlignRight)
        self.layout.invalidate()
        self.adjustSize()
        self.setVisible(bool(entries))
