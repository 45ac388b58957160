"""The confusion matrix of three or more classes, with each one's recall and precision."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from engine.analysis.scoring.metrics import Confusion
from engine.maths.arrays import Floats
from engine.messages import tr
from engine.problem.dataset import Names
from engine.wording.names import class_name
from engine.wording.numbers import NO_VALUE, percent
from gui.look import theme
from gui.plots.canvas import RIGHT, Align, Canvas
from gui.plots.marks import Stroke, class_mark
from gui.plots.shades import channels

ELIDE = Qt.TextElideMode
SIZES = (1.2, 1.0, 0.92, 0.85, 0.78, 0.7)  # of the type; the largest that fits is used
FEW = 5  # classes. With more, an empty cell is left blank, so that the mistakes stand out.


def _whole_percent(share: float | None) -> str:
    """As in `percent`, only a perfect score reads 100."""
    return NO_VALUE if share is None else str(min(round(100 * share), 99 + (share == 1)))


class ClassMatrix:
    """Laid out for one frame."""

    def __init__(self, canvas: Canvas, counts: Confusion, names: Names, room: QRectF) -> None:
        self._canvas, self._counts, self._names = canvas, counts, names
        px, self._labels = canvas.look.px, range(len(counts.counts))
        count, head = len(self._labels), px(38)
        widest = theme.widest(names.class_words, 0.92) + px(26)
        self._side = max(
            min(widest, 0.22 * room.width()), theme.widest([tr("precision") + " %"], 0.85) + 8
        )
        self._end = theme.widest([tr("recall"), "99.9%"], 0.92) + px(12)
        width = int(min((room.width() - self._side - self._end) / count, px(100)))
        height = int(min((room.height() - head) / (count + 0.9), px(52)))
        left = room.center().x() - (count * width + self._end - self._side) / 2
        top = room.center().y() - ((count + 0.9) * height - head) / 2
        self._first = QRectF(round(left), round(top), max(width, 1), max(height, 1))

    def draw(self, pointer: QPointF | None) -> None:
        canvas = self._canvas
        canvas.keep("headings", (self._names, self._first), self._draw_headings)
        canvas.keep("counts", (self._counts, self._first), self._draw_numbers)
        if pointer:
            self._describe(pointer)

    def _cell(self, actual: float, predicted: float) -> QRectF:
        return self._first.translated(
            predicted * self._first.width(), actual * self._first.height()
        )

    def _size_for(self, text: str, largest: float = SIZES[0]) -> float | None:
        """None if no type is small enough."""
        cell = self._first
        for size in (each for each in SIZES if each <= largest):
            is_low = QFontMetricsF(theme.font(size)).height() * max(size, 0.8) <= cell.height()
            if is_low and theme.widest([text], size) + 3 <= cell.width():
                return size
        return None

    def _draw_headings(self) -> None:
        canvas, px, first = self._canvas, self._canvas.look.px, self._first
        count, above = len(self._labels), first.top() - px(11)
        canvas.text(tr("predicted"), QPointF(self._cell(0, count / 2).left(), above - px(17)))
        canvas.text(tr("actual"), QPointF(first.left() - px(4), above), RIGHT)
        canvas.text(tr("recall"), QPointF(self._cell(0, count).left() + self._end, above), RIGHT)
        size = self._size_for("", 0.92) or SIZES[-1]
        for label in self._labels:
            middle = self._cell(label, label).center()
            for at, align, room, shift in (
                (QPointF(middle.x(), above), Align.AlignCenter, first.width(), px(6)),
                (QPointF(first.left(), middle.y()), RIGHT, self._side, -px(4)),
            ):
                metrics, word = QFontMetricsF(theme.font(size)), self._names.class_words[label]
                # A row has room for both ends of a name, and the last may tell it from the next.
                cut = (
                    Qt.TextElideMode.ElideMiddle if align == RIGHT else Qt.TextElideMode.ElideRight
                )
                word = metrics.elidedText(word, cut, room - px(15))
                box = canvas.text(word, at + QPointF(shift, 0), align, canvas.look.text, size)
                canvas.mark(box.left() - px(3), at.y(), class_mark(label, px(9)))

    def _draw_numbers(self) -> None:
        canvas, look, count = self._canvas, self._canvas.look, len(self._labels)
        cells, totals = np.array(self._counts.counts), self._counts.class_counts
        shares = cells / np.maximum(totals, 1)[:, None]
        self._draw_tints(shares)
        size = self._size_for(f"{max(totals):,}")
        if in_shares := size is None:
            size = self._size_for("100")
            canvas.text(tr("% of each row"), canvas.rect.topRight(), RIGHT, size=0.85)
        for (actual, predicted), cases in np.ndenumerate(cells):
            if size and (cases or count <= FEW):
                text = _whole_percent(shares[actual, predicted]) if in_shares else f"{cases:,}"
                middle = self._cell(actual, predicted).center()
                canvas.text(text, middle, colour=look.text if cases else look.muted, size=size)

        whole_size, corner = self._size_for("99.9%", 0.92), self._cell(count, count)
        is_roomy = whole_size is not None and whole_size >= 0.85
        size = whole_size if is_roomy else self._size_for("100", 0.92)
        below = corner.top() + min(corner.height() / 2, look.px(13))
        title = tr("precision") + " %" * (not is_roomy)
        canvas.text(title, QPointF(self._first.left() - look.px(4), below), RIGHT, size=0.85)
        for label in self._labels if size else ():
            assert size
            one, middle = self._counts.against_the_rest(label), self._cell(label, label).center()
            beside = QPointF(corner.left() + self._end, middle.y())
            canvas.text(percent(one.recall), beside, RIGHT, look.text, size)
            precision = (percent if is_roomy else _whole_percent)(one.precision)
            canvas.text(precision, QPointF(middle.x(), below), colour=look.text, size=size)

    def _draw_tints(self, shares: Floats) -> None:
        """One picture, since a box for each of 144 cells is too slow."""
        canvas, look, count = self._canvas, self._canvas.look, len(self._labels)
        is_right = np.eye(count, dtype=bool)[..., None]
        tints = np.where(is_right, channels(look.success), channels(look.error))
        strengths = (0.04 + 0.3 * np.sqrt(shares))[..., None]
        pixels = channels(look.card) * (1 - strengths) + tints * strengths
        area = self._first.united(self._cell(count - 1, count - 1))
        where = area.left(), area.right(), area.bottom(), area.top()
        canvas.picture(pixels.round().astype(np.uint8), where, smooth=False)
        gaps = [self._cell(n, n).topLeft() for n in self._labels[1:]]
        xs, ys, stroke = [p.x() for p in gaps], [p.y() for p in gaps], Stroke(look.card, 1)
        canvas.segments((xs, area.top()), (xs, area.bottom()), stroke)
        canvas.segments((area.left(), ys), (area.right(), ys), stroke)

    def _describe(self, pointer: QPointF) -> None:
        offset = pointer - self._first.topLeft()
        actual = int(offset.y() // self._first.height())
        predicted = int(offset.x() // self._first.width())
        if actual in self._labels and predicted in self._labels:
            text = tr("actual {actual}\npredicted {predicted}\n{count:,} of {total:,}").format(
                actual=class_name(self._names, actual),
                predicted=class_name(self._names, predicted),
                count=self._counts.counts[actual][predicted],
                total=self._counts.class_counts[actual],
            )
            self._canvas.callout(text, pointer)
