"""What can be known of a problem before any training. Slow on large data."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.optimum import Optimum, cost_at_likeliest, find_optimum
from engine.analysis.separation import has_optimum, separable_points
from engine.maths.design import Design
from engine.maths.features import SMALLEST_SPREAD
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

SAMPLE_POINTS = 5_000
PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0)
# With more training points than this, 28 parameters do not overfit.
MOST_POINTS_TO_OVERFIT = 5_000


@dataclass(frozen=True)
class Penalty:
    lam: float
    holdout_cost: float  # at the optimum that this λ gives


@dataclass(frozen=True)
class Diagnosis:
    optimum: Optimum | None
    # Where no optimum exists because of separation: the points that lie on the boundary.
    tied: int | None
    # The cost where cross-entropy would lead, also where that is to infinite weights.
    reachable_cost: float
    constant_features: tuple[int, ...]
    # How many times narrower the valley is than it would be if standardised.
    scale_handicap: float
    optimum_holdout_cost: float | None
    # Of some λs above the problem's, the one that does best on the hold-out set.
    best_penalty: Penalty | None


def diagnose(problem: Problem, progress: Progress = no_progress) -> Diagnosis | None:
    """None without training points of both classes."""
    if not problem.split.trainable:
        return None
    tied = None
    if not has_optimum(problem, progress):
        tied = int(np.count_nonzero(~separable_points(problem)))
    optimum = find_optimum(problem, progress)
    if optimum and problem.settings.loss == "cross-entropy":
        reachable = optimum.cost
    else:
        reachable = 0.0 if tied == 0 else cost_at_likeliest(problem, progress)
    progress(0.9)
    x, _ = problem.split.training
    spreads = np.ptp(x[: problem.settings.features], axis=1)
    constant = tuple(np.flatnonzero(spreads <= SMALLEST_SPREAD).tolist())
    handicap, holdout_cost = _scale_handicap(problem), _holdout_cost(problem, optimum)
    penalty = _best_penalty(problem, progress)
    return Diagnosis(optimum, tied, reachable, constant, handicap, holdout_cost, penalty)


def _holdout_cost(problem: Problem, optimum: Optimum | None) -> float | None:
    if not optimum or not (held := problem.holdout_objective()):
        return None
    return float(held.costs(held.design.scaling.to_theta(optimum.model.parameters[None]))[0])


def _best_penalty(problem: Problem, progress: Progress) -> Penalty | None:
    if not problem.split.held.any() or sum(problem.split.class_counts) > MOST_POINTS_TO_OVERFIT:
        return None
    tried = []
    for lam in (lam for lam in PENALTIES if lam > problem.settings.lam):
        cost = _holdout_cost(problem, find_optimum(problem.changed(lam=lam), progress))
        if cost is not None:
            tried.append(Penalty(lam, cost))
    return min(tried, key=lambda penalty: penalty.holdout_cost, default=None)


def _scale_handicap(problem: Problem) -> float:
    if problem.settings.standardize:
        return 1.0
    x, y = problem.split.training
    stride = 1 + len(y) // SAMPLE_POINTS
    raw, standard = (
        Design.build(x[:, ::stride], y[::stride], *problem.settings.terms, scale)
        for scale in (False, True)
    )
    rank = np.linalg.matrix_rank(standard.gram, rtol=1e-12, hermitian=True)

    def narrowness(design: Design) -> float:
        values = np.linalg.eigvalsh(design.gram)
        return float(values[-1] / max(values[-rank], values[-1] * 1e-16))

    return narrowness(raw) / narrowness(standard)
