"""Whether a whole feature matters: the likelihood-ratio test of the model without it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.analysis.solving.separation import separable_points
from engine.analysis.solving.solver import ROUNDING, SCORE_AT_REST, WELL_CONDITIONED, curvatures_of
from engine.analysis.statistics.class_summaries import solved_model, summarise_each, whole_summary
from engine.analysis.statistics.nesting import RatioTest, against_null
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.maths.arrays import Floats
from engine.maths.design import Design
from engine.maths.features import Input, Terms
from engine.maths.multiclass import objective_of
from engine.maths.shortcuts import each_block
from engine.messages import Progress, no_progress, part_of
from engine.problem.problem import Problem

# A refit ends when about this share of χ² is left to gain, and then adds what it expects.
SHARE_LEFT = 1e-6
MOST_QUICK_STEPS = 15


class Part(NamedTuple):
    """A feature or an interaction."""

    name: str
    rest: Terms  # the model without it
    takes_others: bool = False  # Its powers and interactions go with it.


@dataclass(frozen=True, eq=False)
class FeatureTests:
    summary: Summary
    parts: list[Part]
    tests: list[RatioTest | None]  # None where rounding hides the smaller model's optimum

    def aic_without(self, test: RatioTest) -> float:
        return self.summary.aic + test.statistic - 2 * test.degrees


def feature_tests(problem: Problem, progress: Progress = no_progress) -> FeatureTests | NoSummary:
    """Each smaller model is fitted to the same points as the whole one."""
    summary = whole_summary(problem, progress)
    if not isinstance(summary, Summary):
        return summary

    def work() -> FeatureTests:
        parts, tests = parts_of(problem.terms), []
        nearby = None if problem.is_softmax and summary.separated else _Nearby(problem, summary)
        for number, part in enumerate(parts):
            step = part_of(progress, number, len(parts))
            test = None
            if not part.rest.count:
                test = against_null(summary)
            elif nearby:
                test = nearby.test(part.rest, step)
            tests.append(test or _afresh(problem, summary, part.rest, step))
        return FeatureTests(summary, parts, tests)

    return problem.kept("feature tests", work)


def parts_of(terms: Terms) -> list[Part]:
    parts = []
    for each in terms.inputs:
        rest = _without(terms, each)
        parts.append(Part(each.name, rest, terms.count - rest.count > len(each.factors)))
    for pair in terms.interactions:
        others = tuple(other for other in terms.interactions if other != pair)
        rest = replace(terms, interactions=others)
        if rest.count < terms.count:  # Otherwise the degree gives it anyway.
            sides = (terms.feature(column) for column in pair)
            names = (side.inputs[0].name if len(side.inputs) == 1 else side.name for side in sides)
            parts.append(Part("×".join(names), rest))
    return parts


def _without(terms: Terms, gone: Input) -> Terms:
    features = []
    for feature in terms.features:
        if feature.column != gone.column:
            features.append(feature)
        elif shapes := tuple(shape for shape in feature.shapes if shape.form != gone.form):
            features.append(replace(feature, shapes=shapes))
    columns = {feature.column for feature in features}
    return Terms(
        tuple(features),
        terms.degree,
        tuple(pair for pair in terms.interactions if set(pair) <= columns),
        tuple(column for column in terms.yes_no if column in columns),
    )


def _afresh(problem: Problem, whole: Summary, rest: Terms, progress: Progress) -> RatioTest | None:
    smaller = whole_summary(Problem(problem.dataset, problem.settings, problem, rest), progress)
    return RatioTest.between(smaller, whole) if isinstance(smaller, Summary) else None


class _Nearby:
    """Refits that start from the whole model's optimum and Hessian, and need only gradients."""

    def __init__(self, problem: Problem, summary: Summary) -> None:
        design, self._terms = problem.objective.design, problem.terms
        if summary.separated:
            overlap = np.flatnonzero(~separable_points(problem))
            design = Design.build(*problem.split.training, problem.terms, True, overlap)
        self._objective = objective_of(design, problem.settings.cost)
        model = solved_model(problem, summarise_each(problem)) or summary.model
        self._growing = {row for row, flaw in summary.flaws.items() if flaw.is_infinite}
        # Softmax has a row of weights for each class, and one row fewer that counts.
        self._rows, self._free_rows = len(model.parameters) // design.size, summary.null_rank
        self._rank = self._rows * (design.size - len(summary.repeats.spare))
        self._cost = -summary.log_likelihood / design.count
        with np.errstate(all="ignore"):
            self._theta = design.scaling.to_theta(model.parameters)
            self._hessian = self._objective.hessian(self._theta)
        whole = self._inverse_root(list(range(design.size)))
        self._is_sound = whole is not None and len(whole) == self._rank
        ends = each_block(lambda block: [block.X.min(axis=1), block.X.max(axis=1)], design.blocks)
        self._largest = np.resize(np.abs(ends).max(axis=(0, 1)), len(self._theta))  # of each term

    def test(self, rest: Terms, progress: Progress) -> RatioTest | None:
        """None if it takes a fresh fit: other points may be separated, or digits are short."""
        kept = [*(self._terms.positions[term] for term in rest.positions), self._terms.count]
        if not (self._is_sound and self._growing <= set(kept)):
            return None
        if (root := self._inverse_root(kept)) is None:
            return None
        if len(root) == self._rank:
            return RatioTest(0.0, 0)
        with np.errstate(all="ignore"):
            rise = self._rise(root.T @ root, progress)
        if rise is None:
            return None
        degrees = (self._rank - len(root)) // self._rows * self._free_rows
        return RatioTest(max(2 * self._objective.design.count * rise, 0.0), degrees)

    def _inverse_root(self, terms: list[int]) -> Floats | None:
        """R, with RᵀR = H⁻¹ among these terms' weights and 0 elsewhere, and a row for each rank."""
        places = np.arange(len(self._theta)).reshape(self._rows, -1)
        kept = places[:, terms].ravel()
        hessian = self._hessian[np.ix_(kept, kept)]
        if not np.isfinite(hessian).all():
            return None
        values, directions = curvatures_of(hessian)
        real = values > WELL_CONDITIONED * values[-1]
        if (values[~real] > ROUNDING * values[-1]).any():
            return None
        root = np.zeros((np.count_nonzero(real), len(self._hessian)))
        root[:, kept] = directions[real] / np.sqrt(values[real, None])
        return root

    def _rise(self, inverse: Floats, progress: Progress) -> float | None:
        """Of the least cost. BFGS mends the inverse Hessian with each step's change of slope."""
        theta = inverse @ self._hessian @ self._theta  # the best, if the cost were a parabola
        cost, gradient = self._objective.cost_and_gradient(theta)
        for _ in range(MOST_QUICK_STEPS):
            progress(0.0)
            step = -inverse @ gradient
            left = -float(gradient @ step) / 2
            is_at_rest = np.abs(step) @ self._largest < SCORE_AT_REST
            if is_at_rest and left < SHARE_LEFT * (cost - self._cost) + 1e-16:
                return cost - left - self._cost
            lower, new_gradient = self._objective.cost_and_gradient(theta + step)
            change = new_gradient - gradient
            if not (lower < cost and (bend := step @ change) > 0):
                return None
            turn = np.eye(len(step)) - np.outer(step, change) / bend
            inverse = turn @ inverse @ turn.T + np.outer(step, step) / bend
            theta, cost, gradient = theta + step, lower, new_gradient
        return None
