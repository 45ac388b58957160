"""Tables whose features are the pixels of a square."""

import math
import re
from functools import lru_cache

from engine.maths.features import Terms

LEAST_SIDE = 5


@lru_cache(maxsize=4)
def picture_side(terms: Terms) -> int | None:
    """The terms are then its pixels, row after row: 25, 36, … numbers whose names only count."""
    side = math.isqrt(terms.count)
    if side < LEAST_SIDE or not side * side == len(terms.numeric_columns) == terms.count:
        return None
    stems = {re.sub(r"[\d₀-₉]+", "", feature.name) for feature in terms.features}
    return side if len(stems) == 1 else None
