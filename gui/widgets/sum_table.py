"""A few rows of live numbers, painted by hand: labels would ask for a layout on every frame."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from gui.look import theme
from gui.widgets.number_table import LEFT, RIGHT, SCROLL_BAR

SIZE, LINE, GAP = 0.92, 15, 12
SIZES = SIZE, 0.8  # The smaller type is used where it spares scrolling.
Column = Sequence[str]  # its title, and then its numbers


def _width(texts: Column, size: float) -> int:
    advance = QFontMetrics(theme.font(size)).horizontalAdvance
    return max(map(advance, texts)) + theme.current().px(GAP * size / SIZE)


class SumTable(QAbstractScrollArea):
    """The first column names the rows, and stays put. The others widen as needed, and scroll."""

    clicked = Signal(int)  # on one of `columns`

    def __init__(self, name: str, ruled: int, pinned: int = 0) -> None:
        """A line is ruled above the row `ruled`. The last `pinned` columns stay put too."""
        super().__init__()
        self.heads: Column = ()
        self.columns: Sequence[Column] = []
        self._ruled, self._chosen, self._classes = ruled, -1, 0
        self._pinned, self._size = pinned, SIZE
        self._widths_by_size = {size: [0] for size in SIZES}
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_columns(
        self, heads: Column, columns: Sequence[Column], classes: int = 0, chosen: int = -1
    ) -> None:
        """The first so many columns are of classes, and are underlined in their colours."""
        if (heads, columns, chosen) == (self.heads, self.columns, self._chosen):
            return
        are_new = [each[0] for each in columns] != [each[0] for each in self.columns]
        # Digits are all as wide, so the longest text is the widest.
        longest = [heads, *([max(each[1:], key=len)] for each in columns)]
        for size, widths in self._widths_by_size.items():
            if are_new:
                widths[:] = [0, *(_width(each[:1], size) for each in columns)]
            widths[:] = map(max, widths.copy(), (_width(each, size) for each in longest))
        is_newly_chosen = chosen != self._chosen
        self.heads, self.columns, self._classes, self._chosen = heads, columns, classes, chosen
        self._fit()
        if is_newly_chosen and chosen >= 0:
            self._bring_into_view(chosen)
        self.viewport().update()

    @property
    def _widths(self) -> list[int]:
        return self._widths_by_size[self._size]

    def _fit(self) -> None:
        """It scrolls by whole columns, since part of a number would read as another number."""
        whole = (size for size in SIZES if sum(self._widths_by_size[size]) <= self.width())
        self._size = next(whole, SIZE)
        room = self.width() - self._widths[0]
        fitting = bisect(list(accumulate(self._widths[:0:-1])), room)
        hidden = max(len(self.columns) - max(fitting, 1 + self._pinned), 0)
        self.horizontalScrollBar().setRange(0, hidden)
        self.horizontalScrollBar().setPageStep(max(fitting, 1))
        rows = len(self.heads) * theme.current().px(LINE)
        self.setFixedHeight(rows + 4 + SCROLL_BAR * bool(hidden))

    def _bring_into_view(self, column: int) -> None:
        bar = self.horizontalScrollBar()
        if column not in self.places():
            bar.setValue(column)

    def places(self) -> dict[int, QRect]:
        """Of the columns in view."""
        places, left = {}, self._widths[0]
        widths, every = self._widths[1:], range(len(self.columns))
        pinned = every[len(every) - self._pinned :]
        wanted = [*pinned, *every[self.horizontalScrollBar().value() : pinned.start]]
        fitting = bisect(list(accumulate(widths[each] for each in wanted)), self.width() - left)
        for column in sorted(wanted[:fitting]):
            places[column] = QRect(left, 0, widths[column], self.viewport().height())
            left += widths[column]
        return places

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for column, place in self.places().items():
            if column < self._classes and place.contains(event.position().toPoint()):
                self.clicked.emit(column)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, places = theme.current(), self.places()
        line, margin = look.px(LINE), look.px(GAP) // 2
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(look.card))
            painter.setFont(theme.font(self._size))
            if self._chosen in places:
                painter.fillRect(places[self._chosen], theme.colour(look.chosen, 0.6))
            rule = QRect(0, self._ruled * line + 1, sum(self._widths), 1)
            painter.fillRect(rule, QColor(look.border))

            def write(texts: Column, place: QRect, side: int, title: str, rest: str) -> None:
                for row, text in enumerate(texts):
                    top = row * line + 3 * (row >= self._ruled)
                    painter.setPen(QColor(rest if row else title))
                    painter.drawText(QRect(place.x(), top, place.width(), line), side, text)

            write(self.heads, QRect(0, 0, self._widths[0], 0), LEFT, look.muted, look.muted)
            for column, place in places.items():
                title = look.text if column < self._classes else look.muted
                if column < self._classes:
                    under = QRect(place.x() + margin, line, place.width() - 2 * margin, 2)
                    painter.fillRect(under, QColor(look.classes[column]))
                write(
                    self.columns[column], place.adjusted(0, 0, -margin, 0), RIGHT, title, look.text
                )
