"""Read Weka's ARFF: @attribute lines that name the columns, then @data and the rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.limits import MAX_FILE_BYTES, MAX_ROWS
from engine.messages import InputError, Progress, shortened, tr
from engine.tables.cells.meaning import JOINT, tidy, to_number
from engine.tables.reading.header import Head
from engine.tables.reading.shape import RowShape
from engine.tables.reading.text import next_text, open_text
from engine.tables.refusals import MAX_COLUMNS, no_table, too_large
from engine.tables.table import Row, RowBlock

BLOCK_CELLS = 2**15
# With sparse rows or weights, a small file can stand for a vast table.
MAX_UNWRITTEN_CELLS = MAX_FILE_BYTES // 25
_START = re.compile(r"\ufeff?(?:\s*+%[^\n]*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
# Quoted text, a bare word, a comma, a brace, or a comment to the end of the line.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[^\s,{}%]++|[,{}]|%.*""")
_NEEDS_TOKENS = re.compile(r"""['"{%\s]""")
_ESCAPE = re.compile(r"\\(.)")


class _Attribute(NamedTuple):
    name: str
    levels: tuple[str, ...]  # if it is nominal


def is_arff(start: str) -> bool:
    return bool(_START.match(start))


def read_arff(
    data: bytes, encoding: str, verbatim: bool, progress: Progress
) -> tuple[Head, Iterator[RowBlock], dict[int, str]]:
    """A row with a weight occurs that often. Rows that are wanted `verbatim` occur once.

    Their weights are then given by line, once the rows have been read.
    """
    lines = _lines(data, encoding, progress)
    attributes = _read_attributes(lines)
    width = len(attributes)
    head = Head(
        RowShape(width, width, has_comments=False),
        [tidy(attribute.name) for attribute in attributes],
        data_start=0,
        declared={index: each.levels for index, each in enumerate(attributes) if each.levels},
        verbatim=verbatim,
    )
    weights: dict[int, str] = {}
    return head, _blocks(lines, attributes, weights if verbatim else None), weights


def _lines(data: bytes, encoding: str, progress: Progress) -> Iterator[tuple[int, str]]:
    """Each line that is neither empty nor a comment, with its number."""
    stream, first = open_text(data, encoding), 1
    while text := next_text(stream):
        lines = text.replace(JOINT, " ").replace("\ufeff", "").removesuffix("\n").split("\n")
        for number, line in enumerate(map(str.strip, lines), first):
            if line and line[0] != "%":
                yield number, line
        first += len(lines)
        progress(stream.buffer.tell() / len(data))


def _read_attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        keyword, *rest = _tokens(line)
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute" and len(rest) > 1 and rest[1].lower() != "relational":
            levels = _row(rest[2:-1]) if rest[1] == "{" else ()
            attributes.append(_Attribute(_unquoted(rest[0]), tuple(map(tidy, levels))))
        elif keyword.lower() != "@relation":
            raise _damaged(number)
        if len(attributes) > MAX_COLUMNS:
            raise too_large()
    if not attributes:
        raise no_table()
    return attributes


def _blocks(
    lines: Iterator[tuple[int, str]], attributes: list[_Attribute], weights: dict[int, str] | None
) -> Iterator[RowBlock]:
    rows: list[Row] = []
    numbers: list[int] = []
    omitted = [each.levels[0] if each.levels else "0" for each in attributes]
    # A long first level is copied into every row that leaves it out.
    sparse_size, unwritten_cells = sum(1 + len(value) // 16 for value in omitted), 0
    for number, written in lines:
        line, weight = _split_weight(written)
        if weight is not None and weights is not None:
            weights[number], weight = weight, None
        times = 1 if weight is None else count_of(weight, number)
        if line[0] == "{":
            unwritten_cells += sparse_size
            row = _sparse_row(_tokens(line), omitted, number)
        else:
            row = _row(_tokens(line)) if _NEEDS_TOKENS.search(line) else line.split(",")
        if times > 1:
            unwritten_cells += (times - 1) * sum(1 + len(cell) // 16 for cell in row)
        if unwritten_cells > MAX_UNWRITTEN_CELLS or times > MAX_ROWS:
            raise too_large()
        for _ in range(times):
            rows.append(row)
            numbers.append(number)
            if len(rows) * len(attributes) >= BLOCK_CELLS:
                yield RowBlock(rows, numbers)
                rows, numbers = [], []
    if rows:
        yield RowBlock(rows, numbers)


def _split_weight(line: str) -> tuple[str, str | None]:
    """From 1,no,{5}."""
    if "}" in line:
        tokens = list(_TOKEN.finditer(line))
        words = [token[0] for token in tokens if token[0][0] != "%"]
        if len(words) > 4 and (words[-3], words[-1]) == ("{", "}"):
            before = tokens[len(words) - 4]
            return line[: before.start() if before[0] == "," else before.end()], words[-2]
    return line, None


def count_of(weight: str, line: int) -> int:
    count = to_number(weight, ".")
    if not (count >= 0 and count.is_integer()):
        message = tr(
            "The row on line {line} has the weight {weight}. Only whole weights are read, "
            "as how often a row occurs."
        )
        raise InputError(message.format(line=line, weight=shortened(weight)))
    return int(count)


def _row(tokens: list[str]) -> Row:
    """Commas part the cells; without any, blanks do."""
    if "," not in tokens:
        return list(map(_unquoted, tokens))
    cells: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            cells.append([])
        else:
            cells[-1].append(_unquoted(token))
    return [" ".join(words) for words in cells]


def _sparse_row(tokens: list[str], omitted: Row, line: int) -> Row:
    """From {1 5.2, 3 yes}."""
    pairs = [token for token in tokens[1:-1] if token != ","]
    if tokens[-1] != "}" or len(pairs) % 2 or "{" in pairs:
        raise _damaged(line)
    row = omitted.copy()
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(row)):
            raise _damaged(line)
        row[int(index)] = _unquoted(value)
    return row


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    text = token[1:].removesuffix(token[0])
    return _ESCAPE.sub(lambda match: " " if match[1] in "nrt" else match[1], text)


def _damaged(line: int) -> InputError:
    return InputError(tr("Line {line} of the ARFF file cannot be read.").format(line=line))
