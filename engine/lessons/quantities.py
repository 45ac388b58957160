"""The named numbers that a lesson can show and set goals on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.analysis.pointwise import Pointwise, least_squares_line
from engine.maths.descent import advance
from engine.maths.model import logit
from engine.messages import not_one_of
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording import NO_VALUE, number, percent, short


@dataclass(frozen=True)
class Quantity:
    measure: Callable[[Snapshot, Evaluation], float | None]
    show: Callable[[float], str] = number


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _each(snapshot: Snapshot) -> Pointwise:
    problem = snapshot.problem
    return Pointwise.of(snapshot.model, *problem.split.training, problem.settings.loss)


def _boundary(snapshot: Snapshot, _: Evaluation) -> float | None:
    model, cut = snapshot.model, logit(snapshot.problem.settings.threshold)
    return (cut - model.b) / model.w[0] if len(model.w) == 1 and model.w[0] else None


def _angle(snapshot: Snapshot, _: Evaluation) -> float | None:
    model = snapshot.model
    is_line = (len(model.terms.features), model.terms.degree) == (2, 1) and model.w.any()
    return math.degrees(math.atan2(model.w[1], model.w[0])) if is_line else None


def _next_parameter(index: int) -> Quantity:
    def measure(snapshot: Snapshot, evaluation: Evaluation) -> float:
        problem = snapshot.problem
        theta = advance(problem.objective, problem.settings.method, evaluation.state, 1).end.theta
        return float(evaluation.scaling.to_parameters(theta)[index])

    return Quantity(measure)


def _rises(snapshot: Snapshot, _: Evaluation) -> int:
    costs = snapshot.run.recent_costs
    return sum(later > earlier * (1 + 1e-9) for earlier, later in pairwise(costs))


def _line_crossing(snapshot: Snapshot, _: Evaluation) -> float | None:
    x, y = snapshot.problem.split.training
    slope, intercept = least_squares_line(x[0], y)
    return (0.5 - intercept) / slope if slope else None


def _line_mistakes(snapshot: Snapshot, _: Evaluation) -> int:
    x, y = snapshot.problem.split.training
    slope, intercept = least_squares_line(x[0], y)
    return int(np.count_nonzero((slope * x[0] + intercept >= 0.5) != y))


QUANTITIES: dict[str, Quantity] = {
    "w": Quantity(lambda r, _: r.model.w[0], short),
    "w2": Quantity(lambda r, _: r.model.w[1] if len(r.model.w) > 1 else None, short),
    "b": Quantity(lambda r, _: r.model.b, short),
    "w_length": Quantity(lambda r, _: math.hypot(*r.model.w)),
    "angle": Quantity(_angle, lambda degrees: f"{short(round(degrees))}°"),
    "boundary": Quantity(_boundary),
    "step": Quantity(lambda r, _: r.step, _count),
    "converged": Quantity(lambda r, _: r.is_newest and r.run.ending == "converged", _count),
    "rises": Quantity(_rises, _count),
    "cost": Quantity(lambda _, evaluation: evaluation.cost),
    "worst_loss": Quantity(lambda r, _: _each(r).loss.max()),
    "likelihood": Quantity(lambda r, _: _each(r).likelihood.prod()),
    "log_likelihood": Quantity(lambda r, _: np.log(_each(r).likelihood).sum()),
    "mean_f": Quantity(lambda r, _: _each(r).f.mean()),
    "accuracy": Quantity(lambda _, evaluation: evaluation.confusion.accuracy, percent),
    "mistakes": Quantity(lambda _, evaluation: evaluation.confusion.mistakes, _count),
    "holdout_cost": Quantity(lambda _, evaluation: evaluation.holdout_cost),
    "holdout_accuracy": Quantity(
        lambda _, evaluation: (
            evaluation.holdout_confusion.accuracy if evaluation.holdout_confusion else None
        ),
        percent,
    ),
    "dj_dw": Quantity(lambda _, evaluation: evaluation.gradient[0]),
    "dj_db": Quantity(lambda _, evaluation: evaluation.gradient[-1]),
    "slope": Quantity(
        lambda _, evaluation: math.sqrt(evaluation.slope_squared), lambda size: number(size, 2)
    ),
    "next_w": _next_parameter(0),
    "next_b": _next_parameter(-1),
    "alpha": Quantity(lambda r, _: r.problem.settings.alpha, short),
    "alpha_limit": Quantity(
        lambda _, evaluation: 2 / evaluation.steepest_curvature, lambda a: number(a, 2)
    ),
    "lam": Quantity(lambda r, _: r.problem.settings.lam, short),
    "degree": Quantity(lambda r, _: r.problem.settings.degree, _count),
    "terms": Quantity(lambda r, _: len(r.model.w), _count),
    "holdout": Quantity(lambda r, _: r.problem.settings.holdout, percent),
    "threshold": Quantity(lambda r, _: r.problem.settings.threshold, short),
    "standardize": Quantity(lambda r, _: r.problem.settings.standardize, _count),
    "squared": Quantity(lambda r, _: r.problem.settings.loss == "squared", _count),
    "points": Quantity(lambda _, evaluation: evaluation.count, _count),
    "points0": Quantity(lambda _, evaluation: evaluation.confusion.class_counts[0], _count),
    "points1": Quantity(lambda _, evaluation: evaluation.confusion.class_counts[1], _count),
    "largest_x": Quantity(lambda r, _: r.problem.split.training[0][0].max(), short),
    "line_crossing": Quantity(_line_crossing),
    "line_mistakes": Quantity(_line_mistakes, _count),
}


def check_quantity(name: str) -> None:
    if name not in QUANTITIES:
        raise not_one_of(name[:40], QUANTITIES)


def measure(name: str, snapshot: Snapshot) -> float | None:
    """None where the quantity has no value, as without points."""
    if snapshot.evaluation is None:
        return None
    with np.errstate(all="ignore"):
        value = QUANTITIES[name].measure(snapshot, snapshot.evaluation)
    return None if value is None or math.isnan(value) else float(value)


def shown(name: str, snapshot: Snapshot) -> str:
    value = measure(name, snapshot)
    return NO_VALUE if value is None else QUANTITIES[name].show(value)
