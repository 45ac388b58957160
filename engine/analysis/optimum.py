"""Convergence, and the true optimum."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.separation import has_optimum
from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import State, advance, state_at
from engine.maths.model import Model
from engine.maths.newton import cost_left
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem
from engine.problem.settings import Settings

TOLERANCE = 1e-12
NEWTON = Settings(optimizer="newton")


@dataclass(frozen=True, eq=False)
class Optimum:
    model: Model
    cost: float


def is_level(objective: Objective, state: State) -> bool:
    """Whether the cost left to gain is below the tolerance, in any units."""
    with np.errstate(over="ignore", invalid="ignore"):
        # No curvature exceeds L, so a steeper slope settles it without the Hessian.
        if not state.gradient @ state.gradient <= 2 * TOLERANCE * objective.steepest_curvature():
            return False
        return cost_left(objective, state.theta, state.gradient) < TOLERANCE


def has_converged(problem: Problem, objective: Objective, state: State) -> bool:
    return is_level(objective, state) and has_optimum(problem)


def find_optimum(problem: Problem, progress: Progress = no_progress) -> Optimum | None:
    """None where no finite weights are best. For squared error, the best of several dips."""
    if not problem.split.trainable or not has_optimum(problem, progress):
        return None
    objective, best = _likeliest(problem, progress)
    if problem.settings.loss == "squared":
        starts = [best.theta * factor for factor in (0, 1, 8, -8)]
        best = min((_newton(objective, s, progress) for s in starts), key=lambda end: end.cost)
        # Squared error can keep falling toward a hard step even where the classes overlap.
        if np.abs(best.theta).max() > 1 and objective.costs(2 * best.theta[None])[0] <= best.cost:
            return None
    parameters = objective.design.scaling.to_parameters(best.theta)
    return Optimum(Model(parameters, *problem.settings.terms), best.cost)


def cost_at_likeliest(problem: Problem, progress: Progress = no_progress) -> float:
    """The problem's cost where cross-entropy would lead, be that at finite weights or not."""
    objective, end = _likeliest(problem, progress)
    return float(objective.costs(end.theta[None])[0])


def _likeliest(problem: Problem, progress: Progress) -> tuple[Objective, State]:
    """The problem's objective, and the least cross-entropy in that objective's units."""
    # Without a penalty the optimum is the same in any units, and standard ones are kindest.
    solved = problem if problem.settings.lam else problem.changed(standardize=True)
    entropy = solved.changed(loss="cross-entropy").objective()
    return solved.objective(), _newton(entropy, np.zeros(entropy.size), progress)


def _newton(objective: Objective, theta: Floats, progress: Progress) -> State:
    state = state_at(objective, 0, theta, np.zeros(0))
    for _ in range(200):
        progress(0.0)
        # One step past the tolerance takes Newton's method to full precision.
        level = is_level(objective, state)
        previous, state = state, advance(objective, NEWTON, state, 1).end
        if level or state.cost >= previous.cost:
            break
    return state
