"""Sort blocks of rows into the columns of a Table, keeping account of every row that is not."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

import numpy as np

from engine.limits import MAX_ROWS
from engine.messages import InputError, tr
from engine.tables.cells.meaning import tidy
from engine.tables.cells.numbers import plain_columns
from engine.tables.lookup import find_column
from engine.tables.reading.columns import Collector, describe_columns, kept_apart
from engine.tables.reading.header import Head
from engine.tables.reading.shape import is_empty, resized
from engine.tables.reading.totals import summary_rows
from engine.tables.refusals import note_on_lines, too_large
from engine.tables.table import Layout, Mask, Row, RowBlock, Table, Unsplit

PREVIEW_ROWS = 50
# Empty rows are no data, but they take time too. Some programs write one after each row.
MAX_ROWS_WITH_EMPTY = 3 * MAX_ROWS


def assemble(
    head: Head, first: RowBlock, rest: Iterator[RowBlock | Unsplit], layout: Layout
) -> Table:
    if layout.decimal not in (None, ".", ","):
        raise InputError(tr("The decimal mark must be a point or a comma."))
    start = RowBlock(first.rows[head.data_start :], first.lines[head.data_start :])
    assembly = _Assembly(head, layout)
    for block, following in pairwise(chain([start], rest, [None])):
        assert block is not None
        assembly.add(block, is_last=following is None)
    table = assembly.table()
    apart = tuple(table.columns.index(find_column(table, each)) for each in layout.keep_apart)
    columns = (kept_apart(each) if at in apart else each for at, each in enumerate(table.columns))
    return replace(table, layout=replace(table.layout, keep_apart=apart), columns=tuple(columns))


class _Assembly:
    def __init__(self, head: Head, layout: Layout) -> None:
        self.head, self.layout = head, layout
        self.collectors = [Collector() for _ in range(head.shape.width)]
        self.preview: list[Row] = []
        self.lines, self.misfits, self.totals = array("q"), array("q"), array("q")
        self.skipped = array("q", head.skipped_lines)
        self.rows_seen = 0
        self.numeric: Mask | None = None

    def add(self, block: RowBlock | Unsplit, is_last: bool) -> None:
        self.rows_seen += len(block.lines)
        if is_last or not (isinstance(block, Unsplit) and self._add_plain(block)):
            self._add_cells(block, is_last)
        if len(self.lines) + len(self.misfits) > MAX_ROWS or self.rows_seen > MAX_ROWS_WITH_EMPTY:
            raise too_large()

    def table(self) -> Table:
        head, layout = self.head, self.layout
        columns = describe_columns(self.collectors, head, layout)
        notes = list(head.notes)
        for sentence, lines in (
            (
                tr(
                    "Lines skipped as titles, headers, comments or units: {count} (lines: {lines})."
                ),
                self.skipped,
            ),
            (tr("Lines skipped as totals or averages: {count} (lines: {lines})."), self.totals),
        ):
            notes += note_on_lines(sentence, lines)
        decimals = {column.decimal for column in columns if column.numeric}
        decimal = layout.decimal or (decimals.pop() if len(decimals) == 1 else None)
        return Table(
            layout=replace(layout, header=head.names is not None, decimal=decimal),
            sheets=(),
            columns=columns,
            preview=[[tidy(cell) for cell in row[: len(columns)]] for row in self.preview],
            lines=np.asarray(self.lines, np.int64),
            misfit_lines=np.asarray(self.misfits, np.int64),
            notes=tuple(notes),
            question=head.question,
        )

    def _add_plain(self, block: Unsplit) -> bool:
        """Take a block whole, once earlier ones have shown what each column holds."""
        if self.head.verbatim or len(self.preview) < PREVIEW_ROWS or "#" in block.text:
            return False
        if self.numeric is None:
            self.numeric = self._plain_numeric(block.separator)
        columns = plain_columns(block, self.numeric) if self.numeric.any() else None
        if columns is None:
            return False
        for collector, column in zip(self.collectors, columns, strict=True):
            if isinstance(column, list):
                collector.add(column)
            else:
                collector.add_numbers(column)
        self._add_lines(block.lines)
        return True

    def _plain_numeric(self, separator: str) -> Mask:
        """The columns of bare numbers; none unless a point is known to start the decimals."""
        collectors, decimal = self.collectors, self.layout.decimal
        numeric: Mask = np.array([each.unit(self.layout.missing) == "" for each in collectors])
        if decimal is None:
            has_marks = any(each.number_with(".") or each.number_with(",") for each in collectors)
            is_whole = separator == "," and not has_marks
            decimal = "." if is_whole or any(map(Collector.proves_point, collectors)) else None
        return numeric if decimal == "." else np.zeros_like(numeric)

    def _add_cells(self, block: RowBlock | Unsplit, is_last: bool) -> None:
        cells = None if is_last else block.columns
        if cells is None or not self._is_regular(cells):
            block = self._keep_regular(block)
            if is_last and not self.head.verbatim:
                block = self._without_totals(block)
            cells = list(zip(*block.rows, strict=True))
        for collector, column in zip(self.collectors, cells, strict=bool(cells)):
            collector.add(column)
        self._add_lines(block.lines)
        self.preview += map(
            list, islice(zip(*cells, strict=True), PREVIEW_ROWS - len(self.preview))
        )

    def _add_lines(self, lines: Sequence[int]) -> None:
        if isinstance(lines, range):  # five times as fast as extend
            self.lines.frombytes(np.arange(lines.start, lines.stop, dtype="q").tobytes())
        else:
            self.lines.extend(lines)

    def _is_regular(self, columns: list[Sequence[str]]) -> bool:
        """Whether every row is plainly data. No row is looked at in Python."""
        shape, header = self.head.shape, tuple(self.head.row or ())
        if len(columns) != shape.width or header in zip(*columns, strict=True):
            return False
        may_have_comments = shape.has_comments and "#" in "".join(columns[0])
        has_empty_rows = not all(columns[0]) and not all(map(any, zip(*columns, strict=True)))
        return not may_have_comments and not has_empty_rows

    def _keep_regular(self, block: RowBlock | Unsplit) -> RowBlock:
        """The block's data rows. The lines of the others are noted."""
        shape = self.head.shape
        rows, lines = [], []
        for row, line in zip(block.rows, block.lines, strict=True):
            if row == self.head.row:  # where files were joined
                self.skipped.append(line)
                continue
            if len(row) != shape.width or not row[0] or row[0][0] == "#":
                if is_empty(row):
                    continue
                if shape.is_comment(row):
                    self.skipped.append(line)
                    continue
                if shape.fit(row) is None:
                    self.misfits.append(line)
                    if not self.head.verbatim:
                        continue
                row = resized(row, shape.width)
            rows.append(row)
            lines.append(line)
        return RowBlock(rows, lines)

    def _without_totals(self, block: RowBlock) -> RowBlock:
        totals = summary_rows(block.rows, is_whole_table=not self.lines)
        self.totals.extend(block.lines[index] for index in sorted(totals))
        kept = [index for index in range(len(block.rows)) if index not in totals]
        return RowBlock(
            [block.rows[index] for index in kept], [block.lines[index] for index in kept]
        )
