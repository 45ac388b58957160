"""Whether some boundary has no point on its wrong side. Then no finite optimum exists."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.solving.boundaries import separable_of
from engine.analysis.solving.class_separation import leads, separated_pairs
from engine.maths.arrays import Bools, Floats
from engine.maths.softmax import OneHot
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem


@dataclass(frozen=True)
class Apart:
    """Why three or more classes have no optimum, as far as it can be named."""

    empty: tuple[int, ...]  # classes with no training point
    alone: tuple[int, ...]  # classes that are separated from all the rest
    absent: tuple[int, str] | None  # a class, and a level such as "sex=male" that it never has

    @staticmethod
    def of(problem: Problem) -> "Apart":
        certain, empty = certainties(problem), problem.split.empty_classes
        alone = (label for label, row in enumerate(certain) if row.all() and label not in empty)
        return Apart(empty, tuple(alone), _absent(problem) if not empty else None)


def separable_points(problem: Problem, progress: Progress = no_progress) -> Bools:
    """The training points that ever larger weights put ever more surely on their own side.

    All of them if the classes are separable; all but the tied ones if the classes touch; none
    if they overlap.
    """
    if problem.class_count > 2:
        return np.asarray(certainties(problem, progress).all(axis=0))

    def work() -> Bools:
        x, y = problem.split.training
        return separable_of(x, y == 1, problem.terms, progress)

    return problem.kept_for_any_cost("separable", work)


def certainties(problem: Problem, progress: Progress = no_progress) -> Bools:
    """For each of three or more classes and each training point: whether P heads for 0 or 1."""
    (x, y), classes, terms = problem.split.training, problem.class_count, problem.terms
    if problem.settings.lam:  # It holds back every w, but not the b of a class with no points.
        return np.outer(np.equal(problem.split.class_counts, 0), np.ones(len(y), dtype=bool))

    def work() -> Bools:
        Y = OneHot(y, classes).is_one
        if not problem.is_softmax:
            return np.array([separable_of(x, is_one, terms, progress) for is_one in Y])
        pairs = separated_pairs(x, y, classes, terms, progress)
        return pairs | (Y & (pairs | Y).all(axis=0))

    return problem.kept_for_any_cost(("certain", problem.is_softmax), work)


def has_optimum(problem: Problem, progress: Progress = no_progress) -> bool:
    if problem.class_count == 2:
        return problem.settings.lam > 0 or not separable_points(problem, progress).any()
    if problem.split.empty_classes:
        return False
    return problem.settings.lam > 0 or not certainties(problem, progress).any()


def is_separated(problem: Problem, theta: Floats) -> bool:
    """Whether there is no optimum and θ already gets right all the points that can be."""
    if has_optimum(problem):
        return False
    design = problem.objective.design
    z = design.scores(theta)
    if design.classes == 2:
        return bool(np.where(design.y, z > 0, z < 0)[separable_points(problem)].all())
    Y = OneHot(design.y, design.classes).is_one
    is_right = Y | (leads(z, design.y) > 0) if problem.is_softmax else np.where(Y, z > 0, z < 0)
    return bool(is_right[certainties(problem)].all())


def _absent(problem: Problem) -> tuple[int, str] | None:
    x, y = problem.split.training
    for feature in problem.terms.features:
        for value, name in feature.levels:
            counts = np.bincount(y[x[feature.column] == value], minlength=problem.class_count)
            if counts.any() and not counts.all():
                return int(counts.argmin()), f"{feature.name}={name}"
    return None
