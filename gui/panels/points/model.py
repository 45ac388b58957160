"""The table's contents, of which only the cells that are asked for are worked out."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from engine.maths.arrays import Ints
from engine.messages import shortened
from engine.runs.snapshot import Snapshot
from gui.panels.points import columns
from gui.widgets.basic import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class PointsModel(QAbstractTableModel):
    """A row for each point, and a last one for the totals."""

    def __init__(self, snapshot: Snapshot, parent: QObject) -> None:
        super().__init__(parent)
        self.headings: list[tuple[str, str]] = []
        self.count, self.places = 0, 4
        self.order: Ints | None = None
        self.show(snapshot)

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.stepping = columns.stepping_points(snapshot)
        self._totals = columns.totals(snapshot)
        self._writers = columns.writers(snapshot, self.places)

    def indices(self, rows: Ints) -> Ints:
        """Of the points in these rows."""
        return rows if self.order is None else self.order[rows]

    def texts(self, rows: Ints, wanted: Sequence[int]) -> dict[int, list[str]]:
        """For each wanted column, its cells in these rows and then its total."""
        values = columns.values(self.snapshot, self.indices(rows), self.stepping)
        texts = {}
        for column in wanted:
            write, total = self._writers[column], self._totals.get(column)
            texts[column] = [columns.text_of(value, write) for value in values[column].tolist()]
            texts[column].append("" if total is None else columns.text_of(total, write))
        return texts

    def title(self, column: int) -> str:
        return shortened(self.headings[column][0], columns.LONGEST_NAME)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() or not self.count else self.count + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole) or not index.isValid():
            return None
        rows = np.arange(index.row(), min(index.row() + 1, self.count))
        return self.texts(rows, [index.column()])[index.column()][0]

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return plain_tip(self.headings[section][1])
        return self.title(section) if role == Role.DisplayRole else None
