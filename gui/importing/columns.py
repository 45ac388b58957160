"""The import preview's list of columns: a tick, a kind, a summary and a missing count for each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem

from engine.limits import MAX_LEVELS
from engine.messages import shortened, tr
from engine.tables import ColumnChoice, ColumnSummary, Table, TableColumn
from engine.tables.table import Wanted
from gui.look import theme
from gui.widgets.basic import Choices
from gui.widgets.dialogs import RowTable

NAME, KIND, VALUES, MISSING = range(4)
LEVELS_NAMED = 4
MOST_OFFERED_LEVELS = 20  # a column with more numbers is hardly a category


class PlainTable(RowTable):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setDefaultSectionSize(theme.current().px(25))
        self.horizontalHeader().setSectionsClickable(False)


class FirstRows(PlainTable):
    MOST_COLUMNS = 200

    def show_table(self, table: Table) -> None:
        shown = table.columns[: self.MOST_COLUMNS]
        self.clear()
        self.setColumnCount(len(shown))
        self.setRowCount(len(table.preview))
        self.setHorizontalHeaderLabels([shortened(each.name, 40) for each in shown])
        for down, cells in enumerate(table.preview):
            for across, cell in enumerate(cells[: len(shown)]):
                item = QTableWidgetItem(shortened(cell, 60))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.setItem(down, across, item)
        self.horizontalHeader().setMinimumSectionSize(theme.current().px(64))
        self.resizeColumnsToContents()


class PreviewColumns(PlainTable):
    """Shows a choice, and calls back with the one that the user makes of it."""

    def __init__(
        self,
        chosen: Callable[[ColumnChoice], None],
        keep_apart: Callable[[tuple[Wanted, ...]], None],
    ) -> None:
        super().__init__(tr("Columns"))
        self._chosen, self._keep_apart = chosen, keep_apart
        self._choice = ColumnChoice()
        self._columns: Sequence[TableColumn] = ()
        self._usable: list[int] = []
        self.kinds: dict[int, Choices] = {}
        self.spellings: dict[int, Choices] = {}
        self.setMouseTracking(True)
        self.setIconSize(QSize(1, 1) * theme.current().px(17))
        self.setColumnCount(4)
        self.setHorizontalHeaderLabels([tr("Feature"), tr("Kind"), tr("Values"), tr("Missing")])
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(VALUES, QHeaderView.ResizeMode.Stretch)
        self.cellClicked.connect(lambda index, _: self.toggle(index))
        self.cellDoubleClicked.connect(lambda index, _: self.toggle(index))

    def show_table(self, table: Table, summaries: Sequence[ColumnSummary]) -> None:
        self._columns, self.kinds, self.spellings = table.columns, {}, {}
        self._usable = [
            index
            for index, column in enumerate(table.columns)
            if column.numeric or column.merged or 1 < len(column.classes) <= MAX_LEVELS
        ]
        self.setRowCount(0)
        self.setRowCount(len(table.columns))
        for index, (column, summary) in enumerate(zip(table.columns, summaries, strict=True)):
            missing = f"{summary.missing:,}" if summary.missing else ""
            texts = shortened(column.name, 60), "", _values(column, summary), missing
            for across, text in enumerate(texts):
                item = QTableWidgetItem(text)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                self.setItem(index, across, item)
            if not column.numeric and (column.merged or index in table.layout.keep_apart):
                self._show_spellings(index, table.layout.keep_apart)
        px = theme.current().px
        self.resizeColumnToContents(NAME)
        self.setColumnWidth(NAME, min(px(230), max(px(110), self.columnWidth(NAME) + px(40))))
        self.setColumnWidth(KIND, px(116))
        self.setColumnWidth(MISSING, px(64))

    def show_choice(self, choice: ColumnChoice) -> None:
        self._choice = choice
        colours = theme.current()
        roles = {choice.y: tr("Predicted")} | dict.fromkeys(choice.counts.values(), tr("Counts"))
        usable = set(self._usable)
        gap = QPixmap(self.iconSize())  # keeps the names in line
        gap.fill(Qt.GlobalColor.transparent)
        no_box = QIcon(gap)
        for index, column in enumerate(self._columns):
            is_feature = index in choice.x
            can_tick = index in usable and index not in roles
            state = Qt.CheckState.Checked if is_feature else Qt.CheckState.Unchecked
            self._cell(index, NAME).setData(
                Qt.ItemDataRole.CheckStateRole, state if can_tick else None
            )
            self._cell(index, NAME).setIcon(QIcon() if can_tick else no_box)
            has_options = is_feature and column.numeric and not column.nominal
            most = MAX_LEVELS if index in choice.categories else MOST_OFFERED_LEVELS
            self._show_kind(index, has_options and 2 < len(column.classes) <= most)
            kind = roles.get(index) or _kind(column, index in usable)
            self._cell(index, KIND).setText("" if index in self.kinds | self.spellings else kind)
            for across in range(self.columnCount()):
                cell = self._cell(index, across)
                cell.setForeground(
                    QColor(colours.text if is_feature or index in roles else colours.muted)
                )
                cell.setBackground(QColor(colours.chosen if index in roles else colours.card))

    def toggle(self, index: int) -> None:
        self._tick({*self._choice.x} ^ {index})

    def tick_all(self, on: bool) -> None:
        self._tick({index for index in self._usable if on and self._columns[index].candidate})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentRow() >= 0:
            self.toggle(self.currentRow())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # for the dialog's Import
        else:
            super().keyPressEvent(event)

    def _tick(self, wanted: set[int | str]) -> None:
        choice = self._choice
        taken = (choice.y, *choice.counts.values())
        x = tuple(index for index in self._usable if index in wanted and index not in taken)
        if set(x) != set(choice.x):
            self._chosen(choice.with_features(x))

    def _cell(self, index: int, across: int) -> QTableWidgetItem:
        cell = self.item(index, across)
        assert cell is not None
        return cell

    def _show_kind(self, index: int, has_options: bool) -> None:
        if has_options and index not in self.kinds:
            options = {False: tr("Number"), True: tr("Category")}
            tip = tr("As a category, each value gets a weight of its own.")
            self.kinds[index] = Choices(tr("Kind"), options, partial(self._set_kind, index), tip)
            self.kinds[index].setProperty("small", True)
            self.setCellWidget(index, KIND, self.kinds[index])
        if has_options:
            self.kinds[index].show_value(index in self._choice.categories)
        elif self.kinds.pop(index, None):
            self.removeCellWidget(index, KIND)

    def _show_spellings(self, index: int, apart: tuple[Wanted, ...]) -> None:
        others = tuple(each for each in apart if each != index)
        box = self.spellings[index] = Choices(
            tr("Spellings"),
            {False: tr("Merge alike"), True: tr("Keep apart")},
            lambda is_apart: self._keep_apart((*others, index) if is_apart else others),
            tr("Whether spellings such as AA, Aa and aa are one level or several."),
        )
        box.setProperty("small", True)
        box.show_value(index in apart)
        self.setCellWidget(index, KIND, box)

    def _set_kind(self, index: int, is_category: bool) -> None:
        choice = self._choice
        others = tuple(each for each in choice.categories if each != index)
        references = tuple(each for each in choice.references if each[0] != index)
        categories = (*others, index) if is_category else others
        self._chosen(replace(choice, categories=categories, references=references))


def _kind(column: TableColumn, is_usable: bool) -> str:
    if not column.candidate:
        return tr("Id") if column.classes or column.example or column.numeric else tr("Empty")
    if column.numeric and not column.nominal:
        return tr("Number")
    return tr("Category") if is_usable else tr("Text")


def _values(column: TableColumn, summary: ColumnSummary) -> str:
    classes = column.classes
    if summary.span and not 0 < len(classes) <= LEVELS_NAMED:
        low, high = (_number(value) for value in summary.span)
        return tr("{low} to {high}").format(low=low, high=high)
    if not classes:
        return f"{shortened(column.example, 40)}, …" if column.example else ""
    spelt = {each[0]: " = ".join(each) for each in column.merged}
    named = ", ".join(shortened(spelt.get(name, name), 24) for name in classes[:LEVELS_NAMED])
    if len(classes) <= LEVELS_NAMED:
        return named
    return tr("{count} values: {values}, …").format(count=len(classes), values=named)


def _number(value: float) -> str:
    text = f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.5g}"
    return text.replace("-", "−")
