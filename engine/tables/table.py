"""The values that go into the reader and come out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.labelling import Labelling
from engine.maths.forms import Form
from engine.maths.rules import Rule
from engine.messages import InputError

Row = list[str]
Numbers = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
Merge = tuple[tuple[int, int], tuple[int, int]]  # a merged cell's corners, as (row, column) from 0
Wanted = str | int  # a column's name, its number from 1 as text, or an index into the columns


class Advised(str):
    """A sentence, then what to type at the command line. The window has no such options."""

    cause: str
    in_window: str

    def __new__(cls, cause: str, advice: str = "", window_advice: str = "") -> Self:
        text = super().__new__(cls, f"{cause} {advice}".strip())
        text.cause, text.in_window = cause, f"{cause} {window_advice}".strip()
        return text


def without_advice(text: str) -> str:
    """A note or a refusal as the window shows it."""
    return text.in_window if isinstance(text, Advised) else text


class NeedsChoice(InputError):
    """The table can be read in several ways. The advice lists them, with the option to give."""

    def __init__(self, cause: str, advice: str = "", window_advice: str = "") -> None:
        super().__init__(Advised(cause, advice, window_advice))


class RowBlock(NamedTuple):
    """A few thousand rows as the file has them, and the line on which each starts."""

    rows: list[Row]
    lines: Sequence[int]

    @property
    def columns(self) -> list[Sequence[str]] | None:
        """None if the rows are of several widths."""
        try:
            return list(zip(*self.rows, strict=True))
        except ValueError:
            return None


class Unsplit(NamedTuple):
    """Lines without quotes. They are split only when needed: plain numbers never are."""

    text: str
    separator: str
    lines: Sequence[int]

    @property
    def rows(self) -> list[Row]:
        if self.separator != " ":
            return [line.split(self.separator) for line in self.text.split("\n")]
        # A no-break space marks thousands, and separates nothing.
        lines = self.text.replace("\t", " ").replace("\u3000", " ").split("\n")
        return [list(filter(None, line.split(" "))) for line in lines]

    @property
    def columns(self) -> list[Sequence[str]] | None:
        """The same as its rows give, from one split of the whole text."""
        separator = self.separator
        if separator == " ":
            return RowBlock(self.rows, self.lines).columns
        # Each line's end becomes a cell, and in a regular table those make a last column.
        cells = self.text.replace("\n", f"{separator}\n{separator}").split(separator)
        cells.append("\n")
        width = cells.index("\n")
        if cells[width :: width + 1] != ["\n"] * len(self.lines):
            return None
        return [cells[column :: width + 1] for column in range(width)]


@dataclass(frozen=True)
class Layout:
    """How a file is written. None means "work it out"."""

    sheet: str | None = None
    separator: str | None = None  # " " stands for any run of blanks
    header: bool | None = None
    encoding: str | None = None
    decimal: str | None = None
    missing: tuple[str, ...] = ()  # codes for a missing cell, such as 9999
    keep_apart: tuple[Wanted, ...] = ()  # columns in which each spelling is a level of its own


@dataclass(frozen=True)
class ColumnChoice:
    """What to use. Whatever is left open takes its default."""

    x: tuple[Wanted, ...] = ()
    y: Wanted | None = None
    positive: str | None = None
    negative: str | None = None
    against_rest: bool = False
    all_classes: bool = False  # if there are three or more, and no two are named
    categories: tuple[Wanted, ...] = ()
    references: tuple[tuple[Wanted, str], ...] = ()
    interactions: tuple[tuple[Wanted, Wanted], ...] = ()
    count: Wanted | None = None
    trials: Wanted | None = None
    failures: Wanted | None = None
    where: tuple[str, ...] = ()  # rules that a row must meet
    bands: tuple[str, ...] = ()  # such as age=30,50
    # `x` and `y` may also be such as log(weight) and mpg>22.75, which come to these:
    forms: tuple[tuple[int, str, str], ...] = ()  # a column, a kind and its value as typed
    y_rule: tuple[str, str] | None = None  # a relation and a value

    @property
    def counts(self) -> dict[str, Wanted]:
        """The column that groups the rows, by its kind; empty for rows that are not grouped."""
        kinds = {"count": self.count, "trials": self.trials, "failures": self.failures}
        return {kind: column for kind, column in kinds.items() if column is not None}

    def with_features(self, x: tuple[Wanted, ...]) -> "ColumnChoice":
        """Whatever was said about other columns goes, since it would choose them again."""
        return replace(
            self,
            x=x,
            forms=tuple(each for each in self.forms if each[0] in x),
            categories=tuple(column for column in self.categories if column in x),
            references=tuple(each for each in self.references if each[0] in x),
            interactions=tuple(pair for pair in self.interactions if set(pair) <= set(x)),
        )

    def grouped(self, kind: str | None, column: Wanted | None) -> "ColumnChoice":
        return replace(
            self,
            count=column if kind == "count" else None,
            trials=column if kind == "trials" else None,
            failures=column if kind == "failures" else None,
        )


DEFAULTS = ColumnChoice()


@dataclass(frozen=True, eq=False)
class TableColumn:
    name: str
    numeric: bool  # most of its filled cells are numbers
    candidate: bool  # neither empty, row names nor an id
    classes: tuple[str, ...]  # its different values, sorted; empty if there are too many
    merged: tuple[tuple[str, ...], ...]  # the spellings of each class that has several
    decimal: str | None  # None if its numbers can be read in two ways
    proven_decimals: frozenset[str]  # the marks that some cell can only be read with
    unit: str  # such as % or $
    stated_unit: str  # in a row of units below the names
    example: str  # a cell to quote in a message about the column
    missing: tuple[str, ...]
    nominal: bool  # the file declares it a category
    # For each block of rows, its cells joined in one string, or the numbers if they are plain.
    # A string for each cell would take ten times the memory.
    parts: tuple[str | Numbers, ...] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Table:
    layout: Layout  # as resolved
    sheets: tuple[str, ...]
    columns: tuple[TableColumn, ...]
    preview: list[Row] = field(repr=False)
    lines: Indices = field(repr=False)  # where each row is in the file
    misfit_lines: Indices = field(repr=False)  # rows of another width
    notes: tuple[str, ...]
    # Set if the sheet or the header is only a guess. `select` asks, so that a preview is possible.
    question: NeedsChoice | None
    weights: dict[int, str] = field(default_factory=dict)  # by line, of a second ARFF table's rows

    @property
    def row_count(self) -> int:
        return len(self.lines)


@dataclass(frozen=True, eq=False)
class Selection:
    """Every usable column of the rows that have a class, and which of them the model uses."""

    x: Numbers  # (columns, points); NaN for a missing cell; a text column holds codes
    y: NDArray[np.uint8]  # indices into `class_names`
    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]  # what each column's codes stand for; empty for numbers
    units: tuple[str, ...]
    decimals: tuple[str | None, ...]  # None where the table does not show its decimal mark
    missing: tuple[str, ...]
    features: tuple[int, ...]
    categories: tuple[int, ...]  # the numeric columns that count as categories
    references: tuple[tuple[int, float], ...]
    interactions: tuple[tuple[int, int], ...]
    forms: tuple[tuple[int, Form], ...]
    where: tuple[Rule, ...]
    lines: Indices  # of each point
    label_name: str
    positions: tuple[int, ...]  # of the columns, among the table's
    label_position: int
    labelling: Labelling
    table_rows: Indices | None  # that of each point, where rows count successes
    label_values: Numbers | None  # of each point, where a rule on numbers gives the class
    class_names: tuple[str, ...]
    reference_class: int
    rows_dropped: int  # also those that stay in `x`, but lack a feature
    notes: tuple[str, ...]
