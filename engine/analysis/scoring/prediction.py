"""Using a model on new cases. `x` has a row for each of the data's columns, and NaN for a gap."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.scoring.combinations import Combinations
from engine.analysis.statistics.summary import Summary, odds
from engine.maths.arrays import Bools, Codes, Floats
from engine.maths.features import Terms
from engine.maths.model import Model, sigmoid
from engine.maths.shortcuts import block_slices
from engine.problem.forms import is_defined
from engine.problem.problem import Problem


@dataclass(frozen=True, eq=False)
class Extent:
    """Where the training points lie."""

    columns: list[int]
    least: Floats
    most: Floats
    mean: Floats
    to_round: Floats  # a matrix that makes the cloud round, with a deviation of 1
    radius: float  # of the farthest point in the round cloud
    combinations: Combinations

    @staticmethod
    def of(problem: Problem) -> "Extent | None":
        """None without training points. It reads every point, and is then kept."""
        if not any(problem.split.class_counts):
            return None
        return problem.kept_for_any_cost("extent", lambda: _extent(problem))

    def beyond_range(self, x: Floats) -> Bools:
        """For each of `columns` and each case, whether no training point goes so far."""
        values = x[self.columns]
        return (values < self.least[:, None]) | (values > self.most[:, None])

    def is_far(self, x: Floats) -> Bools:
        """Farther from the cloud than any of its points. Each value alone may be ordinary."""
        return _distances(x[self.columns], self.mean, self.to_round) > self.radius * (1 + 1e-9)


@dataclass(frozen=True, eq=False)
class Predictions:
    """For many cases. One with a gap or an unknown level is NaN, and class 0.

    With three or more classes, z and the probability have a row for each class.
    """

    z: Floats
    probability: Floats
    label: Codes
    is_outside: Bools
    interval: tuple[Floats, Floats] | None  # of the probability; None unless at the optimum

    @property
    def is_known(self) -> Bools:
        first: Floats = np.atleast_2d(self.z)[0]
        return ~np.isnan(first)


@dataclass(frozen=True, eq=False)
class Working:
    """One case, step by step. The arrays run as w, then b.

    With three or more classes, `products` has a row for each, and z, `odds` and `probability`
    give way to the arrays by class.
    """

    values: Floats  # of the terms, and 1
    products: Floats  # weight × value
    scores: Floats  # one, or one for each of three or more classes
    probabilities: Floats  # of each class
    label: int
    interval: tuple[float, float] | None  # of the probability; None unless at the optimum
    beyond_range: tuple[int, ...]  # the columns in which the case is past every training point
    is_outside: bool  # for that reason, or because no point combines its values

    @property
    def z(self) -> float:
        return float(self.scores.item())

    @property
    def odds(self) -> float:
        return float(odds(self.scores).item())

    @property
    def probability(self) -> float:
        return float(sigmoid(self.scores).item())


def is_scorable(x: Floats, terms: Terms) -> Bools:
    """The cases that have a value for every term, and only levels that the model has met."""
    scorable = np.ones(x.shape[1], dtype=bool)
    for feature in terms.features:
        values, levels = x[feature.column], [level.value for level in feature.levels]
        scorable &= np.isin(values, levels) if feature.is_category else np.isfinite(values)
    for each in terms.inputs:
        if each.form.is_curve:
            scorable &= is_defined(each.form, x[each.column])
    return scorable


def predict(problem: Problem, model: Model, x: Floats, summary: Summary | None) -> Predictions:
    scorable, extent, interval = is_scorable(x, model.terms), Extent.of(problem), None
    is_outside = np.zeros(len(scorable), dtype=bool)
    with np.errstate(over="ignore", invalid="ignore"):
        z = np.where(scorable, model.scores(x), np.nan)
        if summary and model.class_count == 2 and summary.is_reached_by(model):
            low, high = np.where(scorable, summary.score_interval(x), np.nan)
            interval = sigmoid(low), sigmoid(high)
        if extent:
            is_outside = extent.beyond_range(x).any(axis=0) | extent.is_far(x)
            is_outside = scorable & (is_outside | extent.combinations.are_new(x))
        probability = model.outputs_of(z)
        label = model.classes_of(z, problem.settings.threshold)
    return Predictions(z, probability, label, is_outside, interval)


def work_out(
    problem: Problem, model: Model, case: Floats, summary: Summary | None
) -> Working | None:
    """`case` has a value for each column. None if it has a gap or an unknown level."""
    x = case[:, None]
    result, extent = predict(problem, model, x, summary), Extent.of(problem)
    if not result.is_known[0]:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        values = model.terms.expand(x)[:, 0]
        products = (model.parameters if model.class_count == 2 else model.rows) * values
    beyond = np.compress(extent.beyond_range(x)[:, 0], extent.columns).tolist() if extent else []
    ends = result.interval
    return Working(
        values,
        products,
        result.z.ravel(),
        model.probabilities_of(result.z).ravel(),
        int(result.label[0]),
        (float(ends[0][0]), float(ends[1][0])) if ends and not np.isnan(ends[0][0]) else None,
        tuple(beyond),
        bool(result.is_outside[0]),
    )


def _extent(problem: Problem) -> Extent:
    columns = problem.terms.numeric_columns
    values = problem.split.training[0][columns]
    mean, deviation = values.mean(axis=1), values.std(axis=1)
    deviation[deviation == 0] = 1
    standard = (values - mean[:, None]) / deviation[:, None]
    variances, directions = np.linalg.eigh(standard @ standard.T / values.shape[1])
    # Columns that repeat each other have no spread across their line, but rounding has some.
    to_round = directions.T / np.sqrt(np.maximum(variances, 1e-10))[:, None] / deviation
    radius = float(_distances(values, mean, to_round).max())
    least, most = values.min(axis=1), values.max(axis=1)
    return Extent(columns, least, most, mean, to_round, radius, Combinations.of(problem))


def _distances(values: Floats, mean: Floats, to_round: Floats) -> Floats:
    """Mahalanobis's."""
    distances = np.empty(values.shape[1])
    for part in block_slices(len(distances), len(mean) + 1):
        distances[part] = np.linalg.norm(to_round @ (values[:, part] - mean[:, None]), axis=0)
    return distances
