"""Sort blocks of rows into the columns of a Table, keeping account of every row that is not."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import numpy as np

from engine.limits import MAX_ROWS
from engine.messages import InputError, tr
from engine.tables.cells import tidy
from engine.tables.columns import Collector, describe_columns
from engine.tables.head import Shape, find_head, is_empty
from engine.tables.model import Block, Layout, Row, Table
from engine.tables.wording import first_lines, no_table, too_large

PREVIEW_ROWS = 50
# Empty rows are no data, but they take time too. Some programs write one after each row.
MAX_ROWS_WITH_EMPTY = 3 * MAX_ROWS


def assemble(blocks: Iterator[Block], layout: Layout) -> Table:
    if layout.decimal not in (None, ".", ","):
        raise InputError(tr("The decimal mark must be a point or a comma."))
    first = next(blocks, None)
    if first is None:
        raise no_table()
    head = find_head(first, layout.header)
    first = Block(first.rows[head.data_start :], first.lines[head.data_start :])

    collectors = [Collector() for _ in range(head.shape.width)]
    preview: list[Row] = []
    lines, misfits, skipped = array("q"), array("q"), array("q", head.skipped_lines)
    rows_seen = 0
    for block in chain([first], blocks):
        rows_seen += len(block.rows)
        cells = _regular_columns(block.rows, head.shape)
        if cells is None:
            block = _keep_regular(block, head.shape, misfits, skipped)
            cells = list(zip(*block.rows, strict=True))
        for collector, column in zip(collectors, cells, strict=bool(cells)):
            collector.add(column)
        if isinstance(block.lines, range):  # five times as fast as extend
            lines.frombytes(np.arange(block.lines.start, block.lines.stop, dtype="q").tobytes())
        else:
            lines.extend(block.lines)
        preview += block.rows[: PREVIEW_ROWS - len(preview)]
        if len(lines) + len(misfits) > MAX_ROWS or rows_seen > MAX_ROWS_WITH_EMPTY:
            raise too_large()

    columns = describe_columns(collectors, head.names, layout)
    notes = list(head.notes)
    if skipped:
        notes.append(
            tr("Lines skipped as titles, comments or units: {count} (lines: {lines}).").format(
                count=len(skipped), lines=first_lines(skipped)
            )
        )
    decimals = {column.decimal for column in columns if column.numeric}
    decimal = layout.decimal or (decimals.pop() if len(decimals) == 1 else None)
    return Table(
        layout=replace(layout, header=head.names is not None, decimal=decimal),
        sheets=(),
        columns=columns,
        preview=[[tidy(cell) for cell in row[: len(columns)]] for row in preview],
        lines=np.asarray(lines, np.int64),
        misfit_lines=np.asarray(misfits, np.int64),
        notes=tuple(notes),
        question=head.question,
    )


def _regular_columns(rows: list[Row], shape: Shape) -> list[tuple[str, ...]] | None:
    """The block's columns, if every row is plainly data. No row is looked at in Python."""
    with suppress(ValueError):  # rows of several widths
        columns = list(zip(*rows, strict=True))
        if len(columns) == shape.width:
            may_have_comments = shape.has_comments and "#" in "".join(columns[0])
            has_empty_rows = not all(columns[0]) and not all(map(any, rows))
            if not may_have_comments and not has_empty_rows:
                return columns
    return None


def _keep_regular(
    block: Block, shape: Shape, misfits: "array[int]", skipped: "array[int]"
) -> Block:
    """The block's data rows. The lines of other rows are added to `misfits` and `skipped`."""
    rows, lines = [], []
    for row, line in zip(block.rows, block.lines, strict=True):
        if not row:
            continue
        if len(row) != shape.width or not row[0] or row[0][0] == "#":
            if is_empty(row):
                continue
            if shape.is_comment(row):
                skipped.append(line)
                continue
            if (fitted := shape.fit(row)) is None:
                misfits.append(line)
                continue
            row = fitted
        rows.append(row)
        lines.append(line)
    return Block(rows, lines)
