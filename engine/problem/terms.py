"""From the chosen columns to the model's terms, within the limits."""

from dataclasses import replace

import numpy as np

from engine import limits
from engine.maths.arrays import Floats
from engine.maths.features import Feature, Level, Shape, Terms, subscripted
from engine.maths.forms import PLAIN
from engine.maths.rules import Rule
from engine.messages import InputError, in_full, shortened, tr
from engine.problem.dataset import Names
from engine.problem.forms import form_name, is_defined, require_defined, undefined
from engine.problem.points import Points, Split
from engine.problem.rules import is_possible, rule_text
from engine.problem.settings import Settings


def column_name(names: Names, column: int) -> str:
    return names.columns[column].name or subscripted("x", column + 1)


def level_name(names: Names, column: int, value: float) -> str:
    texts = names.columns[column].levels
    return texts[int(value)] if texts else in_full(value)


def terms_of(points: Points, settings: Settings) -> Terms:
    dataset = points.table.dataset
    if max(settings.features) >= len(dataset.names.columns):
        raise InputError(
            tr("There is no column {number}.").format(number=max(settings.features) + 1)
        )
    features = tuple(
        _shaped(_feature(points, settings, column), points, settings)
        for column in settings.features
    )
    # An interaction waits, unused, while one of its columns is not a feature.
    interactions = tuple(pair for pair in settings.interactions if set(pair) <= points.features)
    terms = Terms(features, settings.degree, interactions, order=_order(settings))
    if settings.degree > 1 and not dataset.names.squares_yes_no:
        terms = replace(terms, yes_no=tuple(filter(points.is_yes_no, terms.numeric_columns)))
    if terms.count == 0:
        message = tr("“{name}” has only one level in the rows in use, so it gives no term.")
        raise InputError(message.format(name=features[0].name))
    if terms.count > limits.MAX_TERMS:
        message = tr(
            "That makes {count:,} terms, and the limit is {most}. "
            "Use fewer features, levels or interactions, or a lower degree."
        )
        raise InputError(message.format(count=terms.count, most=limits.MAX_TERMS))
    classes = len(dataset.names.classes)
    if classes * (terms.count + 1) > limits.MAX_PARAMETERS:
        message = tr(
            "{classes} classes with {count} terms make {size:,} weights, and the limit is {most:,}."
        )
        size, most = classes * (terms.count + 1), limits.MAX_PARAMETERS
        raise InputError(message.format(classes=classes, count=terms.count, size=size, most=most))
    if terms.count * dataset.size > limits.MAX_CELLS < terms.count * len(points):
        message = tr("{points:,} points × {count} terms is past the limit of {most:,}.")
        raise InputError(
            message.format(points=len(points), count=terms.count, most=limits.MAX_CELLS)
        )
    return terms


def require_trained_levels(split: Split, terms: Terms) -> None:
    """A chosen test set brings no level of its own, so the terms are the training points'."""
    if not (split.rule or split.table):
        return
    for feature in terms.features:
        if not feature.is_category:
            continue
        trained = np.unique(split.training_column(feature.column))
        for level in feature.levels:
            if len(trained) and level.value not in trained:
                message = tr(
                    "Only held-out points would have {name} = {level}, "
                    "so the model could not learn that level."
                )
                raise InputError(message.format(name=feature.name, level=level.name))


def _feature(points: Points, settings: Settings, column: int) -> Feature:
    names = points.table.dataset.names
    is_plain_x = settings.features == (0,) and not names.columns[0].name
    name = "x" if is_plain_x else column_name(names, column)
    if not (names.columns[column].levels or column in settings.categories):
        return Feature(column, name)
    values = points.levels(column)
    if len(values) > limits.MAX_LEVELS:
        message = tr("“{name}” has {count:,} different values; a category may have {most}.")
        raise InputError(message.format(name=name, count=len(values), most=limits.MAX_LEVELS))
    wanted = dict(settings.references).get(column)
    reference = wanted if wanted in values else next(iter(values), 0.0)
    levels = tuple(Level(value, level_name(names, column, value)) for value in values)
    return Feature(column, name, levels, reference)


def _shaped(feature: Feature, points: Points, settings: Settings) -> Feature:
    column, dataset = feature.column, points.table.dataset
    forms, columns = settings.forms_of(column), dataset.names.columns
    if forms == (PLAIN,):
        return feature
    for form in forms:
        if feature.is_category and form.kind and not form.is_rule:
            message = tr("“{name}” is a category, so it has no logarithm, power or bands.")
            raise InputError(message.format(name=shortened(feature.name)))
        if form.is_curve:
            require_defined(points, column, form)
        if form.kind == "bands" and (inside := dict(settings.references).get(column)) is not None:
            feature = replace(feature, reference_band=int(form.of(np.array(inside))))
    return replace(feature, shapes=tuple(Shape(f, form_name(column, f, columns)) for f in forms))


def _order(settings: Settings) -> tuple[int, ...]:
    """That of the forms, where they list every feature and part one column's forms."""
    order = tuple(column for column, _ in settings.forms)
    if tuple(dict.fromkeys(order)) != settings.features:
        return ()
    return () if list(order) == sorted(order, key=settings.features.index) else order


def fits_columns(settings: Settings, names: Names) -> bool:
    """For settings from a file: whether their rules can be asked of these columns."""
    rules = [Rule(at, form.kind, form.numbers[0]) for at, form in settings.forms if form.is_rule]
    is_known = all(column < len(names.columns) for column, _ in settings.forms)
    return is_known and all(is_possible(rule, names.columns) for rule in (*rules, *settings.where))


def require_in_use(x: Floats, settings: Settings, names: Names) -> None:
    """Refuses a new or moved point that would vanish, or have no score."""
    for rule in settings.where:
        if not rule.holds(x[rule.column]).all():
            message = tr("Only rows where {rule} are in use, so a point cannot go there.")
            raise InputError(message.format(rule=shortened(rule_text(rule, names.columns))))
    require_scorable(x, settings, names)


def require_scorable(x: Floats, settings: Settings, names: Names) -> None:
    for column, form in settings.forms:
        if column in settings.features and not (defined := is_defined(form, x[column])).all():
            raise undefined(column, form, float(x[column, defined.argmin()]), names.columns)
