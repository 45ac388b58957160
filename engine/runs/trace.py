"""A bounded summary of a run's steps, for drawing. Exact steps come from replaying."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats, Ints

MOST_ROWS = 4_096
EVEN_BUCKETS = 400
BUCKETS_PER_DOUBLING = 16
STEP, COST, HOLDOUT_COST, MODEL = range(4)


@dataclass(frozen=True, eq=False)
class Trace:
    """A row for each kept step: step, cost, hold-out cost or NaN, then the model's parameters.

    The parameters are padded with zeros where the number of terms changed during the run.
    """

    rows: Floats

    @staticmethod
    def empty() -> "Trace":
        return Trace(np.zeros((0, MODEL)))

    @property
    def steps(self) -> Floats:
        return self.rows[:, STEP]

    @property
    def costs(self) -> Floats:
        return self.rows[:, COST]

    @property
    def holdout_costs(self) -> Floats:
        return self.rows[:, HOLDOUT_COST]

    @property
    def is_wild(self) -> bool:
        """Whether the cost has shot up."""
        return bool(len(self.rows) and self.costs.max() > 3 * max(self.costs[0], 0.7))

    def parameters(self, count: int) -> Floats:
        if self.rows.shape[1] < MODEL + count:
            return np.zeros((0, count))
        return self.rows[:, MODEL : MODEL + count]

    def between(self, first: int, last: int) -> "Trace":
        """An edit at `first` has two rows, before and after it. This starts with the later."""
        start, stop = np.searchsorted(self.steps, [first, last], "right")
        if 0 < start < len(self.rows) and self.steps[start - 1] == first:
            start -= 1
        return Trace(self.rows[start:stop])

    def until(self, last: int) -> "Trace":
        return Trace(self.rows[: np.searchsorted(self.steps, last, "right")])

    def extended(self, new: Floats, last_edit: int) -> "Trace":
        old = self.rows
        rows = np.zeros((len(old) + len(new), max(old.shape[1], new.shape[1])))
        rows[: len(old), : old.shape[1]], rows[len(old) :, : new.shape[1]] = old, new
        if len(rows) > MOST_ROWS:
            rows = rows[worth_keeping(rows[:, STEP], rows[:, COST], last_edit)]
        return Trace(rows)


def worth_keeping(steps: Floats, costs: Floats, last_edit: int) -> Ints:
    """The lowest and highest cost in each bucket of steps, so that zigzags and spikes survive.

    Buckets are small just after the start and the last edit, where the model moves most.
    """
    if len(steps) <= BUCKETS_PER_DOUBLING:
        return np.arange(len(steps))
    ages = np.where(steps >= last_edit, steps - last_edit, steps)
    by_age = np.floor(np.log2(ages + 1) * BUCKETS_PER_DOUBLING)
    evenly = steps // 2 ** np.ceil(np.log2(1 + steps[-1] / EVEN_BUCKETS))
    opens = np.append(True, (np.diff(by_age) != 0) | (np.diff(evenly) != 0))
    starts, bucket = np.flatnonzero(opens), np.cumsum(opens) - 1
    keep = np.zeros(len(steps), dtype=bool)
    keep[[0, -1]] = True
    for extreme in (np.minimum, np.maximum):
        matches = np.flatnonzero(costs == extreme.reduceat(costs, starts)[bucket])
        keep[matches[np.searchsorted(matches, starts)]] = True
    return np.flatnonzero(keep)
