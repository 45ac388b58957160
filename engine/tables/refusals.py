"""Refusals and pieces of messages that several parts of the reader share."""

import shlex
from collections.abc import Collection, Iterable

from engine.limits import MAX_FILE_BYTES, MAX_ROWS
from engine.maths.features import subscripted
from engine.messages import InputError, listing, shortened, tr
from engine.tables.table import Table

MAX_COLUMNS = 2_000


def first_lines(lines: Iterable[object]) -> str:
    return listing(lines, most=5)


def note_on_lines(sentence: str, lines: Collection[object], **more: str) -> list[str]:
    """The sentence with its {count} and {lines} filled in; or none, if there are no lines."""
    if not len(lines):
        return []
    return [sentence.format(count=len(lines), lines=first_lines(lines), **more)]


def column_list(table: Table) -> str:
    columns = listing(f"({number}) {each.name}" for number, each in enumerate(table.columns, 1))
    return tr("The columns are: {columns}.").format(columns=columns)


def options(*words: str) -> str:
    """As they are typed. Double quotes suit every shell."""
    return shlex.join(map(shortened, words)).replace("'", '"')


def numbered_name(number: int) -> str:
    """x₁, x₂, … for the columns of a table without a header."""
    return subscripted("x", number)


def no_table() -> InputError:
    return InputError(tr("No table found: there are no data rows with at least two columns."))


def unreadable() -> InputError:
    return InputError(
        tr("No table found: the file is damaged, locked, or neither text nor a workbook.")
    )


def too_large() -> InputError:
    return InputError(
        tr(
            "The table is too large: the limits are {rows:,} rows, {columns:,} columns and "
            "{megabytes:,} MB once unpacked."
        ).format(rows=MAX_ROWS, columns=MAX_COLUMNS, megabytes=MAX_FILE_BYTES // 10**6)
    )
