"""The forms in which a column can enter the model: its logarithm, a power, a rule or bands."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.rules import RELATIONS

MOST_POWER = 6


class Form(NamedTuple):
    kind: str = ""  # the column as it is; or "log", "power", "bands", or a rule's relation
    numbers: tuple[float, ...] = ()  # the power, the rule's value, or where the bands meet

    @property
    def is_rule(self) -> bool:
        return self.kind in RELATIONS

    @property
    def is_curve(self) -> bool:
        """Only these may have no value."""
        return self.kind in ("log", "power")

    @property
    def is_sound(self) -> bool:
        numbers = self.numbers
        if self.kind == "power":
            return len(numbers) == 1 and 0 < abs(numbers[0]) <= MOST_POWER and numbers[0] != 1
        if self.kind == "bands":
            return bool(numbers) and all(low < high for low, high in pairwise(numbers))
        return len(numbers) == 1 if self.is_rule else self in (PLAIN, LOG)

    def of(self, values: Floats) -> Floats:
        """NaN where there is no such number. Bands count from 0, and each holds its lower end."""
        if not self.kind:
            return values
        if self.kind == "bands":
            return np.searchsorted(self.numbers, values, side="right").astype(np.float64)
        if self.is_rule:
            return np.asarray(RELATIONS[self.kind](values, self.numbers[0]), dtype=np.float64)
        with np.errstate(all="ignore"):
            shaped = np.log(values) if self.kind == "log" else np.power(values, self.numbers[0])
        return np.where(np.isfinite(shaped), shaped, np.nan)


PLAIN, LOG = Form(), Form("log")
