"""Read the sheets of an Excel or OpenDocument workbook as blocks of rows."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from engine.messages import Cancelled, InputError, Progress
from engine.tables.cells.meaning import JOINT, plain
from engine.tables.refusals import unreadable
from engine.tables.table import RowBlock

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
BLOCK_CELLS = 2**14


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


class Workbook:
    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            if data.startswith(ZIP_SIGNATURE):
                from engine.tables.reading.workbook_limits import check_unpacked_size

                check_unpacked_size(data, progress)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible_sheets = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]

    def blocks(self, name: str, decimal: str | None, progress: Progress) -> Iterator[RowBlock]:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None or sheet.end is None:
            return
        # The library starts at row 1 even if the first rows are empty.
        cells = islice(sheet.iter_rows(), sheet.start[0], None)
        line = sheet.start[0] + 1
        while True:
            with _refusing_damage():
                block = list(islice(cells, max(50, BLOCK_CELLS // sheet.width)))
            if not block:
                return
            rows = [[_as_text(cell, decimal) for cell in row] for row in block]
            yield RowBlock(rows, range(line, line + len(rows)))
            line += len(rows)
            progress(min(1.0, line / (sheet.end[0] + 1)))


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
