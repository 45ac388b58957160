"""The values that are usual for a column, or that it can really hold."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.analysis.viewing.pictures import picture_side
from engine.maths.arrays import Floats
from engine.maths.features import Feature
from engine.messages import tr
from engine.problem.dataset import Dataset
from engine.problem.points import Points
from engine.problem.problem import Problem

MOST_DISCRETE = 12  # different values in a numeric column that counts as discrete
SAMPLE = 5_000


def choices_of(problem: Problem, feature: Feature) -> dict[float, str]:
    """The values that a case can have, by name. Empty for a feature that takes any number."""
    is_yes_no = not feature.is_category and problem.points.is_yes_no(feature.column)
    if is_yes_no and not picture_side(problem.terms):  # A faint pixel is no answer.
        return {0.0: tr("0 (no)"), 1.0: tr("1 (yes)")}
    return dict(feature.levels)


def completed(problem: Problem, case: Sequence[float]) -> Floats:
    """With usual values in a table's other columns, so that it stays when one becomes a feature."""
    whole, names = np.array(case), problem.dataset.names
    for column, kind in enumerate(names.columns if names.from_table else ()):
        has_levels = bool(kind.levels) or column in problem.settings.categories
        if column not in problem.points.features:
            # The commonest value meets the rules, which a mean need not.
            is_ruled = any(rule.column == column for rule in problem.settings.where)
            repeats = is_ruled or discrete_values(problem, column) is not None
            whole[column] = typical(problem.points, column, has_levels or repeats)
        elif not has_levels:  # Nobody travels in class 2.3.
            whole[column] = nearest_real(problem, column, whole[column])
    return whole


def nearest_real(problem: Problem, column: int, value: float) -> float:
    """Of a discrete column's values. In any other column, the value itself."""
    return nearest_of(discrete_values(problem, column), value)


def nearest_of(places: Floats | None, value: float) -> float:
    if places is None or not len(places):
        return value
    return float(places[np.abs(places - value).argmin()])


def typical(points: Points, column: int, is_category: bool) -> float:
    """The commonest level; or the mean, rounded so that the value on show is the one in use."""
    known = points.typical
    if (column, is_category) not in known:
        values = points.x[column]
        values = values if column in points.features else values[~np.isnan(values)]
        if not len(values):
            found = 0.0
        elif is_category:
            levels, counts = np.unique(values, return_counts=True)
            found = float(levels[counts.argmax()])
        else:
            found = rounded(float(values.mean()), min(float(np.ptp(values)) / 100, 1))
        known[column, is_category] = found
    return known[column, is_category]


def rounded(value: float, resolution: float) -> float:
    """To the decimal place that tells two values this far apart."""
    return round(value, -math.floor(math.log10(resolution))) + 0.0 if resolution > 0 else value


def discrete_values(problem: Problem, column: int) -> Floats | None:
    """Those of a numeric column that repeats a few. Edits do not change the answer."""
    dataset = problem.dataset
    return traits_of(dataset.original)[column].discrete if dataset.names.from_table else None


def least_gap(places: Floats | None) -> float:
    """Between the closest two values of a discrete feature, or else 0."""
    if places is None:
        return 0.0
    return float(np.diff(places).min()) if len(places) > 1 else 1.0


class _Traits(NamedTuple):
    discrete: Floats | None
    correlation: float  # with the class: the share of its spread that lies between classes


def traits_of(table: Dataset) -> list[_Traits]:
    if "traits" not in table.findings:
        table.findings["traits"] = _sampled_traits(table)
    traits: list[_Traits] = table.findings["traits"]
    return traits


def _sampled_traits(table: Dataset) -> list[_Traits]:
    """Of each column, from a sample of the table as it was opened."""
    stride, traits = table.size // SAMPLE | 1, []
    for column in table.patch.x[:, ::stride]:
        known = ~np.isnan(column)
        values, y = column[known], table.patch.y[::stride][known]
        distinct, correlation = np.unique(values), 0.0
        if len(distinct) > 1:
            scaled = (values - distinct[0]) / np.ptp(distinct)
            means = np.bincount(y, scaled) / np.maximum(np.bincount(y), 1)
            correlation = float(means[y].std() / scaled.std())
        repeats = 2 <= len(distinct) <= min(MOST_DISCRETE, len(y) / 3)
        repeats |= distinct.tolist() == [0, 1]
        traits.append(_Traits(distinct if repeats else None, correlation))
    return traits
