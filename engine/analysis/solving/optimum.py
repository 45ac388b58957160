"""Convergence, and the true optimum."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.solving.centring import Centring, idle_directions
from engine.analysis.solving.separation import has_optimum
from engine.analysis.solving.solver import COST_LEFT_AT_WORST, Bowl, Solution, minimise
from engine.analysis.solving.sparse import L1Search, held_still
from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import Method, State, advance, state_at
from engine.maths.design import Design
from engine.maths.model import Model
from engine.maths.multiclass import objective_of
from engine.maths.newton import solve
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

TOLERANCE = 1e-12
NEWTON = Method(OPTIMIZERS["newton"])
QUICK_STEPS = 16
# A far outlier's score grows by only 1 a step until it no longer counts.
CAREFUL_STEPS = 300


@dataclass(frozen=True, eq=False)
class Optimum:
    model: Model
    cost: float
    # R, for which RᵀR is (m·H)⁻¹ in the data's units. None for squared error or L1.
    covariance_root: Floats | None = None
    # Whether terms repeat. Then other weights fit as well, and H⁻¹ leaves those directions out.
    is_flat: bool = False


@dataclass(frozen=True, eq=False)
class Likeliest:
    """Where cross-entropy leads, in the units that it could be solved in."""

    objective: Objective
    solution: Solution
    to_data_units: Floats  # a matrix
    is_minimum: bool


def find_optimum(problem: Problem, progress: Progress = no_progress) -> Optimum | None:
    """None where no finite weights are best, or where float64 is too coarse to find them.

    `has_optimum` tells those two apart. For squared error it is the best of several dips.
    """
    if problem.split.empty_classes:
        return None
    return problem.kept("optimum", lambda: _optimum(problem, progress))


def cost_at_likeliest(problem: Problem, progress: Progress = no_progress) -> float:
    """The problem's cost where cross-entropy would lead, be that at finite weights or not."""
    likeliest = find_likeliest(problem, progress)
    objective = objective_of(likeliest.objective.design, problem.settings.cost)
    return objective.cost_at(likeliest.solution.theta)


def is_within_reach(problem: Problem, optimum: Optimum) -> bool:
    """Whether the units that descent works in have enough digits to lead there."""
    design = problem.objective.design
    theta = design.scaling.to_theta(optimum.model.parameters)
    # Terms of this size would have to cancel in half of a float's digits.
    sizes = np.abs(design.by_class(theta)) * np.sqrt(design.gram.diagonal())
    return bool(sizes.max() < 1e7)


def has_converged(problem: Problem, objective: Objective, state: State) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        hessian = _hessian_if_level(objective, state)
        if hessian is None:
            return False
        if bowl := Bowl.of(hessian):
            step = bowl.step(objective.slope(state.theta, state.gradient))
            is_at_rest = bowl.is_at_rest(objective, state.theta, step)
            return is_at_rest and (problem.settings.loss != "squared" or has_optimum(problem))
    # The Hessian is singular. That is harmless if terms repeat each other, but it also happens
    # where rounding hides a way further down.
    if problem.settings.loss == "squared":
        return has_optimum(problem) and _hides_nothing(problem)
    optimum = find_optimum(problem)
    return optimum is not None and state.cost - optimum.cost < COST_LEFT_AT_WORST


def _hessian_if_level(objective: Objective, state: State) -> Floats | None:
    """Level means that gᵀH⁻¹g / 2, the cost left to gain in any units, is below the tolerance."""
    gradient = objective.slope(state.theta, state.gradient)
    # No curvature exceeds L, so a steeper slope settles it without the Hessian.
    if not gradient @ gradient <= 2 * TOLERANCE * objective.steepest_curvature():
        return None
    hessian = held_still(objective, state, objective.hessian(state.theta))
    step, is_bowl = solve(hessian, gradient, objective.hessian_bound())
    return hessian if is_bowl and gradient @ step / 2 < TOLERANCE else None


def _hides_nothing(problem: Problem) -> bool:
    """Whether descent sees every direction that the points really have."""
    gram = problem.objective.design.gram
    scale = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1))
    seen = np.linalg.matrix_rank(gram / scale / scale[:, None], rtol=1e-14, hermitian=True)
    return bool(seen + _idle_count(problem) >= len(gram))


def _idle_count(problem: Problem) -> int:
    x, _ = problem.split.training
    return problem.kept_for_any_cost("idle", lambda: len(idle_directions(x, problem.terms)))


def _optimum(problem: Problem, progress: Progress) -> Optimum | None:
    likeliest = find_likeliest(problem, progress, if_finite=True)
    if not likeliest.is_minimum:
        return None
    design, solution, root = likeliest.objective.design, likeliest.solution, None
    theta, cost = solution.theta, solution.cost
    if problem.settings.loss == "squared":
        squared = objective_of(design, problem.settings.cost)
        if (dip := _lowest_dip(squared, theta, progress)) is None:
            return None
        theta, cost = dip.theta, dip.cost
    elif solution.bowl and likeliest.objective.shrinkage is None:
        root = solution.bowl.inverse_root @ likeliest.to_data_units.T / np.sqrt(design.count)
    with np.errstate(all="ignore"):
        model = problem.model(likeliest.to_data_units @ theta)
        # The weights of a year's sixth power cancel in more digits than a float has.
        X = design.blocks[0].X[:, :1_000]
        rows, x = problem.split.rows(held_out=False), problem.points.table.contents.x
        x = x[:, : X.shape[1]] if rows is None else x[:, rows[: X.shape[1]]]
        solved = model.probabilities_of(design.by_class(theta) @ X)
        is_faithful = (np.abs(model.probabilities(x) - solved) < 1e-4).all()
    is_flat = bool(solution.bowl and solution.bowl.flat_directions)
    return Optimum(model, cost, root, is_flat) if is_faithful else None


def find_likeliest(problem: Problem, progress: Progress, if_finite: bool = False) -> Likeliest:
    """With `if_finite`, it stops early where the weights would grow for ever."""
    design, terms, lam = problem.objective.design, problem.terms, problem.settings.lam
    objective = objective_of(design, replace(problem.settings.cost, loss="cross-entropy"))
    if objective.shrinkage is not None:
        solution = L1Search(design, reuses=False).minimise(objective, progress)
        is_minimum = solution.bowl is not None  # Repeated terms may share a weight in any way.
    else:
        # A penalty belongs to the problem's own units, and keeps the Hessian sound there.
        most_steps = CAREFUL_STEPS if lam else QUICK_STEPS
        solution = minimise(objective, most_steps, progress, careful=bool(lam))
        is_minimum = solution.bowl is not None and not solution.bowl.flat_directions
    if is_minimum or lam or (if_finite and not has_optimum(problem, progress)):
        to_data_units = design.scaling.to_parameters(np.eye(objective.size)).T
        return Likeliest(objective, solution, to_data_units, is_minimum)
    x, y = problem.split.training
    x, terms = terms.unshaped(x)
    centring = Centring.of(x, terms)
    centred = Design.build(centring.apply(x), y, terms, False, classes=design.classes)
    objective, scores = objective_of(centred, objective.cost), problem.score_count
    solution = minimise(objective, CAREFUL_STEPS if if_finite else 40, progress, careful=True)
    flat = solution.bowl.flat_directions if solution.bowl else None
    is_minimum = flat is not None and (flat == 0 or flat <= scores * _idle_count(problem))
    with np.errstate(all="ignore"):
        to_data_units = np.kron(np.eye(scores), centring.to_data_units(terms)).astype(np.float64)
    return Likeliest(objective, solution, to_data_units, is_minimum)


def _lowest_dip(squared: Objective, likeliest: Floats, progress: Progress) -> State | None:
    starts = [likeliest * factor for factor in (0, 1, 8, -8)]
    best = min((_newton(squared, start, progress) for start in starts), key=lambda end: end.cost)
    # Squared error can keep falling toward a hard step even where the classes overlap.
    is_steep = np.abs(squared.design.scores(best.theta)).max() > 1
    if is_steep and squared.cost_at(2 * best.theta) <= best.cost:
        return None
    with np.errstate(all="ignore"):
        return best if _hessian_if_level(squared, best) is not None else None


def _newton(objective: Objective, theta: Floats, progress: Progress) -> State:
    state = state_at(objective, 0, theta, {})
    for _ in range(200):
        progress(0.0)
        previous, state = state, advance(objective, NEWTON, state, 1).end
        if state.cost >= previous.cost:
            break
    return state
