"""Changing which columns of a table the model uses, and how."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.messages import InputError, tr
from engine.problem.problem import Problem


def with_features(problem: Problem, features: Sequence[int]) -> Problem:
    changed = with_choices(problem, features=tuple(features))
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
    forms = tuple(pair for pair in problem.settings.forms if pair[0] != column)
    categories = (*others, column) if is_category else others
    return with_choices(problem, categories=categories, forms=forms)


def with_reference(problem: Problem, column: int, level: float) -> Problem:
    references = dict(problem.settings.references) | {column: level}
    return with_choices(problem, references=tuple(references.items()))


def with_interaction(problem: Problem, pair: tuple[int, int], is_used: bool) -> Problem:
    others = tuple(each for each in problem.settings.interactions if set(each) != set(pair))
    return with_choices(problem, interactions=(*others, pair) if is_used else others)


def with_penalty(problem: Problem, lam: float) -> Problem:
    return _with_alpha_to_suit(problem, problem.changed(lam=lam))


def with_kind_of_penalty(problem: Problem, penalty: str) -> Problem:
    """Plain descent stands in for an optimiser that does not serve L1."""
    if penalty == "l1" and not problem.settings.method.optimizer.serves_l1:
        problem = problem.changed(optimizer="gd")
    return _with_alpha_to_suit(problem, problem.changed(penalty=penalty))


def _with_alpha_to_suit(problem: Problem, changed: Problem) -> Problem:
    """A large λ makes L2 a steep valley. An α that only now would jump over it is lowered."""
    optimizer = problem.settings.method.optimizer
    if not problem.settings.first_order or not problem.split.trainable:
        return changed
    before, after = (each.objective.steepest_curvature() for each in (problem, changed))
    if problem.dataset.names.from_table and not _is_alpha_chosen(problem):
        return changed.with_safe_alpha()
    if optimizer.bold_alpha(after) < problem.settings.alpha <= optimizer.bold_alpha(before):
        return changed.changed(alpha=float(f"{optimizer.safe_alpha(after):.2g}"))
    return changed


def missing_counts(problem: Problem) -> list[int]:
    """For each column, how many of the table's rows have no value in it."""
    table = problem.points.table.contents
    return [int(np.count_nonzero(np.isnan(values) & table.alive)) for values in table.x]


def is_typed(value: float) -> bool:
    """Whether it is a short decimal, such as a person gives, and not the result of a sum."""
    return float(f"{value:.12g}") == value


def with_choices(problem: Problem, **settings: Any) -> Problem:
    changed = problem.changed(**settings)
    return changed if changed.same_space(problem) else with_alpha_after(problem, changed)


def with_alpha_after(problem: Problem, changed: Problem) -> Problem:
    """A table's α starts as 1/L, and follows the terms and training points until it is set."""
    is_table = problem.dataset.names.from_table
    if not (is_table and any(changed.split.class_counts)) or _is_alpha_chosen(problem):
        return changed
    return changed.with_safe_alpha()


def _is_alpha_chosen(problem: Problem) -> bool:
    """The field and slider give short decimals. 1/L seldom is one, but with one term it is 4."""
    alpha = problem.settings.alpha
    if not is_typed(alpha) or not any(problem.split.class_counts):
        return is_typed(alpha)
    safe = (each.with_safe_alpha().settings.alpha for each in (problem, problem.changed(lam=0.0)))
    return not any(math.isclose(alpha, each) for each in safe)
