"""What the plots draw beside the run on show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.model import Model
from engine.problem.problem import Problem
from engine.runs.comparing import Pin
from engine.runs.trace import MOST_ROWS, Trace, worth_keeping


@dataclass(frozen=True, eq=False)
class Rival:
    """A descent to compare with. Unlike a run, it cannot be replayed or trained."""

    name: str
    problem: Problem  # says what its costs and weights mean
    trace: Trace
    model: Model  # at the end of the trace
    colour: int | None = None  # a pin's; a guest has none
    path_start: int = 0  # the step at which its last unbroken descent began

    @staticmethod
    def of(pin: Pin, name: str) -> "Rival":
        run = pin.run
        path_start = run.segments[-1].path_start
        return Rival(name, run.problem, run.trace, run.model, pin.colour, path_start)

    @property
    def is_guest(self) -> bool:
        return self.colour is None

    @property
    def step(self) -> int:
        return int(self.trace.steps.max(initial=0))

    def path(self) -> Floats:
        """The models that led to its own, in data units, a row each."""
        trace = self.trace.between(self.path_start, self.step)
        return trace.parameters(len(self.model.parameters))


class Guest:
    """A descent that was made elsewhere, and follows the timeline of the run on show."""

    def __init__(
        self,
        name: str,
        problem: Problem,
        thetas: Floats | Sequence[Floats],
        costs: Floats | Sequence[float],
    ) -> None:
        """A θ (w, then b, in the problem's space) and a cost for each step from 0.

        It ends where the weights blow up. A cost that is no number leaves a gap in the curve.
        """
        self.name, self.problem = name, problem.without_arrays()
        thetas = np.reshape(thetas, (len(costs), problem.parameter_count))
        parameters = problem.objective.design.scaling.to_parameters(thetas)
        is_sound = (np.abs(np.hstack([thetas, parameters])) <= MAX_WEIGHT).all(axis=1)
        costs = np.where(np.isfinite(costs), costs, np.nan)
        steps, holdout_costs = np.arange(len(costs), dtype=np.float64), np.full(len(costs), np.nan)
        rows = np.column_stack([steps, costs, holdout_costs, parameters])
        self._whole = self._thinned = Trace(rows[np.logical_and.accumulate(is_sound)])
        if len(self._whole.rows) > MOST_ROWS:
            kept = worth_keeping(self._whole.steps, np.nan_to_num(self._whole.costs), 0)
            self._thinned = Trace(self._whole.rows[kept])

    def beside(self, problem: Problem, step: int) -> Rival | None:
        """As far as it had come by that step. None beside another table or other terms."""
        last = Trace(self._whole.rows[: step + 1][-1:])
        is_same_table = problem.dataset.original is self.problem.dataset.original
        if not (len(last.rows) and is_same_table and problem.same_space(self.problem)):
            return None
        earlier = self._thinned.until(int(last.steps[0]) - 1)
        model = self.problem.model(last.parameters(self.problem.parameter_count)[0])
        return Rival(self.name, self.problem, Trace(np.vstack([earlier.rows, last.rows])), model)
