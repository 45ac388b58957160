"""Split delimited text into blocks of rows."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from typing import TYPE_CHECKING, TextIO

from engine.messages import InputError, Progress, tr
from engine.tables.cells import JOINT, is_number
from engine.tables.head import usual_width, worth_sampling
from engine.tables.model import Block, Row
from engine.tables.wording import no_table, unreadable

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ("\t", ";", "|", ",", " ")  # a tie goes to the earlier
# Unrestricted, the library takes a short Chinese file for Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
BLOCK_CHARACTERS = 2**17  # a few milliseconds of work
LONGEST_LINE = 2**18


def find_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise unreadable()
    return match.encoding.replace("_", "-")


def find_separator(data: bytes, encoding: str) -> str:
    """The separator that gives the most rows of one width, with the most numbers in them."""
    start = _next_text(_open(data, encoding))

    def merit(separator: str) -> float:
        try:
            rows = list(
                islice(filter(worth_sampling, _split(_lines(start, separator), separator)), 100)
            )
        except csv.Error:
            return 0
        width = usual_width(rows)
        shares = [_share_of_numbers(row) for row in rows if len(row) == width]
        header_fits = 0 in shares
        # Blanks also occur inside cells, so they have to do clearly better.
        return sum(shares) * (1.5 if header_fits else 1) * (0.8 if separator == " " else 1)

    return max(SEPARATORS, key=merit)


def text_blocks(data: bytes, encoding: str, separator: str, progress: Progress) -> Iterator[Block]:
    stream = _open(data, encoding)
    line = 1
    while text := _next_text(stream):
        lines = _lines(text, separator)
        # A quoted cell may hold line breaks, and so run on past the end of this block.
        beyond = chain.from_iterable(_lines(more, separator) for more in stream)
        source, again = tee(chain(lines, beyond))
        reader = _split(source, separator)
        rows: list[Row] = []
        with suppress(csv.Error):  # raised again below, where its line is known
            rows = list(islice(reader, len(lines)))
        if reader.line_num == len(rows):
            yield Block(rows, range(line, line + len(rows)))
        else:
            consumed = list(islice(again, reader.line_num))
            yield Block(rows, _starting_lines(consumed, separator, line))
        line += reader.line_num
        progress(stream.buffer.tell() / len(data))


def _open(data: bytes, encoding: str) -> TextIO:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError) as error:
        raise UnicodeError from error


def _next_text(stream: TextIO) -> str:
    """A block's worth of whole lines."""
    text = stream.read(BLOCK_CHARACTERS)
    rest_of_line = stream.readline(LONGEST_LINE)
    if len(rest_of_line) == LONGEST_LINE:
        raise no_table()
    return text + rest_of_line


def _lines(text: str, separator: str) -> list[str]:
    # Byte-order marks also turn up in mid-file, where files were joined. Ctrl+Z ends DOS files.
    text = text.replace(JOINT, " ").replace("\ufeff", "").replace("\x1a", "")
    if separator == " ":
        text = text.replace("\t", " ").replace("\u3000", " ")
        return [line.strip() + "\n" for line in io.StringIO(text)]
    return io.StringIO(text).readlines()


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _starting_lines(lines: list[str], separator: str, first: int) -> list[int]:
    """Number rows that may span lines, and refuse a stray quote that swallows other rows."""
    reader = _split(lines, separator)
    starts = [0]
    try:
        for _ in reader:
            if reader.line_num > starts[-1] + 1:
                next(_split(lines[starts[-1] : reader.line_num], separator, strict=True))
            starts.append(reader.line_num)
    except csv.Error:
        raise InputError(
            tr("A cell on line {line} has no closing quotation mark, or is too long.").format(
                line=first + starts[-1]
            )
        ) from None
    return [first + start for start in starts[:-1]]


def _share_of_numbers(row: Row) -> float:
    filled = [cell for cell in row if cell]
    return sum(map(is_number, filled)) / len(filled)
