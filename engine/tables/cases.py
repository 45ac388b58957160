"""Read a second table: the cases to predict, in the columns of a model that is already trained."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from engine.column import Column
from engine.limits import MAX_CELLS, MAX_COORDINATE
from engine.messages import InputError, Progress, listing, no_progress, shortened, tr
from engine.tables.cells.classes import class_key, text_key, typed_keys
from engine.tables.cells.meaning import is_no_value, is_number, split_unit, tidy
from engine.tables.cells.values import cells_of, read_cells, read_codes, read_numbers
from engine.tables.choosing.features import require_decimal
from engine.tables.lookup import column_called
from engine.tables.reading.by_names import SearchByNames
from engine.tables.reading.reader import AUTOMATIC, Finder, parse_text, read_table
from engine.tables.refusals import (
    MAX_COLUMNS,
    column_list,
    no_table,
    note_on_lines,
    numbered_name,
    too_large,
)
from engine.tables.table import Layout, Numbers, Table, TableColumn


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
    columns: Sequence[Column],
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
    search = SearchByNames(wanted, columns, layout.missing)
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

    def find(these: Sequence[Column]) -> list[TableColumn]:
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
        notes += note_on_lines(sentence, lines)
    return Cases(x, table, tuple(notes), dict(zip(needed, found, strict=True)), label)


def _values(column: TableColumn, trained: Column) -> Numbers:
    if trained.levels:
        codes = read_codes(column, trained.levels)
        return np.where(codes < 0, np.nan, codes)
    require_decimal(column, tr("Write such numbers as 2500 or 2.5, or use a workbook."))
    numbers = read_numbers(column).numbers
    return np.where(np.abs(numbers) > MAX_COORDINATE, np.nan, numbers)


def _read_as_trained(
    table: Table, found: list[TableColumn], wanted: Sequence[Column], given: str | None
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


def _by_name(table: Table, wanted: Sequence[Column]) -> list[TableColumn]:
    named = {column: column.name for column in table.columns}
    found = [column_called(each.name, named) for each in wanted]
    if lacking := [each.name for each, column in zip(wanted, found, strict=True) if not column]:
        message = tr("The second table lacks these columns: {names}.")
        raise InputError(f"{message.format(names=listing(lacking))} {column_list(table)}")
    return list(filter(None, found))


@cache
def _numbers_by_name() -> dict[str, int]:
    return {text_key(numbered_name(number)): number for number in range(1, MAX_COLUMNS + 1)}


def _width(columns: Sequence[Column]) -> int:
    """Of the first table without its label, if it had no header; else 0."""
    numbers = [_numbers_by_name().get(text_key(each.name), 0) for each in columns]
    return max(numbers) if all(numbers) else 0


def _unnamed_label(
    table: Table, columns: Sequence[Column], position: int | None
) -> TableColumn | None:
    cells = table.columns
    if len(cells) != _width(columns) + 1:
        return None
    return cells[-1 if position is None or position >= len(cells) else position]


def _by_position(
    table: Table,
    columns: Sequence[Column],
    wanted: Sequence[Column],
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
