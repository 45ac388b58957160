"""The table's type and column widths: as large and as precise as the room allows."""

from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetrics

from engine.maths.features import subscripted
from engine.messages import shortened
from gui.look import theme
from gui.panels.points.columns import LONGEST_NAME, Places
from gui.panels.points.model import PointsModel
from gui.widgets.number_table import SCROLL_BAR, Heading, NumberTable

GAP = 6
STRIPE = 3  # in the class's colour, at the start of a row
FEW_COLUMNS = 16  # More than this will scroll whatever the type.
SMALL = 0.85  # the size of the titles, and of the cells where room is short


class Style(NamedTuple):
    size: float  # of the type
    places: int
    is_whole: bool = True  # or else without P(true), which is only f or 1 − f again
    has_names: bool = True  # or else the features are x₁, x₂…, and named in their tips


class ColumnSizes:
    """A column grows to fit what it has shown, and does not shrink during training."""

    def __init__(self, table: NumberTable, model: PointsModel) -> None:
        self._table, self._model = table, model
        self._hidden = range(0)
        self.headings: list[Heading] = []  # in full
        self._styles = [Style(1.0, 4)]  # the one in use, then those to fall back on
        self._needed: dict[int, int] = {}  # by each column that is not hidden
        self._width = 0
        self.is_busy = False  # Resizing a column makes the table ask again.

    @property
    def font(self) -> QFont:
        return theme.font(self._styles[0].size)

    def start_afresh(self, hidden: range) -> None:
        self._hidden, self._width = hidden, self._table.width()
        scrolling = Style(SMALL, 4)
        self._styles = [scrolling]
        if self._table.contents.columnCount() - len(hidden) <= FEW_COLUMNS:
            # Presenter mode gives up its larger type before it gives up a column.
            scale = theme.current().scale
            smaller = [size / scale for size in (1.0, 0.92, SMALL) if size / scale < SMALL]
            larger = (
                [Style(1.25, 4), Style(1.0, 4), Style(1.0, 3)] if scale > 1 else [Style(1.0, 4)]
            )
            tight = [Style(size, 3) for size in (SMALL, *smaller)]
            self._styles = [*larger, Style(SMALL, 4), *tight]
            if not hidden:
                self._styles.append(tight[-1]._replace(is_whole=False))
            terms = self._model.snapshot.problem.terms
            if terms.count == len(terms.features):  # so that x₂ goes with w₂
                self._styles.append(self._styles[-1]._replace(has_names=False))
            self._styles.append(scrolling)
        self._begin_style()

    def follow_width(self) -> None:
        if self._table.width() != self._width:
            self.start_afresh(self._hidden)

    def wanted(self) -> list[int]:
        """The columns whose cells matter: all if they might all fit, and else those in view."""
        if len(self._needed) <= FEW_COLUMNS:
            return list(self._needed)
        first, last = self._table.columnAt(0), self._table.columnAt(self._table.viewport().width())
        return [each for each in self._needed if first <= each and (each <= last or last < 0)]

    def make_room(self, cells: dict[int, list[str]]) -> bool:
        """Whether anything changed, so that the cells must be written again."""
        width, before = QFontMetrics(self.font).horizontalAdvance, self._needed.copy()
        for column, texts in cells.items():
            stripe = 0 if column else STRIPE
            self._needed[column] = max(before[column], max(map(width, texts)) + GAP + stripe)
        if self._spare < 0 and len(self._styles) > 1:
            del self._styles[0]
            self._begin_style()
            return True
        if self._needed != before:
            self._apply()
        return self._needed != before

    @property
    def _spare(self) -> int:
        return self._width - SCROLL_BAR - sum(self._needed.values())

    def _begin_style(self) -> None:
        model, (size, places, is_whole, has_names) = self._model, self._styles[0]
        hidden = self._hidden if is_whole else [Places.of(model.snapshot.problem).likelihood]
        model.places = places
        model.show(model.snapshot)
        titles = theme.font(min(size, SMALL))
        width = QFontMetrics(titles).horizontalAdvance
        unnamed = 0 if has_names else Places.of(model.snapshot.problem).y
        headings = [
            Heading(subscripted("x", n + 1) if n < unnamed else shortened(title, LONGEST_NAME), tip)
            for n, (title, tip) in enumerate(self.headings)
        ]
        self._table.contents.headings = headings
        self._table.horizontalHeader().viewport().update()
        shown = (column for column in range(len(headings)) if column not in hidden)
        self._needed = {column: width(headings[column].title) + GAP for column in shown}
        if self._needed:
            self._needed[0] = max(self._needed[0], 2 * GAP) + GAP  # Beside the class's stripe.
        self.is_busy = True
        sheet = f"QHeaderView::section {{ font-size: {titles.pixelSize()}px; }}"
        if sheet != self._table.horizontalHeader().styleSheet():
            self._table.horizontalHeader().setStyleSheet(sheet)
        self._table.verticalHeader().setDefaultSectionSize(theme.current().px(22 * size))
        for column in range(len(headings)):
            self._table.setColumnHidden(column, column in hidden)
        self._apply()

    def _apply(self) -> None:
        self.is_busy = True
        is_scrolling = self._spare < 0 or len(self._needed) > FEW_COLUMNS
        extra = GAP if is_scrolling else self._spare // max(len(self._needed), 1)
        for column, needed in self._needed.items():
            self._table.setColumnWidth(column, needed + extra)
        self._table.updateGeometries()
        self.is_busy = False
