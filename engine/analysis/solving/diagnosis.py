"""What can be known of a problem before any training. Slow on large data."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.solving.centring import Centring, undetermined_terms
from engine.analysis.solving.limit import class_limit
from engine.analysis.solving.optimum import (
    Optimum,
    cost_at_likeliest,
    find_optimum,
    is_within_reach,
)
from engine.analysis.solving.separation import Apart, has_optimum, separable_points
from engine.maths.design import Design
from engine.maths.scaling import SMALLEST_SPREAD
from engine.messages import Progress, in_full, no_progress
from engine.problem.problem import Problem

SAMPLE_POINTS = 5_000
PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0)
# With more training points than this, trying penalties is slow, and overfitting is rare.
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
    one_class_levels: tuple[str, ...]  # such as "NV=1"
    # The cost where cross-entropy would lead, also where that is to infinite weights.
    reachable_cost: float
    constant_features: tuple[int, ...]  # columns
    repeated_terms: tuple[int, ...]
    # Where rounding keeps descent from an optimum that exists: the column most to blame.
    extreme_feature: int | None
    # How many times narrower the valley is than it would be if standardised, and L if it were.
    scale_handicap: float
    standard_curvature: float
    optimum_holdout_cost: float | None
    # Of some λs above the problem's, the one that does best on the hold-out set.
    best_penalty: Penalty | None
    apart: Apart | None = None  # where three or more classes have no optimum

    @property
    def is_optimum_unknown(self) -> bool:
        """No optimum was found, though the classes overlap. Then none may be claimed or denied."""
        return self.optimum is None and self.tied is None


def diagnose(problem: Problem, progress: Progress = no_progress) -> Diagnosis | None:
    """None without training points of two classes."""
    if not problem.split.trainable:
        return None
    optimum, tied = find_optimum(problem, progress), None
    if optimum is None and not has_optimum(problem, progress):
        tied = int(np.count_nonzero(~separable_points(problem)))
    is_entropy = problem.settings.loss == "cross-entropy"
    if optimum and is_entropy:
        reachable = optimum.cost
    elif tied and problem.class_count > 2:
        reachable = class_limit(problem, progress).solution.cost
    else:
        reachable = 0.0 if tied == 0 else cost_at_likeliest(problem, progress)
    progress(0.9)
    split, terms = problem.split, problem.terms
    constant = [n for n in terms.columns if np.ptp(split.training_column(n)) <= SMALLEST_SPREAD]
    is_determined = problem.settings.lam or (optimum and not optimum.is_flat)
    repeated = (
        () if is_determined else tuple(undetermined_terms(split.training[0], terms, progress))
    )
    is_hidden = is_entropy and tied is None and not (optimum and is_within_reach(problem, optimum))
    return Diagnosis(
        optimum,
        tied,
        _one_class_levels(problem) if tied and problem.class_count == 2 else (),
        reachable,
        tuple(constant),
        repeated,
        _most_extreme_feature(problem) if is_hidden else None,
        *_handicap_and_curvature(problem),
        _holdout_cost(problem, optimum),
        _best_penalty(problem, progress),
        Apart.of(problem) if tied is not None and problem.class_count > 2 else None,
    )


def _one_class_levels(problem: Problem) -> tuple[str, ...]:
    """A numeric column with two values counts as a category here."""
    (x, y), found = problem.split.training, []
    for each in problem.terms.inputs:
        values, places = np.unique(each.form.of(x[each.column]), return_inverse=True)
        if each.levels or (len(values) == 2 and not each.form.is_curve):
            ones, counts = np.bincount(places, y), np.bincount(places)
            for value in values[(ones == 0) | (ones == counts)].tolist():
                name = f"[{each.name}]" if each.form.is_rule else each.name
                found.append(each.name_at(value) if each.levels else f"{name}={in_full(value)}")
    return tuple(found)


def _most_extreme_feature(problem: Problem) -> int | None:
    """The one whose values lie farthest from 0, counted in their own usual spread."""
    x, _ = problem.split.training
    spreads = Centring.of(x, problem.terms).spread
    numeric = problem.terms.numeric_columns
    return max(numeric, key=lambda column: np.abs(x[column]).max() / spreads[column], default=None)


def _holdout_cost(problem: Problem, optimum: Optimum | None) -> float | None:
    if not optimum or not (holdout := problem.holdout_objective):
        return None
    return holdout.cost_at(holdout.design.scaling.to_theta(optimum.model.parameters))


def _best_penalty(problem: Problem, progress: Progress) -> Penalty | None:
    if not problem.settings.holds_out or sum(problem.split.class_counts) > MOST_POINTS_TO_OVERFIT:
        return None
    tried = []
    for lam in (lam for lam in PENALTIES if lam > problem.settings.lam):
        cost = _holdout_cost(problem, find_optimum(problem.changed(lam=lam), progress))
        if cost is not None:
            tried.append(Penalty(lam, cost))
    return min(tried, key=lambda penalty: penalty.holdout_cost, default=None)


def _handicap_and_curvature(problem: Problem) -> tuple[float, float]:
    objective = problem.objective
    if problem.settings.standardize:
        return 1.0, objective.steepest_curvature()
    x, y = problem.split.training
    stride = 1 + len(y) // SAMPLE_POINTS
    raw, standard = (
        Design.build(x[:, ::stride], y[::stride], problem.terms, scale, classes=problem.class_count)
        for scale in (False, True)
    )
    rank = np.linalg.matrix_rank(standard.gram, rtol=1e-12, hermitian=True)

    def narrowness(design: Design) -> float:
        values = np.linalg.eigvalsh(design.gram)
        return float(values[-1] / max(values[-rank], values[-1] * 1e-16))

    return narrowness(raw) / narrowness(standard), objective.on(standard).steepest_curvature()
