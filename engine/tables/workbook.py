"""Read the sheets of an Excel workbook as blocks of rows."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from engine.limits import MAX_FILE_BYTES
from engine.messages import Cancelled, InputError, Progress
from engine.tables.cells import JOINT, plain
from engine.tables.model import Block
from engine.tables.wording import too_large, unreadable

XLSX_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
BLOCK_CELLS = 2**14
# The library holds a sheet as a full rectangle of 32-byte cells, however few are filled.
MAX_SHEET_CELLS = MAX_FILE_BYTES // 16
_CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((XLSX_SIGNATURE, XLS_SIGNATURE))


class Workbook:
    def __init__(self, data: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            if data.startswith(XLSX_SIGNATURE):
                _check_unpacked_size(data, progress)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible_sheets = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]

    def blocks(self, name: str, decimal: str | None, progress: Progress) -> Iterator[Block]:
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
            yield Block(rows, range(line, line + len(rows)))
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


def _check_unpacked_size(data: bytes, progress: Progress) -> None:
    """Refuse a small file that would fill the memory, which the library cannot recover from."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")  # any other archive stops here
        total = sum(member.file_size for member in archive.infolist())
        if total > MAX_FILE_BYTES:
            raise too_large()
        done = 0
        for member in archive.infolist():
            height = width = 0
            with archive.open(member) as stream:
                tail = b""
                while chunk := stream.read(2**18):
                    if addresses := _CELL_ADDRESS.findall(tail + chunk):
                        letters, numbers = zip(*addresses, strict=True)
                        width = max(width, *map(_column_number, set(letters)))
                        height = max(height, *map(int, set(numbers)))
                    if height * width > MAX_SHEET_CELLS:
                        raise too_large()
                    tail = chunk[-32:]  # an address may lie across two chunks
                    done += len(chunk)
                    progress(done / total)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number
