"""Read a file or a paste into a Table."""

import codecs
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from engine.limits import MAX_FILE_BYTES
from engine.messages import InputError, Progress, listing, no_progress, tr
from engine.tables.reading.arff import is_arff, read_arff
from engine.tables.reading.assembly import assemble
from engine.tables.reading.header import Head, find_head
from engine.tables.reading.other_formats import refuse_other_formats
from engine.tables.reading.text import (
    SEPARATORS,
    find_encoding,
    find_separator,
    first_text,
    text_blocks,
)
from engine.tables.reading.workbook import Workbook, is_workbook
from engine.tables.refusals import no_table, too_large
from engine.tables.table import Advised, Layout, NeedsChoice, RowBlock, Table, Unsplit

AUTOMATIC = Layout()
WORKBOOK_CHECK_SHARE = 0.3  # of the time that reading a workbook takes
ENCODING_NAMES = {"utf-8": "UTF-8", "utf-16": "UTF-16", "gb18030": "GBK", "cp1252": "Windows-1252"}


class Finder(NamedTuple):
    """How to tell where a table is, and what parts its cells."""

    separator: Callable[[str], str] = find_separator
    head: Callable[[RowBlock, bool | None], Head] = find_head
    verbatim: bool = False


ANY_TABLE = Finder()


def read_table(
    path: Path,
    layout: Layout = AUTOMATIC,
    progress: Progress = no_progress,
    finder: Finder = ANY_TABLE,
) -> Table:
    """Read a text table or a workbook. The content tells them apart, not the file's name."""
    progress(0.0)
    data = _read_bytes(path)
    refuse_other_formats(path, data)
    if is_workbook(data):
        return _read_workbook(data, layout, progress, finder)
    return _read_text(data, layout, progress, finder)


def parse_text(
    text: str,
    layout: Layout = AUTOMATIC,
    progress: Progress = no_progress,
    finder: Finder = ANY_TABLE,
) -> Table:
    """Read pasted text."""
    data = text.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    return _read_text(data, replace(layout, encoding="utf-8"), progress, finder)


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


def _read_text(data: bytes, layout: Layout, progress: Progress, finder: Finder) -> Table:
    if not data or data.isspace():
        raise InputError(tr("The table is empty."))
    if layout.separator not in (None, *SEPARATORS):
        raise InputError(tr("The separator must be a comma, semicolon, tab, bar or blank."))
    encoding = layout.encoding or find_encoding(data)
    layout = replace(layout, sheet=None, encoding=encoding)
    try:
        start = first_text(data, encoding)
        if is_arff(start):
            head, rows, weights = read_arff(data, encoding, finder.verbatim, progress)
            table = _assemble(rows, replace(layout, separator=",", decimal="."), lambda *_: head)
            table = replace(table, weights=weights)
        else:
            separator = layout.separator or finder.separator(start)
            blocks = text_blocks(data, encoding, separator, progress)
            table = _assemble(blocks, replace(layout, separator=separator), finder.head)
    except UnicodeError:
        raise NeedsChoice(
            tr("The file cannot be read as {encoding}.").format(encoding=encoding),
            tr("Give --encoding, such as utf-8, utf-16, gb18030 or cp1252."),
        ) from None
    if codecs.lookup(encoding).name.startswith("utf-8"):
        return table
    note = Advised(
        tr("The file is read as {encoding}.").format(
            encoding=ENCODING_NAMES.get(encoding, encoding)
        ),
        tr("If its text looks garbled, give another --encoding."),
        tr("If its text looks garbled, choose the encoding under File > Import a table."),
    )
    return replace(table, notes=(note, *table.notes))


def _assemble(
    blocks: Iterator[RowBlock | Unsplit],
    layout: Layout,
    find: Callable[[RowBlock, bool | None], Head],
) -> Table:
    if (block := next(blocks, None)) is None:
        raise no_table()
    first = RowBlock(block.rows, block.lines)
    return assemble(find(first, layout.header), first, blocks, layout)


def _read_workbook(data: bytes, layout: Layout, progress: Progress, finder: Finder) -> Table:
    share = WORKBOOK_CHECK_SHARE
    book = Workbook(data, lambda done: progress(share * done))

    def blocks(sheet: str) -> Iterator[RowBlock]:
        return book.blocks(sheet, layout.decimal, lambda done: progress(share + (1 - share) * done))

    def sheets_with_tables() -> Iterator[tuple[str, Iterator[RowBlock]]]:
        for sheet in book.visible_sheets:
            progress(share)
            rest = blocks(sheet)
            if (first := next(rest, None)) and _holds_table(first, layout, finder):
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
    table = _assemble(
        rows, replace(layout, sheet=sheet, separator=None, encoding=None), finder.head
    )
    notes = table.notes
    if layout.sheet is None and len(book.sheets) > 1:
        notes = (tr("Only the sheet “{sheet}” is read.").format(sheet=sheet), *notes)
    question = table.question
    if is_one_of_several:
        question = _which_sheet(tr("Several sheets hold a table."), book.sheets)
    return replace(table, sheets=book.sheets, notes=notes, question=question)


def _holds_table(first: RowBlock, layout: Layout, finder: Finder) -> bool:
    try:
        finder.head(first, layout.header)
    except InputError:
        return False
    return True


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {sheet.strip().casefold(): sheet for sheet in sheets}
    sheet = wanted if wanted in sheets else (by_number | by_name).get(wanted.strip().casefold())
    if sheet is None:
        raise _which_sheet(tr("No sheet is called “{name}”.").format(name=wanted), sheets)
    return sheet


def _which_sheet(cause: str, sheets: tuple[str, ...]) -> NeedsChoice:
    advice = tr("Choose one of the workbook's sheets with --sheet: {sheets}.")
    return NeedsChoice(cause, advice.format(sheets=listing(sheets)))
