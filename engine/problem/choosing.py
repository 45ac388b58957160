"""Changing which columns of a table the model uses, and how."""

from collections.abc import Sequence

import numpy as np

from engine.messages import InputError, tr
from engine.problem.problem import Problem


def with_features(problem: Problem, features: Sequence[int]) -> Problem:
    changed = problem.changed(features=tuple(features))
    if len(problem.points) and not len(changed.points):
        raise InputError(tr("No row has a value for each of those features."))
    return changed


def with_feature(problem: Problem, column: int, is_used: bool) -> Problem:
    """A new feature comes last, so that the other weights keep their numbers."""
    others = [each for each in problem.settings.features if each != column]
    return with_features(problem, [*others, column] if is_used else others)


def with_every_number(problem: Problem) -> Problem:
    """The features so far, and each numeric column."""
    columns = problem.dataset.names.columns
    numeric = [number for number, column in enumerate(columns) if not column.levels]
    return with_features(problem, list(dict.fromkeys([*problem.settings.features, *numeric])))


def with_category(problem: Problem, column: int, is_category: bool) -> Problem:
    others = tuple(each for each in problem.settings.categories if each != column)
    return problem.changed(categories=(*others, column) if is_category else others)


def with_reference(problem: Problem, column: int, level: float) -> Problem:
    references = dict(problem.settings.references) | {column: level}
    return problem.changed(references=tuple(references.items()))


def with_interaction(problem: Problem, pair: tuple[int, int], is_used: bool) -> Problem:
    others = tuple(each for each in problem.settings.interactions if set(each) != set(pair))
    return problem.changed(interactions=(*others, pair) if is_used else others)


def missing_counts(problem: Problem) -> list[int]:
    """For each column, how many of the table's rows have no value in it."""
    table = problem.points.table.contents
    return [int(np.count_nonzero(np.isnan(values) & table.alive)) for values in table.x]
