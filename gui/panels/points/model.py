"""The table's contents, of which only the cells that are asked for are worked out."""

from collections.abc import Sequence

from engine.maths.arrays import Ints
from engine.runs.snapshot import Snapshot
from gui.panels.points import columns


class PointsModel:
    """A row for each point, and a last one for the totals."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.count, self.places = 0, 4
        self.label = 0  # the class whose numbers are on show, if there are more than two
        self.order: Ints | None = None
        self.show(snapshot)

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.stepping = columns.stepping_points(snapshot)
        self._totals = columns.totals(snapshot, self.label)
        self._writers = columns.writers(snapshot, self.places)

    def indices(self, rows: Ints) -> Ints:
        """Of the points in these rows."""
        return rows if self.order is None else self.order[rows]

    def texts(self, rows: Ints, wanted: Sequence[int]) -> dict[int, list[str]]:
        """For each wanted column, its cells in these rows and then its total."""
        values = columns.values(self.snapshot, self.label, self.indices(rows), self.stepping)
        texts = {}
        for column in wanted:
            write, total = self._writers[column], self._totals.get(column)
            texts[column] = [columns.text_of(value, write) for value in values[column].tolist()]
            texts[column].append("" if total is None else columns.text_of(total, write))
        return texts
