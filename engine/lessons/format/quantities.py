"""The named numbers that a lesson can show and set goals on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise, entropy, least_squares_line
from engine.limits import MAX_CLASSES
from engine.maths.arrays import Codes, Floats
from engine.maths.descent import advance
from engine.maths.model import logit
from engine.messages import not_one_of
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording.numbers import NO_VALUE, number, percent, short, to_places


@dataclass(frozen=True)
class Quantity:
    measure: Callable[[Snapshot, Evaluation], float | None]
    show: Callable[[float], str] = number


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _probability(value: float) -> str:
    """With the places that it takes to tell it from 0 and from 1, up to twelve."""
    gap = max(min(value, 1 - value), 1e-11)
    return f"{value:.{max(3, 1 + math.ceil(-math.log10(gap)))}f}"


def _each(snapshot: Snapshot) -> Pointwise:
    problem = snapshot.problem
    return Pointwise.of(snapshot.model, *problem.split.training, problem.settings.loss)


def _boundary(snapshot: Snapshot, _: Evaluation) -> float | None:
    model, cut = snapshot.model, logit(snapshot.problem.settings.threshold)
    return (cut - model.b) / model.w[0] if len(model.w) == 1 and model.w[0] else None


def _angle(snapshot: Snapshot, _: Evaluation) -> float | None:
    model = snapshot.model
    terms = model.terms
    is_line = (len(terms.features), terms.degree) == (2, 1) and not terms.is_shaped
    return math.degrees(math.atan2(model.w[1], model.w[0])) if is_line and model.w.any() else None


def next_parameters(snapshot: Snapshot, evaluation: Evaluation) -> Floats:
    problem = snapshot.problem
    theta = advance(problem.objective, problem.settings.method, evaluation.state, 1).end.theta
    return evaluation.scaling.to_parameters(theta)


def _edits(snapshot: Snapshot, _: Evaluation) -> int:
    """One that was undone before the next step is none."""
    return sum(
        later.by_hand or (later.dataset, later.settings) != (earlier.dataset, earlier.settings)
        for earlier, later in pairwise(snapshot.run.segments)
        if later.step <= snapshot.step
    )


def _rises(snapshot: Snapshot, _: Evaluation) -> int:
    costs = snapshot.run.recent_costs
    return sum(later > earlier * (1 + 1e-9) for earlier, later in pairwise(costs))


def _first_feature(snapshot: Snapshot) -> tuple[Floats, Codes]:
    x, y = snapshot.problem.split.training
    return x[snapshot.problem.settings.features[0]], y


def _line_crossing(snapshot: Snapshot, _: Evaluation) -> float | None:
    x, y = _first_feature(snapshot)
    slope, intercept = least_squares_line(x, y)
    return (0.5 - intercept) / slope if slope else None


def _line_mistakes(snapshot: Snapshot, _: Evaluation) -> int:
    x, y = _first_feature(snapshot)
    slope, intercept = least_squares_line(x, y)
    return int(np.count_nonzero((slope * x + intercept >= 0.5) != y))


def _sums(snapshot: Snapshot) -> Floats:
    """Of each point's probabilities. They are 1, except for one against the rest."""
    sums: Floats = snapshot.model.probabilities(snapshot.problem.split.training[0]).sum(axis=0)
    return sums


QUANTITIES: dict[str, Quantity] = {
    "w": Quantity(lambda now, _: now.model.w[0], short),
    "w2": Quantity(lambda now, _: now.model.w[1] if len(now.model.w) > 1 else None, short),
    "b": Quantity(lambda now, _: now.model.b, short),
    "zero_weights": Quantity(lambda now, _: np.sum(now.model.rows[:, :-1] == 0), _count),
    "w_length": Quantity(lambda now, _: math.hypot(*now.model.rows[:, :-1].ravel())),
    "odds_ratio": Quantity(lambda now, _: np.exp(now.model.w[0])),
    "angle": Quantity(_angle, lambda degrees: f"{short(round(degrees))}°"),
    "boundary": Quantity(_boundary),
    "step": Quantity(lambda now, _: now.step, _count),
    "converged": Quantity(lambda now, _: now.is_newest and now.run.ending == "converged", _count),
    "rises": Quantity(_rises, _count),
    "steps_on_this_cost": Quantity(lambda now, _: now.step - now.segment.cost_start, _count),
    "edits": Quantity(_edits, _count),
    "cost": Quantity(lambda _, evaluation: evaluation.cost),
    "worst_loss": Quantity(lambda now, _: _each(now).loss.max()),
    "likelihood": Quantity(lambda now, _: _each(now).likelihood.prod()),
    "log_likelihood": Quantity(lambda now, _: np.log(_each(now).likelihood).sum()),
    "mean_f": Quantity(lambda now, _: _each(now).f.mean()),
    "entropy": Quantity(lambda now, _: entropy(_each(now).f).mean(), lambda h: number(h, 3)),
    "least_f": Quantity(lambda now, _: _each(now).f.min(), _probability),
    "greatest_f": Quantity(lambda now, _: _each(now).f.max(), _probability),
    "least_sum": Quantity(lambda now, _: _sums(now).min(), lambda total: to_places(total, 2)),
    "greatest_sum": Quantity(lambda now, _: _sums(now).max(), lambda total: to_places(total, 2)),
    "baseline": Quantity(lambda _, evaluation: evaluation.confusion.baseline, percent),
    "precision": Quantity(lambda _, evaluation: evaluation.confusion.precision, percent),
    "recall": Quantity(lambda _, evaluation: evaluation.confusion.recall, percent),
    "specificity": Quantity(lambda _, evaluation: evaluation.confusion.specificity, percent),
    "false_positives": Quantity(lambda _, evaluation: evaluation.confusion.false_positives, _count),
    "false_negatives": Quantity(lambda _, evaluation: evaluation.confusion.false_negatives, _count),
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
    "dj_dw2": Quantity(
        lambda now, evaluation: evaluation.gradient[1] if len(now.model.w) > 1 else None
    ),
    "dj_db": Quantity(lambda _, evaluation: evaluation.gradient[-1]),
    "slope": Quantity(
        lambda _, evaluation: math.sqrt(evaluation.slope_squared), lambda size: number(size, 2)
    ),
    "next_w": Quantity(lambda now, evaluation: next_parameters(now, evaluation)[0]),
    "next_b": Quantity(lambda now, evaluation: next_parameters(now, evaluation)[-1]),
    "alpha": Quantity(lambda now, _: now.problem.settings.alpha, short),
    "alpha_limit": Quantity(
        lambda _, evaluation: 2 / evaluation.steepest_curvature, lambda a: number(a, 3)
    ),
    "lam": Quantity(lambda now, _: now.problem.settings.lam, short),
    "degree": Quantity(lambda now, _: now.problem.settings.degree, _count),
    "features": Quantity(lambda now, _: len(now.problem.settings.features), _count),
    "terms": Quantity(lambda now, _: now.model.terms.count, _count),
    "holdout": Quantity(lambda now, _: now.problem.settings.holdout, percent),
    "threshold": Quantity(lambda now, _: now.problem.settings.threshold, short),
    "standardize": Quantity(lambda now, _: now.problem.settings.standardize, _count),
    "squared": Quantity(lambda now, _: now.problem.settings.loss == "squared", _count),
    "l1": Quantity(lambda now, _: now.problem.settings.penalty == "l1", _count),
    "one_vs_rest": Quantity(
        lambda now, _: now.problem.class_count > 2 and not now.problem.is_softmax, _count
    ),
    "points": Quantity(lambda _, evaluation: evaluation.count, _count),
    "classes": Quantity(lambda now, _: now.problem.class_count, _count),
    "points0": Quantity(lambda _, evaluation: evaluation.confusion.class_counts[0], _count),
    "points1": Quantity(lambda _, evaluation: evaluation.confusion.class_counts[1], _count),
    "largest_x": Quantity(lambda now, _: _first_feature(now)[0].max(), short),
    "line_crossing": Quantity(_line_crossing),
    "line_mistakes": Quantity(_line_mistakes, _count),
}
OF_TWO_CLASSES = {
    *("w", "w2", "b", "odds_ratio", "angle", "boundary", "next_w", "next_b", "threshold"),
    *("dj_dw", "dj_dw2", "dj_db", "mean_f", "entropy", "least_f", "greatest_f"),
    *("precision", "recall", "specificity", "false_positives", "false_negatives"),
    *("line_crossing", "line_mistakes"),
}


def _of_class(name: str, label: int) -> Quantity:
    """As with two classes: of this class's own score, and of this class against the rest."""

    def measure(now: Snapshot, evaluation: Evaluation) -> float | None:
        if now.problem.class_count <= max(label, 2):
            return None
        rows, confusion = now.model.rows, evaluation.confusion.against_the_rest(label)
        slopes = evaluation.gradient.reshape(rows.shape)
        values: dict[str, float | None] = {
            "w": rows[label, 0],
            "b": rows[label, -1],
            "dj_dw": slopes[label, 0],
            "dj_db": slopes[label, -1],
            "precision": confusion.precision,
            "recall": confusion.recall,
            "points": confusion.class_counts[1],
        }
        return values[name]

    return Quantity(measure, QUANTITIES[name].show)


OF_EACH_CLASS = ("w", "b", "dj_dw", "dj_db", "precision", "recall", "points")
ALL_QUANTITIES = QUANTITIES | {
    f"{name}_class{label}": _of_class(name, label)
    for name in OF_EACH_CLASS
    for label in range(MAX_CLASSES)
}


def check_quantity(name: str, *others: str) -> None:
    if name not in ALL_QUANTITIES and name not in others:
        examples = (f"{each}_class2" for each in OF_EACH_CLASS)
        raise not_one_of(name[:40], [*QUANTITIES, *examples, *others])


def measure(name: str, snapshot: Snapshot) -> float | None:
    """None where the quantity has no value, as without points."""
    if snapshot.evaluation is None or (snapshot.problem.class_count > 2 and name in OF_TWO_CLASSES):
        return None
    with np.errstate(all="ignore"):
        value = ALL_QUANTITIES[name].measure(snapshot, snapshot.evaluation)
    return None if value is None or math.isnan(value) else float(value)


def shown(name: str, snapshot: Snapshot) -> str:
    value = measure(name, snapshot)
    return NO_VALUE if value is None else ALL_QUANTITIES[name].show(value)
