"""Choosing λ: the cost on points that a fit has not seen, and the weights, as λ grows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.refitting.folds import fold_problems
from engine.analysis.solving.solver import minimise
from engine.analysis.solving.sparse import L1Search, lambda_of_no_weights
from engine.analysis.statistics.summarising import term_deviations
from engine.limits import MAX_LAMBDA
from engine.maths.arrays import Floats, Ints
from engine.maths.cost import Cost
from engine.maths.design import Design
from engine.maths.multiclass import objective_of
from engine.messages import Progress, no_progress, part_of
from engine.problem.problem import Problem

FOLDS = 5
MOST_LAMBDAS = 36


@dataclass(frozen=True, eq=False)
class PenaltyCurve:
    """Costs are mean cross-entropy without the penalty, and NaN where rounding hid the optimum."""

    lambdas: Floats  # rising
    training: Floats
    validation: Floats  # each point's loss under the fit that left its fold out
    validation_se: Floats  # from the spread between the folds
    weights: Floats  # a row for each λ: each weight, class after class, times its term's deviation
    folds: int
    penalty: str

    @property
    def best(self) -> int:
        return int(np.nanargmin(self.validation))

    @property
    def exits(self) -> Ints:
        """For each weight, the index of the λ from which it stays 0; or else the count of λs."""
        is_in = np.abs(self.weights) > 0
        exits: Ints = (is_in * np.arange(1, len(is_in) + 1)[:, None]).max(axis=0)
        return exits


def penalty_curve(problem: Problem, progress: Progress = no_progress) -> PenaltyCurve | None:
    """On the training points. None with fewer than two of a class, or if no λ can be solved."""
    if min(problem.split.class_counts) < 2:
        return None
    any_lambda = problem.changed(lam=0.0)
    return any_lambda.kept("penalty curve", lambda: _curve(any_lambda, progress))


def _curve(problem: Problem, progress: Progress) -> PenaltyCurve | None:
    design, cost = problem.objective.design, replace(problem.settings.cost, loss="cross-entropy")
    folds = min(FOLDS, *problem.split.class_counts)
    # Those of the terms as the penalty meets them.
    deviations = term_deviations(problem) / design.scaling.deviation
    spreads = np.where(deviations > 0, deviations, 1)
    if cost.penalty == "l1":
        lambdas = _l1_lambdas(lambda_of_no_weights(design), spreads)
    else:
        lambdas = _lambdas(design.count, spreads)
    thetas = optima_along(design, cost, lambdas, part_of(progress, 0, folds + 1))
    costs, sizes = [], []
    for number, fold in enumerate(fold_problems(problem, folds), 1):
        part = part_of(progress, number, folds + 1)
        optima = optima_along(fold.objective.design, cost, lambdas, part)
        unseen = fold.holdout_objective
        assert unseen is not None
        costs.append(objective_of(unseen.design, cost).costs(optima))
        sizes.append(unseen.design.count)
    validation = np.average(costs, axis=0, weights=sizes)
    if not np.isfinite(validation).any():
        return None
    weights = thetas.reshape(len(thetas), -1, design.size)[..., :-1] * deviations
    return PenaltyCurve(
        lambdas,
        objective_of(design, cost).costs(thetas),
        validation,
        np.std(costs, axis=0, ddof=1) / math.sqrt(folds),
        weights.reshape(len(thetas), -1),
        folds,
        cost.penalty,
    )


def _lambdas(count: int, deviations: Floats) -> Floats:
    """Round values, from one that shrinks no weight to one that leaves little of any.

    A penalty halves a weight when λ is near m/4 times its term's variance.
    """
    top = math.log10(MAX_LAMBDA)
    lowest, highest = math.log10(count) + 2 * np.log10([deviations.min(), deviations.max()])
    last = round(float(np.clip(highest + 1, -top, top)))
    first = round(float(np.clip(lowest - 6, last - MOST_LAMBDAS + 1, last - 7)))
    digits = (1, 2, 5) if 3 * (last - first) < MOST_LAMBDAS else (1,)
    values = [f"{digit}e{power}" for power in range(first, last) for digit in digits]
    return np.array([*map(float, values), float(f"1e{last}")])


def _l1_lambdas(of_no_weights: float, deviations: Floats) -> Floats:
    """Round values up to one that leaves no weight, close enough to see them go one by one."""
    last = float(np.clip(1.5 * of_no_weights, 1 / MAX_LAMBDA, MAX_LAMBDA))
    decades = min(3.3 + float(np.ptp(np.log10(deviations))), MOST_LAMBDAS / 3)
    digits = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8) if decades < 5 else (1, 2, 5)
    values = np.array([float(f"{digit}e{power}") for power in range(-25, 13) for digit in digits])
    return values[np.searchsorted(values, last / 10**decades) : np.searchsorted(values, last) + 1]


def optima_along(design: Design, cost: Cost, lambdas: Floats, progress: Progress) -> Floats:
    """A θ for each λ, or NaN. From the largest down, each search starts where the last ended."""
    thetas, start = np.full((len(lambdas), objective_of(design, cost).size), np.nan), None
    l1 = L1Search(design, reuses=True) if cost.penalty == "l1" else None
    for done, index in enumerate(reversed(range(len(lambdas)))):
        objective = objective_of(design, replace(cost, lam=float(lambdas[index])))
        part = part_of(progress, done, len(lambdas))
        if l1:
            solution = l1.minimise(objective, part)
        else:
            solution = minimise(objective, 100, part, careful=True, start=start)
        if solution.bowl:
            thetas[index] = start = solution.theta
    return thetas
