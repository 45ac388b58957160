"""Turn text into numbers, fast: most are valid JSON, which is parsed far quicker than by float."""

import math
import struct
from contextlib import suppress

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.tables.cells.meaning import JOINT, is_missing, to_number
from engine.tables.table import Indices, Mask, Numbers, Row, Unsplit

THOUSANDS_MARK = {".": ",", ",": "."}
_JSON_NUMBERS = msgspec.json.Decoder(list[float])
_COMMA, _NEWLINE, _ZERO = b",\n0"


def to_numbers(packed: str, decimal: str, unit: str = "") -> Numbers:
    """The value of each cell in a block of one column; NaN where it has none."""
    # float() must not see thousands marks, nor underscores: it takes 2024_01 for a number.
    if unit or THOUSANDS_MARK[decimal] in packed or "_" in packed:
        cells = packed.split(JOINT)
        known = {cell: to_number(cell, decimal, unit) for cell in set(cells)}
        return np.fromiter(map(known.__getitem__, cells), np.float64, len(cells))
    pointed = packed.replace(decimal, ".")
    if (parsed := _parse(pointed.replace(JOINT, ",").encode())) is not None and parsed.size:
        return parsed
    values = []
    for cell in pointed.split(JOINT):
        try:
            values.append(float(cell))
        except ValueError:
            values.append(to_number(cell, ".") if cell else math.nan)
    return np.array(values)


def plain_columns(block: Unsplit, numeric: Mask) -> list[Numbers | Row] | None:
    """The block's columns, without making a string for each number.

    None unless all rows are of one width, and the `numeric` columns hold only gaps and numbers
    with decimal points.
    """
    data = np.frombuffer(bytearray(block.text.encode() + b"\n"), np.uint8)
    ends = np.flatnonzero((data == ord(block.separator)) | (data == _NEWLINE))
    rows, width = len(block.lines), len(numeric)
    if len(ends) != rows * width or (data[ends[width - 1 :: width]] != _NEWLINE).any():
        return None
    sizes = np.diff(ends, prepend=-1)  # each with its separator
    ends_in_digit = data[ends - 1] - _ZERO < 10
    in_numeric = np.tile(numeric, rows)
    is_number = in_numeric & ends_in_digit
    data[ends] = _COMMA

    if is_number.all():
        numbers, others = data, []
    else:
        in_number = np.repeat(is_number, sizes)
        numbers, others = data[in_number], _cells(data, ends[~is_number], ~in_number)
    values = _parse(numbers[:-1].tobytes())
    has_empty_rows = not is_number.reshape(rows, width).any(axis=1).all()
    if values is None or len(values) != np.count_nonzero(is_number) or has_empty_rows:
        return None
    cells, column_of = np.array(others, object), np.flatnonzero(~is_number) % width
    if not all(map(is_missing, set(cells[numeric[column_of]]))):
        return None
    grid = np.full(rows * width, np.nan)
    grid[is_number] = values
    columns = grid.reshape(rows, width).T.copy()
    return [
        columns[index] if numeric[index] else cells[column_of == index].tolist()
        for index in range(width)
    ]


def _cells(data: NDArray[np.uint8], ends: Indices, wanted: Mask) -> Row:
    data[ends] = ord(JOINT)
    return data[wanted].tobytes().decode().split(JOINT)[:-1]


def _parse(listed: bytes) -> Numbers | None:
    with suppress(msgspec.DecodeError, UnicodeError):
        values = _JSON_NUMBERS.decode(b"[" + listed + b"]")
        return np.frombuffer(struct.pack(f"{len(values)}d", *values))  # twice as fast as np.array
    return None
