"""Read the sheets of an Excel or OpenDocument workbook as blocks of rows."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from engine.messages import Cancelled, InputError, Progress
from engine.tables.cells.meaning import JOINT, plain
from engine.tables.refusals import unreadable
from engine.tables.table import Merge, Row, RowBlock

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
BLOCK_CELLS = 2**14


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


class Workbook:
    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._ods_merges: dict[str, list[Merge]] | None = None
        with _refusing_damage():
            if data.startswith(ZIP_SIGNATURE):
                from engine.tables.reading.workbook_limits import inspect_archive

                self._ods_merges = inspect_archive(data, progress)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible_sheets = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]

    def blocks(self, name: str, decimal: str | None, progress: Progress) -> Iterator[RowBlock]:
        of_ods = self._ods_merges
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=of_ods is None)
            merges = sheet.merged_cell_ranges if of_ods is None else of_ods.get(name, [])
        if sheet.start is None or sheet.end is None:
            return
        # The library starts at row 1 even if the first rows are empty.
        cells = islice(sheet.iter_rows(), sheet.start[0], None)
        line, merged = sheet.start[0] + 1, _MergedCells(merges, sheet.start[1])
        while True:
            with _refusing_damage():
                block = list(islice(cells, max(50, BLOCK_CELLS // sheet.width)))
            if not block:
                return
            rows = [[_as_text(cell, decimal) for cell in row] for row in block]
            for top, row in enumerate(rows, line - 1) if merges else ():
                merged.fill(top, row)
            yield RowBlock(rows, range(line, line + len(rows)))
            line += len(rows)
            progress(min(1.0, line / (sheet.end[0] + 1)))


class _MergedCells:
    """A cell that is merged down belongs to each of its rows. The file has it in the first only."""

    def __init__(self, merges: Iterable[Merge], first_column: int) -> None:
        self._starting: dict[int, list[tuple[int, int]]] = {}
        self._running: dict[int, tuple[str, int]] = {}  # a column's cell, and its last row
        for (top, left), (bottom, _) in merges:
            self._starting.setdefault(top, []).append((left - first_column, bottom))

    def fill(self, top: int, row: Row) -> None:
        if any(row):  # or it only makes the row above taller
            for column, (cell, bottom) in self._running.items():
                if top <= bottom:
                    row[column] = cell
        for column, bottom in self._starting.get(top, ()):
            if 0 <= column < len(row):
                self._running[column] = row[column], bottom


def _as_text(cell: object, decimal: str | None) -> str:
    if isinstance(cell, float):
        return plain(cell, decimal)
    return str(cell).replace(JOINT, " ").strip()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the library's Rust code is no Exception
        raise unreadable() from error
