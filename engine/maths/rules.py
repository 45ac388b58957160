"""A rule says yes or no of a column's values, as year > 79 does."""

from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Bools, Floats

RELATIONS = {
    "=": np.equal,
    "≠": np.not_equal,
    "<": np.less,
    "≤": np.less_equal,
    ">": np.greater,
    "≥": np.greater_equal,
}
OF_LEVELS = ("=", "≠")
OPPOSITE = {"=": "≠", "≠": "=", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}


class Rule(NamedTuple):
    column: int
    relation: str
    value: float  # of a column of text, the level's code

    def holds(self, values: Floats) -> Bools:
        """A missing value meets no rule."""
        found: Bools = RELATIONS[self.relation](values, self.value)
        return found & ~np.isnan(values)
