"""The rows of a table that counts successes out of trials, as its training points now stand."""

from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Ints
from engine.problem.problem import Problem


class Groups(NamedTuple):
    """In the table's order. A point that was added or moved is a row of its own, after those."""

    members: Ints  # one training point of each row; the others have the same values
    trials: Ints
    successes: Ints

    @staticmethod
    def of(problem: Problem) -> "Groups | None":
        """None unless the table was grouped so."""
        points, split = problem.points, problem.split
        if (rows := problem.dataset.table_rows_now(points.table.contents)) is None:
            return None
        (_, y), rows = split.training, rows[points.rows[~split.held_out]]
        _, members, groups = np.unique(rows, return_index=True, return_inverse=True)
        trials = np.bincount(groups)
        return Groups(members, trials, np.bincount(groups[y == 1], minlength=len(trials)))

    @property
    def saturated_log_likelihood(self) -> float:
        """Of the points, under the model that gives each row its own share of successes."""
        counts = np.array([self.successes, self.trials - self.successes])
        return float((counts * np.log(np.maximum(counts, 1) / self.trials)).sum())
