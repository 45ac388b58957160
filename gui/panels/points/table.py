"""A sortable table with its totals pinned beneath, in which no number is ever cut."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication

from engine.maths.arrays import Ints
from engine.messages import InputError, tr
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from gui.look import theme
from gui.panels.points import columns
from gui.panels.points.model import PointsModel
from gui.panels.points.sizing import GAP, STRIPE, ColumnSizes
from gui.panels.points.typing_in import CellEditor
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.number_table import LEFT, RIGHT, Heading, NumberTable

MOST_COPIED = 50_000


class PointsTable(NumberTable):
    def __init__(
        self, session: Session, analyses: Analyses, follow: Callable[[int], object]
    ) -> None:
        """`follow` is given the number of a parameter whose total is clicked."""
        super().__init__(tr("Points"))
        self.session, self._analyses, self._follow = session, analyses, follow
        self._model = PointsModel(session.snapshot)
        self._sizes = ColumnSizes(self, self._model)
        self.editor = CellEditor(session, self.viewport())
        self._shape: object = None
        self._headings: list[tuple[str, str]] = []
        self._followed: int | None = None
        self._marked: int | None = None
        self._shown_hover: int | None = None
        self._rows = np.arange(0)  # those in view, and their texts by column
        self.cells: dict[int, list[str]] = {}
        self._pens: list[QColor] = []
        self.copy_asked.connect(self.copy)
        self.setMinimumHeight(1)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(lambda *_: session.request_frame())

    @property
    def least_height(self) -> int:
        """For the titles, three points and the totals."""
        bar = self.horizontalScrollBar()
        below = bar.height() if bar.isVisible() else 0
        return self.horizontalHeader().height() + 4 * self.row_height + below + 1

    def refresh(self, label: int, followed: int | None, spelt_out: int | None) -> None:
        """`followed` is a term of this class, and `spelt_out` the lasting row of a point."""
        model, snapshot = self._model, self.session.snapshot
        model.label, self._marked = label, spelt_out
        problem, self._followed = snapshot.problem, followed
        is_known = self._headings and problem == model.snapshot.problem
        headings = self._headings if is_known else columns.headings(problem)
        count = len(problem.points)
        hidden = columns.hidden_columns(problem, self.session.view.points.working)
        is_reshaped = (headings, count) != (self._headings, model.count)
        self._headings, model.count = headings, count
        model.show(snapshot)
        model.order = self._order()
        if is_reshaped:
            scrolled = self.verticalScrollBar().value()
            self._sizes.is_busy = True  # until it has been told of the new columns
            self._sizes.headings = [Heading(*each) for each in headings]
            self.contents.reshape(self._sizes.headings, count and count + 1)
        shape = headings, count, hidden, problem.dataset.original, problem.settings
        if shape != self._shape:
            self._shape = shape
            self._sizes.start_afresh(hidden)
        if is_reshaped:
            self.verticalScrollBar().setValue(scrolled)
        if self.session.pointer.hovered != self._shown_hover:
            self._shown_hover = self.session.pointer.hovered
            if (row := self._hovered_row()) is not None and not self.underMouse():
                self._bring_into_view(row)
        self._write_cells()

    def show_total(self, parameter: int) -> None:
        column = columns.Places.of(self._model.snapshot.problem).first_share + parameter
        self.scrollTo(self.contents.index(max(self.rowAt(0), 0), column))

    def text(self, row: int, column: int) -> str:
        rows = np.arange(row, min(row + 1, self._model.count))
        return self._model.texts(rows, [column])[column][0] if self._model.count else ""

    def copy(self) -> None:
        model = self._model
        if model.count > MOST_COPIED:
            message = tr("Copy takes up to {most:,} points. For more, use File ▸ Export.")
            raise InputError(message.format(most=MOST_COPIED))
        if model.count:
            indices = model.indices(np.arange(model.count))
            QApplication.clipboard().setText(
                columns.as_spreadsheet_text(model.snapshot, model.label, indices)
            )

    def cell_area(self, row: int, column: int) -> QRect:
        """The row after the last point is that of the totals, which never scroll away."""
        slot = len(self._rows) if row == self._model.count else row - max(self.rowAt(0), 0)
        left, height = self.columnViewportPosition(column), self.row_height
        return QRect(left, slot * height, self.columnWidth(column), height)

    def _write_cells(self) -> None:
        """Of the rows in view. Wider columns can bring a scroll bar, and so change those."""
        model = self._model
        while True:
            first = max(self.rowAt(0), 0)
            room = self.viewport().height() // self.row_height - 1
            self._rows = np.arange(first, min(first + room, model.count))
            self.cells = model.texts(self._rows, self._sizes.wanted()) if model.count else {}
            if not self._sizes.make_room(self.cells):
                break
        look, held_out = theme.current(), model.snapshot.problem.split.held_out
        are_out = [*held_out[model.indices(self._rows)].tolist(), False]
        self._pens = [QColor(look.muted if is_out else look.text) for is_out in are_out]
        self.viewport().update()

    def _order(self) -> Ints | None:
        header, model = self.horizontalHeader(), self._model
        column, snapshot, label = header.sortIndicatorSection(), model.snapshot, model.label
        if not 0 <= column < len(self._headings):
            return None
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = self._analyses.row_order.ask(
            (snapshot.key, label, column, descending),
            lambda _: columns.order_by(snapshot, label, column, descending),
            quick=snapshot.problem.work <= 4_000,
        )
        return order if order is not None and len(order) == model.count else None

    def _bring_into_view(self, row: int) -> None:
        """With the row beneath it, which the totals cover."""
        for each in (min(row + 1, self._model.count), row):
            self.scrollTo(self.contents.index(each, max(self.columnAt(1), 0)))

    def _hovered_row(self) -> int | None:
        model, row = self._model, self.session.pointer.hovered
        index = model.snapshot.problem.points.index_of(self._marked if row is None else row)
        if index is None or model.order is None:
            return index
        return int(np.flatnonzero(model.order == index)[0])

    def _index_in(self, row: int) -> int:
        return int(self._model.indices(np.array([row]))[0])

    def hover_row(self, row: int) -> None:
        points = self._model.snapshot.problem.points
        is_point = 0 <= row < self._model.count
        self.session.pointer.hover(int(points.rows[self._index_in(row)]) if is_point else None)

    def _row_under(self, place: QPoint) -> int:
        slot = place.y() // self.row_height
        if 0 <= slot < len(self._rows):
            return int(self._rows[slot])
        return self._model.count if slot == len(self._rows) else -1

    def _edit(self, row: int, column: int) -> None:
        problem = self._model.snapshot.problem
        entered = [*problem.settings.features, None]
        if 0 <= row < self._model.count and 0 <= column < len(entered):
            area = self.cell_area(row, column)
            self.editor.open(problem, self._index_in(row), entered[column], area)

    def paint_grounds(self, painter: QPainter) -> None:
        model, look = self._model, theme.current()
        problem, height, width = model.snapshot.problem, self.row_height, self.viewport().width()
        labels, hovered = problem.points.y[model.indices(self._rows)], self._hovered_row()
        for slot, (row, label) in enumerate(zip(self._rows.tolist(), labels.tolist(), strict=True)):
            if row == hovered or row % 2:
                fill = look.chosen if row == hovered else look.window
                painter.fillRect(0, slot * height, width, height, QColor(fill))
            painter.fillRect(0, slot * height + 2, STRIPE, height - 4, QColor(look.classes[label]))
        painter.fillRect(0, len(self._rows) * height, width, height, QColor(look.hover))
        if self._followed is not None:
            column = columns.Places.of(problem).first_share + self._followed
            painter.fillRect(self.cell_area(model.count, column), QColor(look.chosen))
        painter.fillRect(0, len(self._rows) * height, width, 1, QColor(look.muted))
        if self.hasFocus() and (current := self.currentIndex()).isValid():
            painter.setPen(QColor(look.link))
            painter.drawRect(self.cell_area(current.row(), current.column()).adjusted(0, 0, -1, -1))
        self._paint_totals_title(painter)

    def _paint_totals_title(self, painter: QPainter) -> None:
        totalled = [column for column, texts in self.cells.items() if texts[-1]]
        room = min([self.viewport().width(), *map(self.columnViewportPosition, totalled)]) - GAP
        title = columns.totals_title(self._model.snapshot)
        painter.setFont(self._sizes.font)
        painter.setPen(QColor(theme.current().muted))
        line = QRect(GAP, len(self._rows) * self.row_height, room, self.row_height)
        for text in (title, title[0]):
            if painter.fontMetrics().horizontalAdvance(text) <= room:
                painter.drawText(line, LEFT, text)
                break

    def paint_cell(self, painter: QPainter, cell: QRect, row: int, column: int) -> None:
        """By its place in view, since the totals cover the last row there."""
        slot, texts = cell.top() // cell.height(), self.cells.get(column, ())
        if slot >= len(texts):
            return
        text, shown = texts[slot], cell.intersected(self.viewport().rect())
        if shown.width() < cell.width():  # Part of a number would read as another number.
            text = "…" if text and shown.width() >= 3 * GAP else ""
        painter.setFont(self._sizes.font)
        painter.setPen(self._pens[slot])
        painter.drawText(shown.adjusted(0, 0, -GAP // 2, 0), RIGHT, text)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.editor.field.clearFocus()
        super().scrollContentsBy(dx, dy)
        if not self._sizes.is_busy:
            self._write_cells()

    def showEvent(self, event: QEvent) -> None:
        self.session.request_frame()

    def hideEvent(self, event: QHideEvent) -> None:
        """The snapshot would keep the arrays of a table that is edited meanwhile."""
        if not event.spontaneous():  # A minimised window would come back empty.
            self._shape, self._model.count, self._model.order = None, 0, None
            self._model.label = 0
            self._model.show(take_snapshot(Run.start(Problem.blank())))
            self._write_cells()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._sizes.is_busy:
            self._sizes.follow_width()
            self._write_cells()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hover_row(self._row_under(event.position().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, model = event.position().toPoint(), self._model
        parameter = self.columnAt(place.x()) - columns.Places.of(model.snapshot.problem).first_share
        self.editor.field.clearFocus()
        if parameter >= 0 and self._followed is not None:
            self._follow(parameter)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        self._edit(self._row_under(place), self.columnAt(place.x()))
        event.setAccepted(self.editor.field.isVisible())  # Otherwise the panel fills the window.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        header, column = self.horizontalHeader(), max(self.currentIndex().column(), 0)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._edit(self.currentIndex().row(), column)
        elif event.key() == Qt.Key.Key_S:
            ascending = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            again = header.sortIndicatorSection() == column and ascending
            header.setSortIndicator(column, Qt.SortOrder(int(again)))
        else:
            super().keyPressEvent(event)
            self.hover_row(self.currentIndex().row())
            if self.currentIndex().isValid():
                self._bring_into_view(self.currentIndex().row())
