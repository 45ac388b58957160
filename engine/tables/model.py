"""The values that go into the reader and come out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.messages import InputError

Row = list[str]


class NeedsChoice(InputError):
    """The table can be read in several ways. The message lists them, with the option to give."""


class Block(NamedTuple):
    """A few thousand rows as the file has them, and the line on which each starts."""

    rows: list[Row]
    lines: Sequence[int]


@dataclass(frozen=True)
class Layout:
    """How a file is written. None means "work it out"."""

    sheet: str | None = None
    separator: str | None = None  # " " stands for any run of blanks
    header: bool | None = None
    encoding: str | None = None
    decimal: str | None = None


@dataclass(frozen=True)
class Choice:
    """What to use. A column is a name, a 1-based number as text, or an index into the columns."""

    x: tuple[str | int, ...] = ()
    y: str | int | None = None
    positive: str | None = None
    negative: str | None = None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numeric: bool  # most of its filled cells are numbers
    candidate: bool  # neither empty nor row names
    classes: tuple[str, ...]  # in default order, class 0 first; empty if there are too many
    decimal: str | None  # None if its numbers can be read in two ways
    example: str  # a cell to quote in a message about the column
    # One string for each block of rows: a string for each cell would take ten times the memory.
    packed: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Table:
    layout: Layout  # as resolved
    sheets: tuple[str, ...]
    columns: tuple[Column, ...]
    preview: list[Row] = field(repr=False)
    lines: NDArray[np.int64] = field(repr=False)  # where each row is in the file
    misfit_lines: NDArray[np.int64] = field(repr=False)  # rows of another width, which are not kept
    notes: tuple[str, ...]
    # Set if the sheet or the header is only a guess. `select` asks, so that a preview is possible.
    question: str | None

    @property
    def row_count(self) -> int:
        return len(self.lines)


@dataclass(frozen=True, eq=False)
class Selection:
    x: NDArray[np.float64]  # (features, rows)
    y: NDArray[np.bool_]
    feature_names: tuple[str, ...]
    label_name: str
    class_names: tuple[str, str]
    rows_dropped: int
    notes: tuple[str, ...]
