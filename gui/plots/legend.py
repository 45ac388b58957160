"""What the lines and marks mean."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from gui.look import theme
from gui.plots.canvas import Align, Canvas, Stroke
from gui.plots.marks import Mark

Entry = tuple[Stroke | Mark | None, str]
STRIP = 20
ELIDE = Qt.TextElideMode.ElideRight


def draw_legend(canvas: Canvas, entries: Sequence[Entry], across: float = 1.0) -> None:
    """A box at the top of the plot, from its left corner at 0 to its right corner at 1."""
    if not entries:
        return
    metrics, rect = QFontMetricsF(theme.font(0.88)), canvas.rect
    key, line = canvas.look.px(28), canvas.look.px(16)
    names = [metrics.elidedText(name, ELIDE, rect.width() * 0.85 - key) for _, name in entries]
    width = key + max(map(metrics.horizontalAdvance, names)) + 8
    left = rect.left() + 4 + across * (rect.width() - width - 8)
    canvas.backing(QRectF(left, rect.top() + 4, width, line * len(names) + 4))
    for index, ((sample, _), name) in enumerate(zip(entries, names, strict=True)):
        _draw_entry(
            canvas, sample, name, QRectF(left, rect.top() + 6 + index * line, width, line), key
        )


def draw_strip(canvas: Canvas, entries: Sequence[Entry], note: str = "") -> None:
    """One line above a plot that has no corner to spare: a note, and as many entries as fit."""
    metrics, rect, height = QFontMetricsF(theme.font(0.88)), canvas.rect, canvas.look.px(STRIP)
    canvas.painter.save()
    canvas.painter.setClipping(False)
    note = metrics.elidedText(note, ELIDE, rect.width())
    _draw_entry(
        canvas, None, note, QRectF(rect.left(), rect.top() - height, rect.width(), height), 0
    )
    right = rect.right()
    for sample, name in entries:
        key = canvas.look.px(24 if isinstance(sample, Stroke) else 20)
        name = metrics.elidedText(name, ELIDE, rect.width() / 2)
        width = key + metrics.horizontalAdvance(name) + 1
        if right - width > rect.left() + metrics.horizontalAdvance(note) + 6:
            _draw_entry(
                canvas, sample, name, QRectF(right - width, rect.top() - height, width, height), key
            )
            right -= width + canvas.look.px(8)
    canvas.painter.restore()


def _draw_entry(
    canvas: Canvas, sample: Stroke | Mark | None, name: str, row: QRectF, key: float
) -> None:
    painter, middle = canvas.painter, QPointF(row.left() + key / 2, row.center().y())
    if isinstance(sample, Mark):
        sample.draw(painter, middle)
    elif sample:
        painter.setPen(sample.pen())
        painter.drawLine(middle - QPointF(key / 3.4, 0), middle + QPointF(key / 3.4, 0))
    painter.setFont(theme.font(0.88))
    painter.setPen(QColor(canvas.look.muted))
    painter.drawText(row.adjusted(key, 0, 0, 0), Align.AlignVCenter, name)
