"""Read a file or a paste into a Table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from engine.limits import MAX_FILE_BYTES
from engine.messages import InputError, Progress, no_progress, tr
from engine.tables.assembly import assemble
from engine.tables.head import find_head
from engine.tables.model import Block, Layout, NeedsChoice, Table
from engine.tables.text import SEPARATORS, find_encoding, find_separator, text_blocks
from engine.tables.wording import listing, no_table, too_large
from engine.tables.workbook import Workbook, is_workbook

AUTOMATIC = Layout()
WORKBOOK_CHECK_SHARE = 0.3  # of the time that reading a workbook takes


def read_table(path: Path, layout: Layout = AUTOMATIC, progress: Progress = no_progress) -> Table:
    """Read a text table or a workbook. The content tells them apart, not the file's name."""
    progress(0.0)
    data = _read_bytes(path)
    if is_workbook(data):
        return _read_workbook(data, layout, progress)
    return _read_text(data, layout, progress)


def parse_text(text: str, layout: Layout = AUTOMATIC, progress: Progress = no_progress) -> Table:
    """Read pasted text."""
    data = text.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    return _read_text(data, replace(layout, encoding="utf-8"), progress)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(tr("{path} is a folder, not a file.").format(path=path))
        if path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # a pipe does not tell its size
            if len(data) <= MAX_FILE_BYTES:
                return data
    except FileNotFoundError:
        raise InputError(tr("The file {path} does not exist.").format(path=path)) from None
    except OSError as error:
        raise InputError(
            tr("The file {path} cannot be read: {reason}.").format(path=path, reason=error.strerror)
        ) from None
    raise too_large()


def _read_text(data: bytes, layout: Layout, progress: Progress) -> Table:
    if not data or data.isspace():
        raise InputError(tr("The table is empty."))
    if layout.separator not in (None, *SEPARATORS):
        raise InputError(tr("The separator must be a comma, semicolon, tab, bar or blank."))
    encoding = layout.encoding or find_encoding(data)
    try:
        separator = layout.separator or find_separator(data, encoding)
        resolved = replace(layout, sheet=None, separator=separator, encoding=encoding)
        return assemble(text_blocks(data, encoding, separator, progress), resolved)
    except UnicodeError:
        raise NeedsChoice(
            tr(
                "The file cannot be read as {encoding}. "
                "Give --encoding, such as utf-8, utf-16, gb18030 or cp1252."
            ).format(encoding=encoding)
        ) from None


def _read_workbook(data: bytes, layout: Layout, progress: Progress) -> Table:
    share = WORKBOOK_CHECK_SHARE
    book = Workbook(data, lambda done: progress(share * done))

    def blocks(sheet: str) -> Iterator[Block]:
        return book.blocks(sheet, layout.decimal, lambda done: progress(share + (1 - share) * done))

    def sheets_with_tables() -> Iterator[tuple[str, Iterator[Block]]]:
        for sheet in book.visible_sheets:
            progress(share)
            rest = blocks(sheet)
            if (first := next(rest, None)) and _holds_table(first, layout):
                yield sheet, chain([first], rest)

    is_one_of_several = False
    if layout.sheet is not None:
        sheet = _find_sheet(book.sheets, layout.sheet)
        rows = blocks(sheet)
    elif len(book.sheets) == 1:
        sheet = book.sheets[0]
        rows = blocks(sheet)
    else:
        found = sheets_with_tables()
        try:
            sheet, rows = next(found)
        except StopIteration:
            raise no_table() from None
        is_one_of_several = any(found)
    table = assemble(rows, replace(layout, sheet=sheet, separator=None, encoding=None))
    notes = table.notes
    if layout.sheet is None and len(book.sheets) > 1:
        notes = (tr("Only the sheet “{sheet}” is read.").format(sheet=sheet), *notes)
    question = _which_sheet(book.sheets) if is_one_of_several else table.question
    return replace(table, sheets=book.sheets, notes=notes, question=question)


def _holds_table(first: Block, layout: Layout) -> bool:
    try:
        find_head(first, layout.header)
    except InputError:
        return False
    return True


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {sheet.strip().casefold(): sheet for sheet in sheets}
    sheet = wanted if wanted in sheets else (by_number | by_name).get(wanted.strip().casefold())
    if sheet is None:
        raise NeedsChoice(_which_sheet(sheets))
    return sheet


def _which_sheet(sheets: tuple[str, ...]) -> str:
    return tr("Choose one of the workbook's sheets with --sheet: {sheets}.").format(
        sheets=listing(sheets)
    )
