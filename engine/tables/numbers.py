"""Turn text into numbers, fast: most are valid JSON, which is parsed far quicker than by float."""

import math
from contextlib import suppress
from itertools import chain

import msgspec
import numpy as np

from engine.tables.cells import JOINT, to_number
from engine.tables.model import Numbers, Unsplit

THOUSANDS_MARK = {".": ",", ",": "."}
_JSON_COLUMN = msgspec.json.Decoder(list[float])
_JSON_ROWS = msgspec.json.Decoder(list[list[float]])


def to_numbers(packed: str, decimal: str, unit: str = "") -> Numbers:
    """The value of each cell in a block of one column; NaN where it has none."""
    # float() must not see thousands marks, nor underscores: it takes 2024_01 for a number.
    if unit or THOUSANDS_MARK[decimal] in packed or "_" in packed:
        cells = packed.split(JOINT)
        known = {cell: to_number(cell, decimal, unit) for cell in set(cells)}
        return np.fromiter(map(known.__getitem__, cells), np.float64, len(cells))
    pointed = packed.replace(decimal, ".")
    with suppress(msgspec.DecodeError):
        if values := _JSON_COLUMN.decode("[" + pointed.replace(JOINT, ",") + "]"):
            return np.fromiter(values, np.float64, len(values))
    values = []
    for cell in pointed.split(JOINT):
        try:
            values.append(float(cell))
        except ValueError:
            values.append(to_number(cell, ".") if cell else math.nan)
    return np.array(values)


def plain_numbers(block: Unsplit, width: int) -> Numbers | None:
    """The block as (columns, rows), if every row is `width` numbers with decimal points."""
    text = block.text
    if "[" in text or (block.separator != "," and "," in text):
        return None
    text = text.replace(block.separator, ",").replace("\n", "],[")
    with suppress(msgspec.DecodeError):
        rows = _JSON_ROWS.decode(f"[[{text}]]")
        if set(map(len, rows)) == {width}:
            cells = np.fromiter(chain.from_iterable(rows), np.float64, len(rows) * width)
            return cells.reshape(-1, width).T.copy()
    return None
