"""The points that a problem uses, and their division into training and hold-out sets.

Each array is made when it is first needed, and kept for as long as its owner is.
"""

from functools import cached_property

import numpy as np

from engine.maths.arrays import Bools, Codes, Floats, Ints
from engine.maths.rules import Rule
from engine.problem.dataset import Dataset, Patch
from engine.problem.settings import Settings


class Rows:
    """All rows of one version of the table, dead and incomplete ones too."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset

    @cached_property
    def contents(self) -> Patch:
        return self.dataset.assembled()

    @cached_property
    def living(self) -> int:
        return int(np.count_nonzero(self.contents.alive))


class Points:
    """The living rows that meet the rules and have every feature. `x` has a row for each column."""

    def __init__(self, table: Rows, features: frozenset[int], where: tuple[Rule, ...] = ()) -> None:
        self.table, self.features, self.where = table, features, where
        self._levels: dict[int, list[float]] = {}
        self._yes_no: dict[int, bool] = {}
        self.typical: dict[tuple[int, bool], float] = {}  # as far as worked out

    @cached_property
    def wanted(self) -> Bools:
        """For each row of the table, whether it meets the rules."""
        x = self.table.contents.x
        wanted = np.ones(x.shape[1], dtype=bool)
        for rule in self.where:
            wanted &= rule.holds(x[rule.column])
        return wanted

    @cached_property
    def complete(self) -> Bools:
        """For each row of the table, whether it is wanted and has every feature."""
        x = self.table.contents.x
        missing = ~self.wanted
        for column in self.features:
            missing |= np.isnan(x[column])
        return ~missing

    @cached_property
    def in_use(self) -> Bools:
        """For each row of the table, whether it is one of these points."""
        return self.table.contents.alive & self.complete

    @cached_property
    def x(self) -> Floats:
        every = self.table.contents.x
        return every if self.in_use.all() else every.compress(self.in_use, axis=1)

    @cached_property
    def y(self) -> Codes:
        every = self.table.contents.y
        return every if self.in_use.all() else every[self.in_use]

    def __len__(self) -> int:
        return len(self.y)

    @property
    def incomplete(self) -> int:
        """How many rows are left out for a missing feature."""
        return self.table.living - self.unwanted - len(self)

    @cached_property
    def unwanted(self) -> int:
        """How many rows the rules leave out."""
        return int(np.count_nonzero(self.table.contents.alive & ~self.wanted))

    @cached_property
    def rows(self) -> Ints:
        """Each point's lasting row number."""
        return np.flatnonzero(self.in_use)

    @cached_property
    def bounds(self) -> Floats:
        """The least and greatest value in each column."""
        return np.column_stack([np.fmin.reduce(self.x, axis=1), np.fmax.reduce(self.x, axis=1)])

    def levels(self, column: int) -> list[float]:
        """The different values of a feature, rising."""
        if column not in self._levels:
            self._levels[column] = np.unique(self.x[column]).tolist()
        return self._levels[column]

    def is_yes_no(self, column: int) -> bool:
        """Whether a table's numeric column held only 0 and 1 when it was opened, and still does."""
        dataset = self.table.dataset
        if not dataset.names.from_table or dataset.names.columns[column].levels:
            return False
        if column not in self._yes_no:
            findings, key = dataset.original.findings, f"yes or no {column}"
            if key not in findings:
                findings[key] = _only_0_and_1(dataset.original.patch.x[column])
            self._yes_no[column] = findings[key] and _only_0_and_1(self.x[column])
        return self._yes_no[column]

    def has_yes_no(self) -> bool:
        return any(map(self.is_yes_no, range(len(self.table.dataset.names.columns))))

    def index_of(self, row: int | None) -> int | None:
        """None for a point that is gone, or for no row at all."""
        if row is None or row >= len(self.in_use) or not self.in_use[row]:
            return None
        return int(np.searchsorted(self.rows, row))


def _only_0_and_1(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


class Split:
    def __init__(self, points: Points, settings: Settings) -> None:
        self.points, self.holds_out = points, settings.holds_out
        self.class_count = len(points.table.dataset.names.classes)
        self.share, self.seed = settings.holdout, settings.seed if settings.holdout else 0
        self.rule, self.table = settings.holdout_rule, settings.holdout_table
        self.key = points, self.share, self.seed, self.rule, self.table

    @cached_property
    def held_out(self) -> Bools:
        points = self.points
        if self.rule:
            return self.rule.holds(points.table.contents.x[self.rule.column])[points.in_use]
        if self.table:
            return (self.table.start <= points.rows) & (points.rows < self.table.stop)
        return self._drawn() if self.share else np.zeros(len(points), dtype=bool)

    def _drawn(self) -> Bools:
        """A share of each class: one point, drawn by the seed, from each run of 1 / share.

        The draw follows the order in which points arrived, so adding, moving or removing one
        moves no other.
        """
        points, y = self.points, self.points.table.contents.y
        held_out = np.zeros(len(y), dtype=bool)
        for label in range(self.class_count):
            members = np.flatnonzero((y == label) & points.complete)
            runs = int(len(members) * self.share) + 1
            with np.errstate(over="ignore"):
                edges = np.minimum(np.ceil(np.arange(runs + 1) / self.share - 1e-9), 1e15)
            edges[0] = 1  # The first point of a class always trains.
            place_in_run = np.random.default_rng([self.seed, label, 1]).random(runs)
            drawn = (edges[:-1] + place_in_run * np.diff(edges)).astype(np.int64)
            held_out[members[drawn[drawn < len(members)]]] = True
        return held_out if len(points) == len(y) else held_out[points.in_use]

    def rows(self, held_out: bool) -> Ints | None:
        """Where in the table the points of one set are; None if they are all of it."""
        points = self.points
        if not (held_out or self.holds_out) and points.in_use.all():
            return None
        return points.rows.compress(self.held_out == held_out)

    def values(self, chosen: Ints, held_out: bool) -> Floats:
        """The columns of some points of one set, without a copy of the others."""
        rows = self.rows(held_out)
        return self.points.table.contents.x.take(chosen if rows is None else rows[chosen], axis=1)

    def training_column(self, column: int) -> Floats:
        """One row of `training`, without a copy of the others."""
        values: Floats = self.points.table.contents.x[column]
        rows = self.rows(held_out=False)
        return values if rows is None else values.take(rows)

    @cached_property
    def training(self) -> tuple[Floats, Codes]:
        return self._part(held_out=False) if self.holds_out else (self.points.x, self.points.y)

    @property
    def holdout(self) -> tuple[Floats, Codes]:
        return self._part(held_out=True)

    @cached_property
    def class_counts(self) -> tuple[int, ...]:
        """Among the training points."""
        y, trains, labels = self.points.y, ~self.held_out, range(self.class_count)
        return tuple(int(np.count_nonzero((y == label) & trains)) for label in labels)

    @property
    def empty_classes(self) -> tuple[int, ...]:
        return tuple(label for label, count in enumerate(self.class_counts) if not count)

    @property
    def trainable(self) -> bool:
        """Two classes with points are enough, so training goes on when another is added."""
        return len(self.class_counts) - len(self.empty_classes) >= 2

    def _part(self, held_out: bool) -> tuple[Floats, Codes]:
        table, rows = self.points.table.contents, self.points.rows[self.held_out == held_out]
        return table.x.take(rows, axis=1), table.y[rows]
