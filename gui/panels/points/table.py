"""A sortable table that works out only the rows in view."""

import html

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from engine.maths.arrays import Ints
from engine.messages import InputError, tr
from engine.wording import shortened
from gui.look import theme
from gui.panels.points import columns
from gui.state.analyses import Analyses
from gui.state.session import Session

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
MOST_COPIED = 50_000
_ROOT = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.snapshot = session.snapshot
        self.headings: list[tuple[str, str]] = []
        self.count, self.places = 0, 4
        self.order: Ints | None = None

    def indices(self, rows: Ints) -> Ints:
        return rows if self.order is None else self.order[rows]

    def texts(self, rows: Ints) -> list[list[str]]:
        entered = len(self.snapshot.model.terms.features) + 1
        table = columns.values(self.snapshot, self.indices(rows)).T.tolist()
        # A point's share of the gradient is small, and always gets four places.
        places = [None] * entered + [self.places] * 5 + [4] * len(self.headings)
        return [list(map(columns.cell_text, row, places)) for row in table]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role in (Role.DisplayRole, Role.AccessibleTextRole) and index.isValid():
            return self.texts(np.array([index.row()]))[0][index.column()]
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        title, meaning = self.headings[section]
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return f"<qt>{html.escape(meaning)}</qt>"
        return shortened(title, 7) if role == Role.DisplayRole else None


class PointsTable(QTableView):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self.session, self._analyses = session, analyses
        self._model = _Model(session)
        self._model.setParent(self)
        self._hidden, self._font = range(0), theme.font()
        self._shown_hover: int | None = None
        self.setModel(self._model)
        self.setAccessibleName(tr("Points"))
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(1)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setTextElideMode(Qt.TextElideMode.ElideNone)
        header.setSortIndicatorClearable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(lambda *_: session.request_frame())

    def refresh(self) -> None:
        model, snapshot = self._model, self.session.snapshot
        headings, count = columns.headings(snapshot.problem), len(snapshot.problem.points)
        hidden = columns.hidden_columns(snapshot.problem, self.session.view.working)
        reshaped = (headings, count, hidden) != (model.headings, model.count, self._hidden)
        self._hidden = hidden
        if reshaped:
            scrolled = self.verticalScrollBar().value()
            model.beginResetModel()
        model.snapshot, model.headings, model.count = snapshot, headings, count
        model.order = self._order()
        if reshaped:
            model.endResetModel()
            self._size_columns()
            self.verticalScrollBar().setValue(scrolled)
        if self.session.pointer.hovered != self._shown_hover:
            self._shown_hover = self.session.pointer.hovered
            if (row := self._hovered_row()) is not None and not self.underMouse():
                self.scrollTo(model.index(row, max(self.columnAt(1), 0)))
        self.viewport().update()

    def copy(self) -> None:
        model = self._model
        if model.count > MOST_COPIED:
            message = tr("Copy takes up to {most:,} points. For more, use File ▸ Export.")
            raise InputError(message.format(most=MOST_COPIED))
        if model.count:
            text = columns.as_spreadsheet_text(
                model.snapshot, model.indices(np.arange(model.count))
            )
            QApplication.clipboard().setText(text)

    def _order(self) -> Ints | None:
        header, model = self.horizontalHeader(), self._model
        column, snapshot = header.sortIndicatorSection(), model.snapshot
        if not 0 <= column < len(model.headings):
            return None
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = self._analyses.row_order.ask(
            (snapshot, column, descending),
            lambda _: columns.order_by(snapshot, column, descending),
            quick=snapshot.problem.work <= 4_000,
        )
        return order if order is not None and len(order) == model.count else None

    def _size_columns(self) -> None:
        """As large and as precise as the width allows. Past that, the table scrolls."""
        model = self._model
        features, count = len(model.snapshot.model.terms.features), len(model.headings)
        shown = [column for column in range(count) if column not in self._hidden]
        for size, places in ((1.0, 4), (0.85, 4), (0.85, 3)):
            metrics, number = QFontMetrics(theme.font(size)), "−0." + "0" * places
            samples = ["−00.00"] * features + ["00"] + [number] * 5 + ["−0.0000"] * count
            widths = [metrics.horizontalAdvance(samples[column]) + 4 for column in shown]
            if (spare := self.width() - 12 - sum(widths)) >= 3 * len(shown):
                break
        model.places = places
        self._font = theme.font(size)
        self.verticalHeader().setDefaultSectionSize(theme.current().px(22 * size))
        for column in range(count):
            self.setColumnHidden(column, column in self._hidden)
        for column, width in zip(shown, widths, strict=True):
            self.setColumnWidth(column, width + max(spare, 0) // len(shown))

    def _hovered_row(self) -> int | None:
        model, row = self._model, self.session.pointer.hovered
        index = model.snapshot.problem.points.index_of(row)
        if index is None or model.order is None:
            return index
        return int(np.flatnonzero(model.order == index)[0])

    def _hover_row(self, row: int) -> None:
        model = self._model
        lasting = model.snapshot.problem.points.rows
        self.session.pointer.hover(
            int(lasting[model.indices(np.array([row]))[0]]) if row >= 0 else None
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        # Qt's own painting asks Python seven questions a cell, too many for sixty frames a second.
        model, look, first = self._model, theme.current(), self.rowAt(0)
        if first < 0:
            return
        height, size = self.rowHeight(first), self.viewport().size()
        rows = np.arange(first, min(first + size.height() // height + 2, model.count))
        spans = [
            (n, self.columnViewportPosition(n), self.columnWidth(n))
            for n in range(len(model.headings))
        ]
        spans = [span for span in spans if span[2] and -span[2] < span[1] < size.width()]
        labels = model.snapshot.problem.points.y[model.indices(rows)].tolist()
        hovered, top = self._hovered_row(), self.rowViewportPosition(first)
        align = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
        with QPainter(self.viewport()) as painter:
            painter.setFont(self._font)
            painter.setPen(QColor(look.text))
            for row, label, texts in zip(rows.tolist(), labels, model.texts(rows), strict=True):
                if row == hovered or row % 2:
                    fill = look.chosen if row == hovered else look.window
                    painter.fillRect(0, top, size.width(), height, QColor(fill))
                painter.fillRect(0, top + 2, 3, height - 4, QColor(look.classes[label]))
                for column, left, width in spans:
                    painter.drawText(QRect(left - 8, top, width + 4, height), align, texts[column])
                top += height

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover_row(self.rowAt(int(event.position().y())))

    def leaveEvent(self, event: QEvent) -> None:
        self.session.pointer.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        header, column = self.horizontalHeader(), max(self.currentIndex().column(), 0)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_S:
            ascending = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            again = header.sortIndicatorSection() == column and ascending
            header.setSortIndicator(column, Qt.SortOrder(int(again)))
        else:
            super().keyPressEvent(event)
            self._hover_row(self.currentIndex().row())
