"""Which levels occur together in the training points."""

import math
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Bools, Floats, Ints
from engine.maths.shortcuts import block_slices
from engine.problem.problem import Problem

Levels = dict[int, list[float]]  # by column, rising


@dataclass(frozen=True, eq=False)
class Combinations:
    levels: Levels
    unmet_pairs: Floats  # 1 for two levels that no point has together
    # None where there are more possible combinations than points, so that most are new by chance.
    met: Ints | None

    @staticmethod
    def of(problem: Problem) -> "Combinations":
        x, _ = problem.split.training
        levels = {
            feature.column: problem.points.levels(feature.column)
            for feature in problem.terms.features
            if feature.is_category or problem.points.is_yes_no(feature.column)
        }
        size = sum(map(len, levels.values()))
        together = np.zeros((size, size))
        for part in block_slices(x.shape[1], size + 1):
            has = _indicators(x[:, part], levels)
            together += has @ has.T
        is_dense = math.prod(map(len, levels.values())) <= x.shape[1]
        met = np.unique(_numbered(x, levels)) if is_dense else None
        return Combinations(levels, (together == 0).astype(np.float64), met)

    def are_new(self, x: Floats) -> Bools:
        is_new = np.zeros(x.shape[1], dtype=bool)
        for part in block_slices(len(is_new), len(self.unmet_pairs) + 1):
            has = _indicators(x[:, part], self.levels)
            is_new[part] = (has * (self.unmet_pairs @ has)).any(axis=0)
        if self.met is not None:
            is_new |= ~np.isin(_numbered(x, self.levels), self.met)
        return is_new


def _indicators(x: Floats, levels: Levels) -> Floats:
    rows = [x[column] == value for column, values in levels.items() for value in values]
    return np.array(rows, dtype=np.float64).reshape(len(rows), x.shape[1])


def _numbered(x: Floats, levels: Levels) -> Ints:
    numbers = np.zeros(x.shape[1], dtype=np.int64)
    for column, values in levels.items():
        numbers = numbers * len(values) + np.searchsorted(values, x[column])
    return numbers
