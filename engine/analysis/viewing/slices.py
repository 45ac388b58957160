"""A model of any number of features, seen along one or two with the others held still."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.analysis.viewing.usual_values import choices_of, traits_of, typical
from engine.maths.arrays import Floats
from engine.maths.features import Feature, Terms
from engine.maths.model import Model
from engine.problem.forms import is_defined
from engine.problem.problem import Problem

MOST_CURVES = 8


@dataclass(frozen=True, eq=False)
class Slice:
    """On an axis a number stands at its value, and a category's levels at 0, 1, 2, …"""

    terms: Terms
    across: Feature | None  # None is the score z, which takes in every feature
    up: Feature | None  # None is the probability
    groups: Feature | None  # a category with a curve for each level
    at: tuple[float, ...]  # a value for each column of the table

    @property
    def axes(self) -> tuple[Feature | None, Feature | None, Feature | None]:
        return self.across, self.up, self.groups

    @property
    def shown(self) -> list[Feature]:
        return [feature for feature in self.axes if feature]

    @cached_property
    def fixed(self) -> list[Feature]:
        """The features on no axis, which stay at their values in `at`."""
        columns = {feature.column for feature in self.shown}
        return [each for each in self.terms.features if self.across and each.column not in columns]

    @property
    def is_one_curve(self) -> bool:
        """Whether one S-curve over a number is the whole model."""
        is_alone = len(self.terms.features) == 1
        return is_alone and self.across is not None and not self.across.is_category

    @property
    def plane(self) -> tuple[object, ...]:
        """Equal for two slices that differ only in where the probe stands on the axes."""
        return self.terms, self.axes, [self.at[feature.column] for feature in self.fixed]

    def with_value(self, column: int, value: float) -> "Slice":
        return replace(self, at=(*self.at[:column], value, *self.at[column + 1 :]))

    def by_group(self) -> list["Slice"]:
        if self.groups is None:
            return [self]
        return [self.with_value(self.groups.column, value) for value, _ in self.groups.levels]

    def cases(self, across: ArrayLike, up: ArrayLike = 0.0) -> Floats:
        """The cases at these places on the axes, with a row for each column."""
        places = np.reshape(np.broadcast_arrays(across, up), (2, -1))
        x = np.repeat(np.array(self.at)[:, None], places.shape[1], axis=1)
        for feature, along in zip((self.across, self.up), places, strict=True):
            if feature:
                x[feature.column] = values_at(feature, along)
        return x

    def scores(self, model: Model, across: ArrayLike, up: ArrayLike = 0.0) -> Floats:
        if self.across is None:
            return np.atleast_1d(np.asarray(across, dtype=np.float64))
        return model.scores(self.cases(across, up))

    def grid_scores(self, model: Model, across: Floats, up: Floats) -> Floats:
        """A row for each place in `up`. NaN where the model has no value."""
        assert self.across and self.up
        columns, at = (self.across.column, self.up.column), np.array(self.at)
        with np.errstate(over="ignore", invalid="ignore"):
            values = values_at(self.across, across), values_at(self.up, up)
            z = model.grid_scores(*values, columns, at)
        if np.abs(z).max() < 1e300:
            return z
        z, on_axes = np.clip(np.nan_to_num(z), -1e300, 1e300), (values[0], values[1][:, None])
        for column, form, *_ in model.terms.inputs:
            own = on_axes[columns.index(column)] if column in columns else at[[column]]
            z = np.where(np.isnan(form.of(own)), np.nan, z)
        return z

    def shaped_as(self, model: Model) -> "Slice":
        """With the forms that another model, such as a pinned one, gives the axes' columns."""
        shapes = {feature.column: feature.shapes for feature in model.terms.features}
        across, up = (
            each and replace(each, shapes=shapes.get(each.column, ())) for each in self.axes[:2]
        )
        return replace(self, across=across, up=up)

    def is_straight(self, model: Model) -> bool:
        """Whether z is linear along the axes."""
        axes = [feature for feature in self.shaped_as(model).axes[:2] if feature]
        columns = {feature.column for feature in axes}
        terms = zip(
            model.terms.products, np.abs(model.rows[:, :-1]).max(axis=0).tolist(), strict=True
        )
        is_bent = any(w and sum(f.column in columns for f in term) > 1 for term, w in terms)
        return not is_bent and not any(feature.is_category or feature.shapes for feature in axes)

    def can_show(self, model: Model) -> bool:
        """Whether the slice has a value for each feature of another model."""
        ours = {feature.column: feature for feature in self.terms.features}
        return self.across is not None and all(
            theirs.column in ours and theirs.is_category == ours[theirs.column].is_category
            for theirs in model.terms.features
        )


def lacking_term(feature: Feature, value: float) -> str:
    """The name of a term that has no value there, if there is one."""
    return next(
        (name for form, name in feature.shapes if not is_defined(form, np.array(value))), ""
    )


def positive_only(feature: Feature | None) -> str:
    """The name of a term that has no value below 0, if there is one."""
    return lacking_term(feature, -1.0) if feature else ""


def steps_of(feature: Feature | None) -> Floats:
    """The values at which a rule or a band makes the score jump."""
    shapes = feature.shapes if feature and not feature.is_category else ()
    return np.array([cut for form, _ in shapes if not form.is_curve for cut in form.numbers])


def samples(feature: Feature | None, low: float, high: float, count: int) -> Floats:
    """Even places at which it has a value, and more on each side of a jump to keep that sharp."""
    hair = (high - low) * 1e-9
    low = max(low, hair) if positive_only(feature) else low
    places = np.linspace(low, max(high, low + hair), count)
    beside = (steps_of(feature)[:, None] + [-hair, 0, hair]).ravel()
    return np.union1d(places, beside[(low < beside) & (beside < high)]) if len(beside) else places


def level_values(feature: Feature) -> Floats:
    return np.array([level.value for level in feature.levels])


def values_at(feature: Feature, places: Floats) -> Floats:
    """For a category, the nearest level."""
    if not feature.levels:
        return places
    nearest = np.rint(places).clip(0, len(feature.levels) - 1).astype(int)
    return level_values(feature).take(nearest)


def places_of(feature: Feature, values: Floats) -> Floats:
    if not feature.levels:
        return values
    return np.searchsorted(level_values(feature), values).astype(np.float64)


def slice_of(
    problem: Problem,
    axes: Sequence[int] = (),
    curves_by: int | None = None,
    values: Iterable[tuple[int, float]] = (),
    by_score: bool = False,
) -> Slice:
    """As near to what is asked as the problem's features allow."""
    terms, given = problem.terms, dict(values)
    at = [0.0] * len(problem.dataset.names.columns)
    for feature in terms.features:
        value, choices = given.get(feature.column), choices_of(problem, feature)
        if value is None or (choices and value not in choices) or lacking_term(feature, value):
            value = typical(problem.points, feature.column, bool(choices))
            if lacking_term(feature, value):
                value = typical(problem.points, feature.column, True)  # It was rounded to 0.
        at[feature.column] = value
    if by_score and problem.class_count == 2:
        return Slice(terms, None, None, None, tuple(at))
    return Slice(terms, *_chosen(problem, axes, curves_by), tuple(at))


def _chosen(
    problem: Problem, axes: Sequence[int], curves_by: int | None
) -> tuple[Feature, Feature | None, Feature | None]:
    features = {feature.column: feature for feature in problem.terms.features}
    wanted = [features[column] for column in axes if column in features]
    if len(wanted) == len(axes) == 2:
        return wanted[0], wanted[1], None
    if len(wanted) == len(axes) == 1:
        groups = features.get(-1 if curves_by is None else curves_by)
        return wanted[0], None, groups if groups and can_group(problem, groups, wanted[0]) else None
    ranked = _by_interest(problem)
    across = wanted[0] if wanted else ranked[0]
    other = next((feature for feature in ranked if feature != across), None)
    if other is None or can_group(problem, other, across):
        return across, None, other
    if not wanted and across.is_category == other.is_category:
        across, other = sorted((across, other), key=problem.terms.features.index)
    return across, other, None


def can_group(problem: Problem, feature: Feature, across: Feature) -> bool:
    """Three or more classes have a curve each already."""
    return (
        problem.class_count == 2 and feature != across and 1 <= len(feature.levels) <= MOST_CURVES
    )


def _by_interest(problem: Problem) -> list[Feature]:
    """Numbers that say most about the label, then discrete ones, then categories of most levels."""
    features = problem.terms.features

    def rank(feature: Feature) -> tuple[int, float]:
        if feature.is_category:
            return 2, -len(feature.levels)
        if len(features) <= 2:
            return 0, 0
        discrete, correlation = traits_of(problem.dataset.original)[feature.column]
        return int(discrete is not None), -correlation

    return sorted(features, key=rank)
