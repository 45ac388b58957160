"""Qt's model, view and delegate, for tables whose numbers change with every frame."""

from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gui.widgets.basic import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft.value | Qt.AlignmentFlag.AlignVCenter.value
RIGHT = Qt.AlignmentFlag.AlignRight.value | Qt.AlignmentFlag.AlignVCenter.value
SCROLL_BAR = 11
_ROOT = QModelIndex()


class Heading(NamedTuple):
    title: str
    tip: str


class TextModel(QAbstractTableModel):
    """It holds no cells, so a million rows cost nothing."""

    def __init__(self, table: "NumberTable") -> None:
        super().__init__(table)
        self._table, self._rows = table, 0
        self.headings: list[Heading] = []

    def reshape(self, headings: list[Heading], rows: int) -> None:
        if (headings, rows) != (self.headings, self._rows):
            self.beginResetModel()
            self.headings, self._rows = headings, rows
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if index.isValid() and role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self._table.text(index.row(), index.column())
        if index.isValid() and role == Role.ToolTipRole:
            return plain_tip(self._table.tip(index.row(), index.column()))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> str | None:
        if orientation == Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        if role == Role.ToolTipRole:
            return plain_tip(self.headings[section].tip)
        return self.headings[section].title if role == Role.DisplayRole else None


class _CellDelegate(QStyledItemDelegate):
    """The stock one asks Python seven questions a cell, too many for sixty frames a second."""

    def __init__(self, table: "NumberTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.paint_cell(painter, option.rect, index.row(), index.column())


class NumberTable(QTableView):
    """A subclass says what is in a cell and how it looks, and gives each column its width."""

    copy_asked = Signal()

    def __init__(self, name: str, header: QHeaderView | None = None) -> None:
        super().__init__()
        if header:
            self.setHorizontalHeader(header)
        self.contents = TextModel(self)
        self.setModel(self.contents)
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag(RIGHT))
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        for each in (self.verticalHeader(), self.horizontalHeader()):
            each.setMinimumSectionSize(1)
            each.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def tip(self, row: int, column: int) -> str:
        return ""

    def paint_grounds(self, painter: QPainter) -> None:
        """What lies behind the cells and runs across them."""

    def paint_cell(self, painter: QPainter, cell: QRect, row: int, column: int) -> None:
        raise NotImplementedError

    def hover_row(self, row: int) -> None:
        """−1 when the pointer is over none."""

    @property
    def row_height(self) -> int:
        return self.verticalHeader().defaultSectionSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.contents.rowCount():
            with QPainter(self.viewport()) as painter:
                self.paint_grounds(painter)
        super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hover_row(self.rowAt(event.position().toPoint().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self.hover_row(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_asked.emit()
        else:
            super().keyPressEvent(event)
