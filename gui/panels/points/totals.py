"""What the table's columns add up to, taken from the step itself so that it costs nothing."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.multiclass import objective_of
from engine.maths.scaling import Scaling
from engine.runs.snapshot import Evaluation, Snapshot


@dataclass(frozen=True, eq=False)
class Totals:
    loss: float  # of the training points
    shares: Floats  # the gradient from the points that this step looks at, in the data's units
    scaled: Floats  # the same, in the space that descent moves in
    gradient: Floats  # with the penalty too: what the optimiser is given

    @staticmethod
    def of(snapshot: Snapshot, evaluation: Evaluation) -> "Totals":
        objective, state = snapshot.problem.objective, evaluation.state
        with np.errstate(all="ignore"):
            mean_loss = state.cost - evaluation.penalty
            if evaluation.penalty > 1e6 * mean_loss:  # The subtraction has lost its digits.
                unpenalised = objective_of(objective.design, objective.cost.unpenalised())
                mean_loss, _ = unpenalised.cost_and_gradient(state.theta)
            gradient = state.gradient
            if evaluation.batch is not None:
                gradient = objective.batch_gradient(state.theta, evaluation.batch)
            scaled = gradient - objective.decay * state.theta
            shares = evaluation.scaling.to_data_gradient(scaled)
        return Totals(mean_loss * evaluation.count, shares, scaled, gradient)


def digits_lost(scaling: Scaling) -> list[int]:
    """For each term, how many leading digits cancel when its mean is taken off."""
    ratios = np.abs(scaling.mean) / scaling.deviation * scaling.varies
    return [int(each) for each in np.log10(np.clip(ratios, 1, 1e11))]
