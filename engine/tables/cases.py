"""Read a second table: the cases to predict, in the columns of a model that is already trained."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Protocol

import numpy as np

from engine.limits import MAX_CELLS, MAX_COORDINATE
from engine.messages import InputError, Progress, listing, no_progress, shortened, tr
from engine.tables.cells.classes import class_key, text_key, typed_keys
from engine.tables.cells.meaning import (
    is_no_value,
    is_number,
    is_text,
    split_unit,
    tidy,
    unit_named,
)
from engine.tables.cells.values import cells_of, read_cells, read_codes, read_numbers
from engine.tables.choosing.features import require_decimal
from engine.tables.reading.header import Head, head_at
from engine.tables.reading.reader import AUTOMATIC, Finder, parse_text, read_table
from engine.tables.reading.shape import NUMBERED_ROWS, Shape, is_empty, worth_sampling
from engine.tables.reading.text import merit, possible_separators, sample_rows
from engine.tables.refusals import (
    MAX_COLUMNS,
    column_list,
    first_lines,
    no_table,
    numbered_name,
    too_large,
)
from engine.tables.table import Layout, Numbers, Row, RowBlock, Table, TableColumn

HEADER_ROWS = 50  # how far down the names are looked for
_R_ROW_NAME = re.compile(r'"\d+"[\s,;].*(?<!")\b\d')  # quoted, unlike the row's other numbers
_ORANGE_ROLES = {"", "class", "meta", "ignore"}  # the last of its three header rows


class Definition(Protocol):
    """A column of the trained model's table."""

    @property
    def name(self) -> str: ...

    @property
    def levels(self) -> tuple[str, ...]: ...

    @property
    def unit(self) -> str | None: ...

    @property
    def decimal(self) -> str | None: ...


@dataclass(frozen=True, eq=False)
class Cases:
    # (the model's columns, rows). NaN for a missing cell, an unknown level or an unneeded column.
    x: Numbers
    table: Table
    notes: tuple[str, ...]
    found: dict[int, TableColumn]  # by their places among the model's columns
    unnamed_label: TableColumn | None  # in a table without a header

    @property
    def names(self) -> list[str]:
        """Of all the second table's columns."""
        return [column.name for column in self.table.columns]

    def blocks(self) -> Iterator[list[list[str]]]:
        """All cells, as the second table has them: its columns, some thousand rows at a time."""
        for parts in zip(*(column.parts for column in self.table.columns), strict=True):
            yield list(map(cells_of, parts))


def read_cases(
    source: Path | str,
    columns: Sequence[Definition],
    needed: Sequence[int],
    layout: Layout = AUTOMATIC,
    label_position: int | None = None,
    progress: Progress = no_progress,
    with_spare: bool = False,
) -> Cases:
    """`source` is a file or pasted text, and `needed` are the model's features among `columns`.

    `label_position` is where a first table without a header had its label, by default last.
    `with_spare` also reads those of the other columns that the table has.
    """
    wanted = [columns[index] for index in needed]
    search = _Search(wanted, columns, layout.missing)
    finder = Finder(search.separator, search.head, verbatim=True)
    if isinstance(source, str):
        table = parse_text(source, layout, progress, finder)
    else:
        table = read_table(source, layout, progress, finder)
    if not table.row_count:
        raise no_table()
    if table.row_count * len(columns) > MAX_CELLS:
        raise too_large()
    label = None if table.layout.header else _unnamed_label(table, columns, label_position)

    def find(these: Sequence[Definition]) -> list[TableColumn]:
        named = table.layout.header
        found = _by_name(table, these) if named else _by_position(table, columns, these, label)
        return _read_as_trained(table, found, these, layout.decimal)

    found = find(wanted)
    x = np.full((len(columns), table.row_count), np.nan)
    for index, column in zip(needed, found, strict=True):
        x[index] = _values(column, columns[index])
    for index in set(range(len(columns))).difference(needed) if with_spare else ():
        with suppress(InputError):
            x[index] = _values(find([*wanted, columns[index]])[-1], columns[index])
    notes = [*table.notes, *_first_unusable(table, found, (x[index] for index in needed))]
    if len(lines := table.misfit_lines):
        x[:, np.isin(table.lines, lines)] = np.nan
        sentence = tr("Rows with too few or too many cells: {count} (lines: {lines}).")
        notes.append(sentence.format(count=len(lines), lines=first_lines(lines)))
    return Cases(x, table, tuple(notes), dict(zip(needed, found, strict=True)), label)


def _values(column: TableColumn, trained: Definition) -> Numbers:
    if trained.levels:
        codes = read_codes(column, trained.levels)
        return np.where(codes < 0, np.nan, codes)
    require_decimal(column, tr("Write such numbers as 2500 or 2.5, or use a workbook."))
    numbers = read_numbers(column).numbers
    return np.where(np.abs(numbers) > MAX_COORDINATE, np.nan, numbers)


def _read_as_trained(
    table: Table, found: list[TableColumn], wanted: Sequence[Definition], given: str | None
) -> list[TableColumn]:
    """In the first table's units, and with its decimal marks unless these cells show another."""
    pairs = list(zip(found, wanted, strict=True))
    other_marks = {
        mark
        for column, trained in pairs
        for mark in column.proven_decimals
        if column.proven_decimals == {mark} and mark != trained.decimal
    }
    is_workbook = table.layout.separator is None
    columns = []
    for column, trained in pairs:
        if trained.unit and column.stated_unit not in ("", trained.unit):
            message = tr(
                "The column “{name}” is in {unit}, but the model was trained in {trained}."
            )
            name = shortened(column.name)
            raise InputError(
                message.format(name=name, unit=column.stated_unit, trained=trained.unit)
            )
        is_settled = given or is_workbook or other_marks
        decimal = column.decimal if is_settled else trained.decimal or column.decimal
        unit = column.unit if trained.unit is None else trained.unit
        columns.append(replace(column, decimal=decimal, unit=unit))
    return columns


def _first_unusable(
    table: Table, columns: Sequence[TableColumn], x: Iterable[Numbers]
) -> list[str]:
    """Unlike an empty cell, a misspelt one is hard to find."""
    for column, is_gap in zip(columns, map(np.isnan, x), strict=True):
        codes = typed_keys(column.missing, column.decimal)
        is_gap &= ~np.isin(table.lines, table.misfit_lines)
        cells = compress(read_cells(column), is_gap) if is_gap.any() else ()
        for cell, row in zip(cells, np.flatnonzero(is_gap), strict=False):
            if not is_no_value(cell) and class_key(cell, column.decimal) not in codes:
                sentence = tr(
                    "The model cannot use “{value}” in the column “{name}” on line {line}."
                )
                value, name = shortened(tidy(cell)), shortened(column.name)
                notes = [sentence.format(value=value, name=name, line=table.lines[row])]
                if is_number(cell) and split_unit(cell)[1] != column.unit:
                    trained = column.unit or tr("plain numbers")
                    notes.append(tr("It was trained in {unit}.").format(unit=trained))
                return notes
    return []


class _Search:
    """Knowing the names, a table is found even if it has one row, one column or no numbers."""

    def __init__(
        self, wanted: Sequence[Definition], columns: Sequence[Definition], missing: Sequence[str]
    ) -> None:
        self.names = {text_key(each.name) for each in wanted}
        self.columns = {text_key(each.name): each for each in columns}
        self.levels = {class_key(level, ".") for each in wanted for level in each.levels}
        self.codes = typed_keys(missing, None)
        self.quotes_row_numbers = False

    def matches(self, row: Row) -> int:
        return len(
            self.names & {text_key(cell.lstrip("# ")) for cell in row}
            | self.names & set(map(text_key, row))
        )

    def separator(self, start: str) -> str:
        def worth(separator: str) -> tuple[int, bool, float]:
            rows = sample_rows(start, separator)
            best = max(rows[:HEADER_ROWS], key=self.matches, default=[])
            widths = (len(best), len(best) + (separator == " " and self.quotes_row_numbers))
            is_regular = self.matches(best) > 0 and len(rows[-1]) in widths
            return self.matches(best), is_regular, merit(rows, separator)

        self.quotes_row_numbers = any(map(_R_ROW_NAME.match, start.split("\n", 3)[1:3]))
        return max(possible_separators(start), key=worth)

    def head(self, block: RowBlock, header: bool | None) -> Head:
        rows = block.rows
        filled = [index for index, row in enumerate(rows) if not is_empty(row)][:HEADER_ROWS]
        if not filled:
            raise no_table()
        at = max(filled, key=lambda index: self.matches(rows[index]))
        if not self.matches(rows[at]):
            at = next((index for index in filled if worth_sampling(rows[index])), at)
            header = self._is_header(rows[at]) if header is None else header
        names = rows[at]
        if header is False:
            return _verbatim(block, len(names), None, None, at)
        if text_key(names[0]) not in self.names and names[0].strip() != "#":
            names = [names[0].lstrip("# "), *names[1:]]
        after = [index for index in filled if index > at]
        below = [rows[index] for index in after]
        if below and all(len(row) == len(names) + 1 and row[-1].strip() for row in below):
            if not self._are_row_names([row[0] for row in below], names[0]):
                message = tr("Line {line} has {names} names, but the rows have {cells} cells.")
                cause = message.format(line=block.lines[at], names=len(names), cells=len(names) + 1)
                raise InputError(f"{cause} " + tr("Give every column a name."))
            names = ["", *names]
        start = at + 1
        if len(below) > 1 and self._states_units(names, below):
            start = after[1 if set(below[1]) <= _ORANGE_ROLES else 0] + 1
        return _verbatim(block, len(names), names, at, start)

    def _are_row_names(self, cells: Row, first_name: str) -> bool:
        """R gives its row names no name. But a header may also have lost its last one."""
        if all(map(is_number, cells)):
            numbers = [str(number) for number in range(1, max(NUMBERED_ROWS, len(cells)) + 1)]
            return self.quotes_row_numbers or [cell.strip() for cell in cells] == numbers
        first = self.columns.get(text_key(first_name))
        levels = {class_key(level, ".") for level in first.levels} if first else set()
        return bool(first) and not any(is_number(c) or class_key(c, ".") in levels for c in cells)

    def _states_units(self, names: Row, below: list[Row]) -> bool:
        """Whether the first row does, and is no case that has a word in place of a number."""
        row, *others = below
        if len(row) != len(names) or not self._is_header(row):
            return False
        has_numbers = {at for other in others for at, cell in enumerate(other) if is_number(cell)}
        words = [
            cell
            for at, cell in enumerate(row)
            if at in has_numbers and is_text(cell) and class_key(cell, None) not in self.codes
        ]
        is_plainly_one = any(unit_named(word) or word.strip()[0] in "([（" for word in words)
        has_nothing_else = len(words) == sum(bool(cell.strip()) for cell in row) < len(row)
        return is_plainly_one or has_nothing_else or len(words) > 1

    def _is_header(self, row: Row) -> bool:
        is_data = any(is_number(cell) or class_key(cell, ".") in self.levels for cell in row)
        return not is_data and any(map(is_text, row))


def _verbatim(block: RowBlock, width: int, names: Row | None, at: int | None, start: int) -> Head:
    used = width - (names is not None and not names[-1].strip())
    head = head_at(block, Shape(width, used, has_comments=False), names, at, start)
    return replace(head, verbatim=True)


def _by_name(table: Table, wanted: Sequence[Definition]) -> list[TableColumn]:
    found = [
        [column for column in table.columns if column.name == each.name]
        or [column for column in table.columns if text_key(column.name) == text_key(each.name)]
        for each in wanted
    ]
    if lacking := [each.name for each, matches in zip(wanted, found, strict=True) if not matches]:
        message = tr("The second table lacks these columns: {names}.")
        raise InputError(f"{message.format(names=listing(lacking))} {column_list(table)}")
    for each, matches in zip(wanted, found, strict=True):
        if len(matches) > 1:
            message = tr("The second table has several columns called “{name}”.")
            raise InputError(message.format(name=shortened(each.name)))
    return [matches[0] for matches in found]


@cache
def _numbers_by_name() -> dict[str, int]:
    return {text_key(numbered_name(number)): number for number in range(1, MAX_COLUMNS + 1)}


def _width(columns: Sequence[Definition]) -> int:
    """Of the first table without its label, if it had no header; else 0."""
    numbers = [_numbers_by_name().get(text_key(each.name), 0) for each in columns]
    return max(numbers) if all(numbers) else 0


def _unnamed_label(
    table: Table, columns: Sequence[Definition], position: int | None
) -> TableColumn | None:
    cells = table.columns
    if len(cells) != _width(columns) + 1:
        return None
    return cells[-1 if position is None or position >= len(cells) else position]


def _by_position(
    table: Table,
    columns: Sequence[Definition],
    wanted: Sequence[Definition],
    label: TableColumn | None,
) -> list[TableColumn]:
    """The second table has the first one's columns, with or without the label, or the features."""
    cells = [each for each in table.columns if each is not label]
    names = listing(each.name for each in wanted)
    if not (width := _width(columns)):
        message = tr("The second table needs a header with these columns: {names}.")
        raise InputError(message.format(names=names))
    if len(cells) == width:
        return [cells[_numbers_by_name()[text_key(each.name)] - 1] for each in wanted]
    if len(cells) == len(wanted):
        return cells
    message = tr("The second table has {count} columns, and needs these: {names}.")
    raise InputError(message.format(count=len(cells), names=names))
