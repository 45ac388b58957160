"""Split delimited text into blocks of rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from typing import TYPE_CHECKING, TextIO

from engine.messages import InputError, Progress, tr
from engine.tables.cells.meaning import JOINT, is_number
from engine.tables.reading.shape import table_of_words, usual_width, worth_sampling
from engine.tables.refusals import no_table, unreadable
from engine.tables.table import Row, RowBlock, Unsplit

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ("\t", ";", "|", ",", "，", "；", " ")  # a tie goes to the earlier
# Typed by hand, full-width separators are mixed with plain ones.
_PLAIN = {"，": ",", "；": ";"}
# Unrestricted, the library takes a short Chinese file for Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
BLOCK_CHARACTERS = 2**17  # a few milliseconds of work
LONGEST_LINE = 2**18
SEPARATOR_ROWS = 100
WORDS_MERIT = 0.3  # a row of words counts as much as one with this share of numbers
_SINGLY_QUOTED = re.compile(r"(?:^|[\s,;|])'[^'\n]*'(?=$|[\s,;|])")


def find_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With a lower threshold, Chinese among many digits is rejected as noise.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        raise unreadable()
    # Its ranking can put gibberish first, though text is hardly ever valid UTF-8 by chance.
    is_utf8 = any("utf_8" in match.could_be_from_charset for match in matches)
    return "utf-8" if is_utf8 else best.encoding.replace("_", "-")


def first_text(data: bytes, encoding: str) -> str:
    return next_text(open_text(data, encoding))


def sample_rows(start: str, separator: str) -> list[Row]:
    reader = _split(_lines(start, separator), separator, _quote(start))
    try:
        return list(islice(filter(worth_sampling, reader), SEPARATOR_ROWS))
    except csv.Error:
        return []


def merit(rows: list[Row], separator: str) -> float:
    """High for the separator that gives the most rows of one width, with the most numbers."""
    if of_words := table_of_words(rows):
        worth = WORDS_MERIT * len(of_words)
    else:
        width = usual_width(rows)
        shares = [_share_of_numbers(row) for row in rows if len(row) == width]
        header_fits = 0 in shares
        worth = sum(shares) * (1.5 if header_fits else 1)
    # Blanks also occur inside cells, so they have to do clearly better.
    return worth * (0.8 if separator == " " else 1)


def possible_separators(start: str) -> list[str]:
    return [separator for separator in SEPARATORS if separator in start or separator in "\t "]


def find_separator(start: str) -> str:
    present = [separator for separator in SEPARATORS if separator in start]
    if len(present) == 1 and present != ["\t"]:
        return present[0]
    return max(possible_separators(start), key=lambda each: merit(sample_rows(start, each), each))


def text_blocks(
    data: bytes, encoding: str, separator: str, progress: Progress
) -> Iterator[RowBlock | Unsplit]:
    stream = open_text(data, encoding)
    line, quote = 1, None
    while text := next_text(stream):
        quote = quote or _quote(text)
        bare = _without_quotes(text, separator, quote) if quote in text else text
        # The csv module is needed only for quotes that matter, and for blanks after a separator.
        if bare is None or (separator != " " and " " in bare and _has_padding(bare, separator)):
            block, count = _quoted_block(text, stream, separator, quote, line)
            yield block
        else:
            text = _cleaned(bare, separator).removesuffix("\n")
            count = text.count("\n") + 1
            yield Unsplit(text, _PLAIN.get(separator, separator), range(line, line + count))
        line += count
        progress(stream.buffer.tell() / len(data))


def _without_quotes(text: str, separator: str, quote: str) -> str | None:
    """The text, if its quotes only wrap whole cells that would stay whole without them."""
    pieces = text.split(quote)
    if separator not in ",;\t|" or len(pieces) % 2 == 0:
        return None
    quoted = "".join(pieces[1::2])
    opening = text.count(separator + quote) + text.count("\n" + quote) + text.startswith(quote)
    if separator in quoted or "\n" in quoted or opening != len(pieces) // 2:
        return None
    return "".join(pieces)


def _has_padding(text: str, separator: str) -> bool:
    return text.startswith(" ") or any(
        before + " " in text for before in {"\n", separator, _PLAIN.get(separator, separator)}
    )


def _quoted_block(
    text: str, stream: TextIO, separator: str, quote: str, line: int
) -> tuple[RowBlock, int]:
    """The rows that start in `text`, and how many lines they take."""
    lines = _lines(text, separator)
    # A quoted cell may hold line breaks, and so run on past the end of this block.
    beyond = chain.from_iterable(_lines(more, separator) for more in stream)
    source, again = tee(chain(lines, beyond))
    reader = _split(source, separator, quote)
    rows: list[Row] = []
    with suppress(csv.Error):  # raised again below, where its line is known
        rows = list(islice(reader, len(lines)))
    if reader.line_num == len(rows):
        return RowBlock(rows, range(line, line + len(rows))), len(rows)
    consumed = list(islice(again, reader.line_num))
    return RowBlock(rows, _starting_lines(consumed, separator, quote, line)), reader.line_num


def _quote(start: str) -> str:
    """MATLAB and Python put names in single quotes. Elsewhere those are apostrophes."""
    if '"' in start or "'" not in start:
        return '"'
    return "'" if 2 * len(_SINGLY_QUOTED.findall(start)) == start.count("'") else '"'


def open_text(data: bytes, encoding: str) -> TextIO:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError) as error:
        raise UnicodeError from error


def next_text(stream: TextIO) -> str:
    """A block's worth of whole lines."""
    text = stream.read(BLOCK_CHARACTERS)
    rest_of_line = stream.readline(LONGEST_LINE)
    if len(rest_of_line) == LONGEST_LINE:
        raise no_table()
    return text + rest_of_line


def _cleaned(text: str, separator: str) -> str:
    # Byte-order marks also turn up in mid-file, where files were joined. Ctrl+Z ends DOS files.
    text = text.replace(JOINT, " ").replace("\ufeff", "").replace("\x1a", "")
    return text.replace(separator, _PLAIN[separator]) if separator in _PLAIN else text


def _lines(text: str, separator: str) -> list[str]:
    text = _cleaned(text, separator)
    if separator == " ":
        text = text.replace("\t", " ").replace("\u3000", " ")
        return [line.strip() + "\n" for line in io.StringIO(text)]
    return io.StringIO(text).readlines()


def _split(lines: Iterable[str], separator: str, quote: str, strict: bool = False) -> "Reader":
    delimiter = _PLAIN.get(separator, separator)
    return csv.reader(
        lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict
    )


def _starting_lines(lines: list[str], separator: str, quote: str, first: int) -> list[int]:
    """Number rows that may span lines, and refuse a stray quote that swallows other rows."""
    reader = _split(lines, separator, quote)
    starts = [0]
    try:
        for _ in reader:
            if reader.line_num > starts[-1] + 1:
                next(_split(lines[starts[-1] : reader.line_num], separator, quote, strict=True))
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
