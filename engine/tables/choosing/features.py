"""Read a column as a feature: its numbers, or codes for its levels. Refuse one that cannot be."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.limits import MAX_COORDINATE, MAX_LEVELS
from engine.messages import InputError, listing, shortened, tr
from engine.tables.cells.classes import find_spelling, text_key, typed_keys
from engine.tables.cells.meaning import is_missing, plain, tidy, to_number
from engine.tables.cells.numbers import THOUSANDS_MARK
from engine.tables.cells.values import Tick, read_cells, read_codes, read_numbers
from engine.tables.choosing.roles import names_each_row
from engine.tables.choosing.spellings import require_distinct
from engine.tables.table import Indices, Mask, NeedsChoice, Numbers, Table, TableColumn


@dataclass(frozen=True)
class FeatureColumn:
    column: TableColumn
    values: Numbers  # for each row; of a text column, an index into its classes
    has_text: Mask  # text in place of a number
    text: str  # one such cell

    def fill(self, out: Numbers, rows: Indices) -> tuple[str, ...]:
        """Write the values of these rows. Return the levels that occur, which the codes index."""
        self.values.take(rows, out=out, mode="clip")  # "clip" spares a copy
        if self.column.numeric:
            return ()
        known = ~np.isnan(out)
        codes = out[known].astype(np.int64)
        occurs = np.bincount(codes, minlength=len(self.column.classes)) > 0
        out[known] = (np.cumsum(occurs) - 1)[codes]
        return tuple(name for name, found in zip(self.column.classes, occurs, strict=True) if found)

    def level(self, typed: str, in_use: Mask, categories: list[TableColumn]) -> float | str:
        """The level that the user means: a number, or the name of a text level."""
        column = self.column
        if column.numeric and column not in categories:
            raise NeedsChoice(
                tr("The column “{name}” is not a category, so it has no reference level.").format(
                    name=shortened(column.name)
                ),
                tr("Name it with --category."),
            )
        values = np.unique(self.values[in_use]).tolist()
        if column.numeric:
            keys = typed_keys([typed], column.decimal) | {to_number(typed, ".", column.unit)}
            levels = list(map(plain, values))
            found = next((value for value in values if value in keys), None)
        else:
            levels = [column.classes[int(code)] for code in values]
            found = find_spelling(levels, typed, column.decimal)
        if found is not None:
            return found if isinstance(found, str) else float(found)
        raise NeedsChoice(
            tr("The column “{name}” has no level “{value}”. Its levels are: {levels}.").format(
                name=shortened(column.name),
                value=shortened(typed),
                levels=listing(levels),
            )
        )

    def assumptions(self) -> Iterator[str]:
        column, decimal = self.column, self.column.decimal or "."
        example = column.example
        if column.unit == "%":
            example = next(cell for cell in read_cells(column) if "%" in cell or "％" in cell)
        number = to_number(example, decimal, column.unit)
        is_rewritten = column.unit == "%" or THOUSANDS_MARK[decimal] in example
        if column.numeric and is_rewritten and np.isfinite(number):
            yield tr("In the column “{name}”, “{value}” is read as {number}.").format(
                name=shortened(column.name), value=shortened(example), number=plain(number)
            )


def read_feature(table: Table, column: TableColumn, is_grouped: bool, tick: Tick) -> FeatureColumn:
    name = shortened(column.name)
    if column.numeric:
        require_decimal(column)
        numbers, has_text, text = read_numbers(column, tick)
        return FeatureColumn(column, numbers, has_text, shortened(text))
    if names_each_row(table, column, is_grouped):
        message = tr(
            "The column “{name}” cannot be a category: every row has another value, "
            "such as “{value}” on line {line}."
        )
        value = shortened(tidy(next(read_cells(column))))
        raise NeedsChoice(message.format(name=name, value=value, line=table.lines[0]))
    if not column.classes:
        _refuse_many_levels(table, column)
        raise NeedsChoice(tr("The column “{name}” is empty.").format(name=name))
    require_distinct(column)
    codes = read_codes(column, column.classes, tick)
    return FeatureColumn(column, np.where(codes < 0, np.nan, codes), np.zeros(len(codes), bool), "")


def require_decimal(column: TableColumn, window_advice: str = "") -> None:
    if column.decimal is None:
        raise NeedsChoice(
            tr(
                "In the column “{name}”, it is unclear whether the mark in “{value}” starts the "
                "decimals."
            ).format(name=shortened(column.name), value=shortened(column.example)),
            tr("Give the decimal mark with --decimal . or --decimal ,"),
            window_advice or tr("Choose the decimal mark in the import preview."),
        )


def require_usable(
    table: Table, feature: FeatureColumn, kept: Mask, complete: Mask, is_category: bool
) -> None:
    column, values = feature.column, feature.values
    if (beyond := np.flatnonzero(kept & (np.abs(values) > MAX_COORDINATE))).size:
        raise InputError(
            tr(
                "The value {value} in the column “{name}” on line {line} is too large: "
                "the limit is ±{limit}."
            ).format(
                value=values[beyond[0]],
                name=shortened(column.name),
                line=table.lines[beyond[0]],
                limit=MAX_COORDINATE,
            )
        )
    could_have_too_many = not 0 < len(column.classes) <= MAX_LEVELS
    if could_have_too_many and (is_category or not column.numeric):
        rows = np.flatnonzero(kept & (complete if column.numeric else ~np.isnan(values)))
        firsts = np.sort(np.unique(values[rows], return_index=True)[1])
        if len(firsts) > MAX_LEVELS:
            row = rows[firsts[MAX_LEVELS]]
            value = float(values[row])
            name = plain(value) if column.numeric else column.classes[int(value)]
            raise _too_many_levels(column, name, table.lines[row])


def usable_feature(
    table: Table, column: TableColumn, is_grouped: bool, kept: Mask, tick: Tick
) -> FeatureColumn | None:
    """A column that is not chosen, if it could be later."""
    try:
        feature = read_feature(table, column, is_grouped, tick)
        require_usable(table, feature, kept, kept, is_category=False)
    except InputError:
        return None
    return None if np.isnan(feature.values[kept]).all() else feature


def _refuse_many_levels(table: Table, column: TableColumn) -> None:
    seen = set()
    for cell, line in zip(read_cells(column), table.lines, strict=True):
        if not is_missing(cell):
            seen.add(text_key(cell))
        if len(seen) > MAX_LEVELS:
            raise _too_many_levels(column, tidy(cell), line)


def _too_many_levels(column: TableColumn, value: str, line: int) -> NeedsChoice:
    return NeedsChoice(
        tr(
            "The column “{name}” has too many different values to be a category: "
            "“{value}” on line {line} goes past the limit of {most}."
        ).format(name=shortened(column.name), value=shortened(value), line=line, most=MAX_LEVELS)
    )
