"""Read a whole column: as cells, as numbers, or as codes for its classes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.tables.cells.classes import class_key, typed_keys
from engine.tables.cells.meaning import JOINT, is_no_value, plain, tidy, to_number
from engine.tables.cells.numbers import to_numbers
from engine.tables.table import Mask, Numbers, TableColumn

# A cell's code is its index in the classes, or one of these.
MISSING, UNLISTED = -1, -2

Codes = NDArray[np.int16]
Tick = Callable[[], None]  # called after each block


class Values(NamedTuple):
    numbers: Numbers  # NaN where there is none
    has_text: Mask  # where text stands in place of the number
    text: str  # one such cell


def _unwatched() -> None:
    """The Tick of a caller that shows no progress."""


def cells_of(part: str | Numbers) -> list[str]:
    return part.split(JOINT) if isinstance(part, str) else list(map(plain, part.tolist()))


def read_cells(column: TableColumn) -> Iterator[str]:
    for part in column.parts:
        yield from cells_of(part)


def read_numbers(column: TableColumn, tick: Tick = _unwatched) -> Values:
    decimal = column.decimal or "."
    codes = typed_keys(column.missing, decimal)
    blocks, text_rows, text, start = [np.empty(0)], [], "", 0
    for part in column.parts:
        if isinstance(part, str):
            block = to_numbers(part, decimal, column.unit)
            if gaps := np.flatnonzero(np.isnan(block)).tolist():
                cells = part.split(JOINT)
                texts = {
                    cell
                    for cell in {cells[row] for row in gaps}
                    if not is_no_value(cell) and class_key(cell, decimal) not in codes
                }
                if rows := [row for row in gaps if cells[row] in texts]:
                    text_rows += [start + row for row in rows]
                    text = text or cells[rows[0]]
        else:
            block = np.where(part == 0, 0, np.nan) if column.unit == "%" else part
        blocks.append(block)
        start += len(block)
        tick()
    numbers = np.concatenate(blocks)
    numbers[np.isinf(numbers)] = np.nan
    for code in column.missing:
        for mark in {decimal, "."}:
            numbers[numbers == to_number(code, mark, column.unit)] = np.nan
    has_text = np.zeros(len(numbers), bool)
    has_text[text_rows] = True
    return Values(numbers, has_text, text)


def read_codes(column: TableColumn, classes: Sequence[str], tick: Tick = _unwatched) -> Codes:
    by_key = dict.fromkeys(typed_keys(column.missing, column.decimal), MISSING)
    keys = [class_key(name, column.decimal) for name in classes]
    spellings = Counter(keys)  # several, where they are kept apart
    by_key |= {key: code for code, key in enumerate(keys) if spellings[key] == 1}
    by_spelling = {name: code for code, name in enumerate(classes)}

    @lru_cache(maxsize=1000)
    def code(cell: str) -> int:
        other = MISSING if is_no_value(cell) else UNLISTED
        return by_spelling.get(tidy(cell), by_key.get(class_key(cell, column.decimal), other))

    blocks = [np.empty(0, np.int16)]
    for part in column.parts:
        if isinstance(part, str):
            blocks.append(np.fromiter(map(code, part.split(JOINT)), np.int16))
        else:
            numbers, places = np.unique(part, return_inverse=True)
            codes = [by_key.get(number, UNLISTED) for number in numbers.tolist()]
            blocks.append(np.where(np.isnan(numbers), MISSING, codes).astype(np.int16)[places])
        tick()
    return np.concatenate(blocks)
