"""Cross-validation: each fold of the training points in turn is the hold-out set of the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.analysis.refitting.resampling import faint_optimum
from engine.analysis.scoring.metrics import Confusion
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.separation import has_optimum
from engine.limits import MAX_FOLDS
from engine.maths.arrays import Codes, Ints
from engine.messages import InputError, Progress, no_progress, part_of, tr
from engine.problem.problem import Problem
from engine.problem.settings import SecondTable


@dataclass(frozen=True)
class CrossValidation:
    """Over every training point, under the optimum of the folds that it is not in."""

    folds: int
    points: int
    cost: float | None  # the mean loss. None unless every fold has an optimum.
    accuracy: float | None
    separable: int  # folds without which the classes do not overlap


def fold_of_each(y: Codes, folds: int, seed: int) -> Ints:
    """Each class is shuffled and dealt round, so that every fold has its share of each."""
    shuffled = np.random.default_rng([seed, 0, 3]).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    fold = np.empty(len(y), dtype=np.int64)
    fold[by_class] = np.arange(len(y)) % folds
    return fold


def fold_problems(problem: Problem, folds: int) -> Iterator[Problem]:
    """Each is standardised by its own training points, or the fold would leak into the fit."""
    x, y = problem.split.training
    fold = fold_of_each(y, folds, problem.settings.seed)
    order = np.argsort(fold, kind="stable")
    whole = problem.trained_on(x.take(order, axis=1), y[order])
    for start, stop in pairwise([0, *np.bincount(fold).cumsum().tolist()]):
        settings = whole.settings.changed(holdout_table=SecondTable("", start, stop))
        yield Problem(whole.dataset, settings, whole, problem.terms)


def fold_count(problem: Problem, wanted: int | str) -> int:
    """`wanted` is a number or "all". Refuses one that these points cannot give."""
    counts = problem.split.class_counts
    folds = wanted if isinstance(wanted, int) else sum(counts)
    if min(counts) < 2:
        raise InputError(tr("Cross-validation needs two training points of each class."))
    if folds > sum(counts):
        message = tr("There are only {count:,} training points to deal into {folds:,} folds.")
        raise InputError(message.format(count=sum(counts), folds=folds))
    if folds > MAX_FOLDS:
        message = tr("Leaving one out is for up to {most:,} points. Use 5 or 10 folds.")
        raise InputError(message.format(most=MAX_FOLDS))
    return folds


def cross_validate(
    problem: Problem, folds: int, progress: Progress = no_progress
) -> CrossValidation:
    (losses, mistakes), separable = np.full((2, folds), np.nan), 0
    for number, fold in enumerate(fold_problems(problem, folds)):
        part = part_of(progress, number, folds)
        part(0.0)
        exact = optimum = find_optimum(fold, part)
        if exact is None and not has_optimum(fold, part):
            separable += 1
            optimum = faint_optimum(fold, part)
        if optimum and (unseen := fold.holdout_objective):
            theta = unseen.design.scaling.to_theta(optimum.model.parameters)
            mistakes[number] = Confusion.of(fold, optimum.model, theta, held_out=True).mistakes
            if exact:
                losses[number] = unseen.cost_at(theta) * unseen.design.count
    points = sum(problem.split.class_counts)
    cost, accuracy = losses.sum() / points, (points - mistakes.sum()) / points
    return CrossValidation(folds, points, _if_known(cost), _if_known(accuracy), separable)


def _if_known(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
