"""A column of the points, and how its table wrote it."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats


@dataclass(frozen=True, slots=True)
class Column:
    name: str = ""
    levels: tuple[str, ...] = ()  # of a column of text, whose cells are then indices into these
    # How its numbers were written, and so how a second table's are read. None if not known.
    unit: str | None = None
    decimal: str | None = None

    def holds(self, values: Floats) -> bool:
        """Whether each is possible here. NaN, for a missing cell, always is."""
        if not self.levels:
            return True
        return bool((np.isin(values, range(len(self.levels))) | np.isnan(values)).all())
