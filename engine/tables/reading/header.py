"""Work out from the first rows where the header is and where the data starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from engine.messages import tr
from engine.tables.cells.meaning import is_missing, is_number, is_text, tidy, unit_named
from engine.tables.reading.numeric_header import numbers_name_columns
from engine.tables.reading.shape import (
    SAMPLE_ROWS,
    RowShape,
    filled_width,
    find_shape,
    is_empty,
    resized,
)
from engine.tables.refusals import no_table
from engine.tables.table import NeedsChoice, Row, RowBlock

KIND_ROWS = 60  # enough to tell a column of numbers from one of text


@dataclass(frozen=True)
class Head:
    shape: RowShape
    names: Row | None
    data_start: int  # index into the first block
    skipped_lines: tuple[int, ...] = ()  # titles, comments and units
    units: tuple[str, ...] = ()  # as a row below the names states them
    row: Row | None = None  # the header as the file has it, if it cannot be taken for data
    notes: tuple[str, ...] = ()
    question: NeedsChoice | None = None
    declared: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # an ARFF column's levels
    verbatim: bool = False  # every row is kept, and every cell as it is written


def find_head(block: RowBlock, header: bool | None) -> Head:
    rows = block.rows
    shape, body = find_shape(rows)
    if not all(any(map(is_number, row)) for row in body):
        return _head_of_words(block, header, shape, body)
    numeric = [
        index
        for index, cells in enumerate(zip(*body[:KIND_ROWS], strict=True))
        if sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells)))
    ]
    # Rows without a number here are titles, names or units, or else data with cells missing.
    first_full = next(
        (index for index, row in enumerate(rows) if _is_full_data(row, shape, numeric)), None
    )
    if first_full is None:
        first_full = _index_of(body[0], rows)

    above = [index for index in range(first_full) if not is_empty(rows[index])]
    at, names, notes, question = None, None, [], None
    if header is not False:
        at, names = _find_names(rows, above, shape, numeric, body)
    if at is None and header is not False and above and _lists_names(rows[above[-1]], shape):
        at, names = above[-1], resized(rows[above[-1]], shape.width)
        if header is None:
            question = NeedsChoice(
                tr("Line {line} has {names} names, but the rows have {cells} cells.").format(
                    line=block.lines[at], names=filled_width(rows[at]), cells=shape.used_width
                ),
                tr(
                    "Give --header to name the first columns, --no-header to skip the line, "
                    "or another --separator."
                ),
            )
    if at is None and header is not False:
        top = _find_data_start(rows, None, first_full, shape, body)
        top = top if shape.fit(rows[top]) else first_full
        others = [row for row in body if row is not rows[top]]
        verdict = header or numbers_name_columns(resized(rows[top], shape.width), others)
        if verdict is not False:
            at, names = top, resized(rows[top], shape.width)
            notes.append(tr("Line {line} is read as column names.").format(line=block.lines[at]))
        if verdict is None:
            question = NeedsChoice(
                tr("Line {line} may be column names or a row of data.").format(
                    line=block.lines[top]
                ),
                tr("Give --header or --no-header."),
            )

    start = _find_data_start(rows, at, first_full, shape, body)
    _require_table(rows[start:], shape)
    head = head_at(block, shape, names, at, start)
    return replace(head, notes=tuple(notes), question=question)


def head_at(
    block: RowBlock, shape: RowShape, names: Row | None, at: int | None, start: int
) -> Head:
    """The Head with its names in row `at`, and its data from row `start`."""
    rows = block.rows
    skipped = tuple(block.lines[i] for i in range(start) if i != at and not is_empty(rows[i]))
    if names is None or at is None:
        return Head(shape, None, start, skipped)
    row = rows[at] if any(map(is_text, names)) else None
    below = next(filter(None, map(shape.fit, rows[at + 1 : start])), [])
    units = tuple(map(unit_named, below))
    return Head(shape, [tidy(name) for name in names], start, skipped, units, row)


def _head_of_words(block: RowBlock, header: bool | None, shape: RowShape, body: list[Row]) -> Head:
    """Without numbers to go by, the first row is a header if its cells do not recur below."""
    first, *others = body
    if header is None:
        below = [row for row in others if row != first]
        columns = zip(first, *below, strict=True)
        header = 2 * sum(bool(name) and name in cells for name, *cells in columns) < len(first)
    at = _index_of(first, block.rows)
    if header:
        return head_at(block, shape, first, at, at + 1)
    return head_at(block, shape, None, None, at)


def _index_of(row: Row, rows: list[Row]) -> int:
    return next(index for index, other in enumerate(rows) if other is row)


def _is_full_data(row: Row, shape: RowShape, numeric: list[int]) -> bool:
    cells = shape.fit(row)
    if cells is None or shape.is_comment(row):
        return False
    return 2 * sum(is_number(cells[index]) for index in numeric) > len(numeric)


def _find_names(
    rows: list[Row], above: list[int], shape: RowShape, numeric: list[int], body: list[Row]
) -> tuple[int | None, Row | None]:
    """The row above the data that names the most columns, and its names.

    Of equals, one after an empty row beats export details, and the first beats its units.
    """
    best: tuple[bool, int, int] | None = None
    found: tuple[int | None, Row | None] = None, None
    paragraph = 0
    has_row_names = _could_be_row_names([row[0] for row in body])
    for index in above:
        row = rows[index]
        paragraph += index > 0 and is_empty(rows[index - 1])
        # NumPy writes its header as a comment. But a lone "#" may also name a column.
        commented = shape.is_comment(row) and row[0].strip() != "#"
        if row[0].strip() == "#" and (len(row) > shape.width or not has_row_names):
            row, commented = row[1:], True
        elif commented:
            row = [row[0].lstrip("# "), *row[1:]]
        if commented and (index != above[-1] or any(map(is_number, row))):
            continue
        names = shape.fit(row)
        if names is None and has_row_names and 2 <= len(row) == shape.used_width - 1:
            names = resized(["", *row], shape.width)  # R gives its row names no name
        if names is None:
            continue
        over_numbers = [names[column] for column in numeric]
        count = len({name.strip() for name in names} - {""})
        is_title = count == 1 and bool(names[0].strip())
        if is_title or sum(map(is_text, over_numbers)) <= sum(map(is_number, over_numbers)):
            continue
        # A name for the row names is optional, so it earns nothing.
        merit = (not commented, count + (has_row_names and not names[0].strip()), paragraph)
        if best is None or merit > best:
            best, found = merit, (index, names)
    return found


def _could_be_row_names(cells: list[str]) -> bool:
    distinct = len(set(cells)) == len(cells)
    return distinct and all(cell.strip().isdecimal() or not is_number(cell) for cell in cells)


def _lists_names(row: Row, shape: RowShape) -> bool:
    """Whether the row looks like a header of another width."""
    names = [cell for cell in row if cell.strip()]
    return (
        shape.fit(row) is None
        and not shape.is_comment(row)
        and len(names) > 1
        and all(map(is_text, names))
    )


def _find_data_start(
    rows: list[Row],
    names_at: int | None,
    first_full: int,
    shape: RowShape,
    body: list[Row],
) -> int:
    """The first data row: below the names, and maybe above the first full one."""
    if names_at is not None and names_at >= first_full:
        return first_full + 1
    known = [set(cells) - {""} for cells in zip(*body, strict=True)]
    for index in range(0 if names_at is None else names_at + 1, first_full):
        row = rows[index]
        if is_empty(row) or shape.is_comment(row):
            continue
        cells = shape.fit(row)
        if cells is None:
            is_data = is_number(row[0]) or (names_at is not None and any(map(is_number, row)))
        else:
            is_data = (
                any(map(is_number, cells))
                or all(map(is_missing, cells))
                or any(cell in values for cell, values in zip(cells, known, strict=True))
            )
        if is_data:
            return index
    return first_full


def _require_table(rows: list[Row], shape: RowShape) -> None:
    """Prose and program code have some lines that look like data, but not most."""
    data = (row for row in rows if not is_empty(row) and not shape.is_comment(row))
    fits = [
        shape.fit(row) is not None and not all(map(is_text, row))
        for row in islice(data, SAMPLE_ROWS)
    ]
    if not fits or 2 * sum(fits) < len(fits):
        raise no_table()
