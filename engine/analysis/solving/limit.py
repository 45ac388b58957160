"""Where training leads when only some points are separated, as by a level seen in one class.

Those points get ever surer of their class, and the others get the fit that they would have alone.
"""

import numpy as np

from engine.analysis.solving.optimum import Likeliest, Optimum, find_likeliest, find_optimum
from engine.analysis.solving.separation import is_separated, separable_points
from engine.maths.arrays import Floats
from engine.maths.model import sigmoid
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

# How near each P must be to its limit. Descent gains a digit with ten times the steps, and
# Newton's method with two more.
NEAR_BY_DESCENT, NEAR_BY_NEWTON = 0.002, 1e-5
# Separated points must come nearer, since a new case of their level may lie farther out.
NEARER = 20


def overlap_optimum(problem: Problem, progress: Progress = no_progress) -> Optimum | None:
    """That of the training points which are not separated. None if all are."""

    def work() -> Optimum | None:
        (x, y), overlaps = problem.split.training, ~separable_points(problem, progress)
        alone = problem.trained_on(x.compress(overlaps, axis=1), y[overlaps])
        return find_optimum(alone, progress)

    return problem.kept("overlap optimum", work)


def class_limit(problem: Problem, progress: Progress = no_progress) -> Likeliest:
    """For three or more classes: weights so large that every P has all but reached its limit."""
    return problem.kept("class limit", lambda: find_likeliest(problem, progress))


def is_at_limit(problem: Problem, theta: Floats) -> bool:
    """Whether there is no optimum, and more training would change nothing that matters."""
    if not is_separated(problem, theta):
        return False
    limit = problem.kept("limit", lambda: _limit(problem))
    if limit is None:
        return True
    near = NEAR_BY_DESCENT if problem.settings.first_order else NEAR_BY_NEWTON
    gaps = np.abs(problem.model().outputs_of(problem.objective.design.scores(theta)) - limit)
    return bool((gaps <= np.where(separable_points(problem), near / NEARER, near)).all())


def _limit(problem: Problem) -> Floats | None:
    """P for each training point: that of class 1, or of each of more classes."""
    if problem.class_count > 2:
        if separable_points(problem).all():
            return None
        end = class_limit(problem)
        return problem.model().probabilities_of(end.objective.design.scores(end.solution.theta))
    if (optimum := overlap_optimum(problem)) is None:
        return None
    x, y = problem.split.training
    return np.where(separable_points(problem), y, sigmoid(optimum.model.scores(x)))
