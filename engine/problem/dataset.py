"""The table of points, as an immutable value that is cheap to edit.

A run remembers the points of every moment, and a drag makes sixty versions a second. So a
version stores only a patch on an earlier one. Each point keeps its row number for ever; a removed
point's row is marked dead.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from engine import limits
from engine.column import Column
from engine.labelling import Labelling
from engine.maths.arrays import Bools, Codes, Floats, Ints
from engine.messages import InputError, tr


@dataclass(frozen=True, slots=True)
class Names:
    """What things are called. Empty text means the app's own name."""

    columns: tuple[Column, ...] = (Column(), Column())
    label: str = ""
    classes: tuple[str, ...] = ("", "")  # one for each class, with or without points
    credit: str = ""
    from_table: bool = False  # rather than drawn on the canvas
    squares_yes_no: bool = False  # Work from earlier releases has the powers of 0/1 columns.
    missing: tuple[str, ...] = ()  # the table's codes for a missing cell
    label_position: int | None = None  # among the table's columns
    labelling: Labelling = field(default=Labelling())

    @property
    def class_words(self) -> list[str]:
        """Each class's name, or else its number."""
        return [name or str(label) for label, name in enumerate(self.classes)]


@dataclass(frozen=True, eq=False, slots=True)
class Patch:
    """New contents for some rows; for all of them if `rows` is None.

    `x` has a row for each column of the table, with NaN for a missing cell.
    """

    rows: Ints | None
    x: Floats
    y: Codes
    alive: Bools

    def then(self, later: "Patch") -> "Patch":
        assert self.rows is not None and later.rows is not None
        rows, newest = np.unique(np.concatenate([later.rows, self.rows]), return_index=True)
        return Patch(
            rows,
            np.concatenate([later.x, self.x], axis=1)[:, newest],
            np.concatenate([later.y, self.y])[newest],
            np.concatenate([later.alive, self.alive])[newest],
        )


@dataclass(frozen=True, eq=False, slots=True)
class Dataset:
    patch: Patch
    size: int  # rows, dead ones included
    names: Names
    parent: "Dataset | None" = None
    edits: int = 0
    # In the original of a table that counts successes: the table's row that each point came from.
    table_rows: Ints | None = None
    # In the original, where a rule on numbers gives the classes: each point's number.
    label_values: Floats | None = None
    lines: Ints | None = None  # where its points stand in the file that it was just read from
    findings: dict[str, Any] = field(default_factory=dict, init=False)  # kept as long as it is

    @staticmethod
    def of(
        x: Floats, y: Codes | Bools, names: Names = Names(), table_rows: Ints | None = None
    ) -> "Dataset":
        """Columns that are named but not given in `x` hold zeros."""
        check_size(len(y))
        _check_values(x)
        if len(x) < len(names.columns):
            x = np.vstack([x, np.zeros((len(names.columns) - len(x), len(y)))])
        x, y = np.ascontiguousarray(x, np.float64), np.asarray(y, np.uint8)
        whole = Patch(None, x, y, np.ones(len(y), dtype=bool))
        return Dataset(whole, len(y), names, table_rows=table_rows)

    @staticmethod
    def empty() -> "Dataset":
        return Dataset.of(np.zeros((2, 0)), np.zeros(0, dtype=bool))

    @property
    def original(self) -> "Dataset":
        """The version that the edits began from: the same for all versions of one table."""
        return self.parent.original if self.parent else self

    def place_of(self, row: int) -> str:
        """For a message."""
        lines = self.original.lines
        if lines is not None and row < len(lines):
            return tr(" on line {line}").format(line=lines[row])
        return tr(" in row {row}").format(row=row + 1)

    def lineage(self) -> list["Dataset"]:
        """The versions whose patches make this one, oldest first."""
        return [*(self.parent.lineage() if self.parent else []), self]

    def assembled(self) -> Patch:
        """Every row. This copies the table, so a problem keeps the result."""
        if self.parent is None:
            return self.patch
        x = np.zeros((len(self.names.columns), self.size))
        y, alive = np.zeros(self.size, dtype=np.uint8), np.zeros(self.size, dtype=bool)
        for version in self.lineage():
            patch = version.patch
            rows = slice(version.size) if patch.rows is None else patch.rows
            x[:, rows], y[rows], alive[rows] = patch.x, patch.y, patch.alive
        return Patch(None, x, y, alive)

    def written(self, rows: Ints, x: Floats, y: Codes | Bools, alive: bool = True) -> "Dataset":
        """With new contents in these rows, which may go on past the last."""
        _check_values(x)
        size = max(self.size, int(rows.max(initial=-1)) + 1)
        return self._patched(
            Patch(rows, x, np.asarray(y, np.uint8), np.full(len(rows), alive)), size
        )

    def with_classes_swapped(self) -> "Dataset":
        """Of two classes."""
        table, (zero, one) = self.assembled(), self._lasting_class_names()
        swapped, names = replace(table, y=1 - table.y), replace(self.names, classes=(one, zero))
        rows = self.table_rows_now(table)
        return replace(self.original, patch=swapped, size=self.size, names=names, table_rows=rows)

    def table_rows_now(self, assembled: Patch) -> Ints | None:
        """`table_rows` after the edits. A point that was added or moved is a row of its own."""
        original = self.original
        if original is self or original.table_rows is None:
            return original.table_rows
        rows = original.table_rows.max() + 1 + np.arange(self.size)
        before, now = original.patch.x, assembled.x[:, : original.size]
        is_in_place = ((now == before) | (np.isnan(now) & np.isnan(before))).all(axis=0)
        np.copyto(rows[: original.size], original.table_rows, where=is_in_place)
        return np.unique(rows, return_inverse=True)[1]

    def with_class_added(self) -> "Dataset":
        """It comes last, and has no points yet."""
        count, taken = len(self.names.classes), self.names.class_words
        if count == limits.MAX_CLASSES:
            raise InputError(tr("The limit is {most} classes.").format(most=limits.MAX_CLASSES))
        number = next(each for each in range(count, 3 * count) if str(each) not in taken)
        classes = (*self.names.classes, "" if number == count else str(number))
        same = self.written(np.zeros(0, np.int64), self.patch.x[:, :0], self.patch.y[:0])
        return replace(same, names=replace(self.names, classes=classes))

    def without_class(self, label: int) -> "Dataset":
        """Its points go too, and the later classes move down by one."""
        table, classes = self.assembled(), list(self._lasting_class_names())
        if len(classes) == 2:
            raise InputError(tr("A model needs at least two classes."))
        del classes[label]
        kept = table.y != label
        y = table.y[kept] - (table.y[kept] > label)
        whole = Patch(None, table.x.compress(kept, axis=1), y, table.alive[kept])
        return Dataset(whole, len(y), replace(self.names, classes=tuple(classes)))

    def _lasting_class_names(self) -> tuple[str, ...]:
        """When a class gets another number. Drawn points merely change colour."""
        names = self.names
        return tuple(names.class_words) if names.from_table or any(names.classes) else names.classes

    def _patched(self, patch: Patch, size: int) -> "Dataset":
        # Patches merge as a binary counter carries, so that n edits leave only log n to apply.
        parent, edits = self, self.edits + 1
        while parent.parent is not None and parent.edits > edits & (edits - 1):
            patch, parent = parent.patch.then(patch), parent.parent
        return Dataset(patch, size, self.names, parent, edits)


def check_size(count: int) -> None:
    if count > limits.MAX_ROWS:
        raise InputError(tr("The limit is {most:,} points.").format(most=limits.MAX_ROWS))


def out_of_range() -> InputError:
    message = tr("Coordinates must be numbers between −{most:g} and {most:g}.")
    return InputError(message.format(most=limits.MAX_COORDINATE))


def _check_values(x: Floats) -> None:
    least, most = np.fmin.reduce(x, None, initial=0), np.fmax.reduce(x, None, initial=0)
    if max(-least, most) > limits.MAX_COORDINATE:
        raise out_of_range()
