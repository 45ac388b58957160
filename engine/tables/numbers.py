"""Turn a block of one column into numbers, fast."""

import math
from contextlib import suppress

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.tables.cells import JOINT, to_number

THOUSANDS_MARK = {".": ",", ",": "."}
_JSON_NUMBERS = msgspec.json.Decoder(list[float])


def to_numbers(packed: str, decimal: str) -> NDArray[np.float64]:
    """The value of each cell; NaN where it has none."""
    # float() must not see thousands marks, nor underscores: it takes 2024_01 for a number.
    if THOUSANDS_MARK[decimal] in packed or "_" in packed:
        return np.array([to_number(cell, decimal) for cell in packed.split(JOINT)])
    pointed = packed.replace(decimal, ".")
    # Most columns are valid as a JSON list, which is parsed four times as fast as by float().
    with suppress(msgspec.DecodeError):
        if values := _JSON_NUMBERS.decode("[" + pointed.replace(JOINT, ",") + "]"):
            return np.fromiter(values, np.float64, len(values))
    values = []
    for cell in pointed.split(JOINT):
        try:
            values.append(float(cell))
        except ValueError:
            values.append(to_number(cell, ".") if cell else math.nan)
    return np.array(values)
