"""A list of columns, each with a tick, a note and a button for its options."""

import html
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from engine.messages import shortened, tr
from gui.look import theme
from gui.look.icons import icon

Index = QModelIndex | QPersistentModelIndex
NOTE = Qt.ItemDataRole.UserRole
ROW_HEIGHT = 23
MOST_ROWS, SCROLLED_ROWS = 10, 8


class Entry(NamedTuple):
    name: str
    is_ticked: bool
    note: str
    details: str


class _Row(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.current().px(ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, area = theme.current(), option.rect
        px, middle = look.px, Qt.AlignmentFlag.AlignVCenter
        is_ticked = index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked.value
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.hover))
            painter.drawRoundedRect(area, 4, 4)

        box = QRect(area.left() + 1, area.center().y() - px(7), px(16), px(16))
        painter.setPen(QColor(look.accent if is_ticked else look.muted))
        painter.setBrush(QColor(look.accent if is_ticked else look.card))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        if is_ticked:
            icon("tick").paint(painter, box)
        icon("more", look.muted).paint(painter, box.translated(area.width() - px(20), 0))

        words, name, note = area.adjusted(px(25), 0, -px(23), 0), index.data(), index.data(NOTE)
        painter.setFont(theme.font(0.85))
        painter.setPen(QColor(look.muted))
        taken = painter.drawText(words, middle | Qt.AlignmentFlag.AlignRight, note).width()
        painter.setFont(theme.font())
        painter.setPen(QColor(look.text))
        room = words.width() - (taken + px(5) if note else 0)
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(words, middle, name)
        painter.restore()


class ColumnList(QListWidget):
    """It only reports what the user asks for. The ticks change when it is shown new entries."""

    def __init__(
        self, tick: Callable[[int], object], show_options: Callable[[int, QPoint], object]
    ) -> None:
        super().__init__()
        self._tick, self._show_options = tick, show_options
        self.setAccessibleName(tr("Features"))
        self.setAccessibleDescription(tr("Enter ticks a column; the menu key shows its options."))
        self.setItemDelegate(_Row(self))
        self.setUniformItemSizes(True)
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_entries(self, entries: list[Entry]) -> None:
        if len(entries) != self.count():
            self.clear()
            self.addItems([""] * len(entries))
            rows = len(entries) if len(entries) <= MOST_ROWS else SCROLLED_ROWS
            self.setFixedHeight(rows * theme.current().px(ROW_HEIGHT))
        for item, entry in zip(self._items(), entries, strict=True):
            name = shortened(entry.name, 200)
            item.setText(name)
            item.setData(NOTE, entry.note)
            item.setToolTip(f"<b>{html.escape(name)}</b><br>{html.escape(entry.details)}")
            item.setCheckState(
                Qt.CheckState.Checked if entry.is_ticked else Qt.CheckState.Unchecked
            )

    def show_matching(self, text: str) -> None:
        for item in self._items():
            item.setHidden(text.strip().casefold() not in item.text().casefold())

    def _items(self) -> list[QListWidgetItem]:
        return [self.item(number) for number in range(self.count())]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        number = self.indexAt(place).row()
        if number < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if place.x() > self.viewport().width() - theme.current().px(24):
            self._show_options(number, event.globalPosition().toPoint())
        else:
            self._tick(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self._show_options(index.row(), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._tick(self.currentRow())
        else:
            super().keyPressEvent(event)
