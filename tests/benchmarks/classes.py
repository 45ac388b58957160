"""A softmax step and the softmax optimum, beside scikit-learn."""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn._loss.loss import HalfMultinomialLoss
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from engine.analysis.solving.optimum import find_optimum
from engine.cli.fit import fit
from engine.maths.shortcuts import THREADS
from engine.messages import no_progress
from engine.runs.run import Run
from tests.benchmarks.timing import best_seconds, dataset_of, points, problem_of, ratio

ALPHA = 0.1
# Points, features and classes, with the steps to time.
SIZES = {(100, 2, 3): 2_000, (10_000, 2, 3): 200, (10_000, 20, 5): 100, (100_000, 20, 5): 10}


def with_classes(count, features, classes):
    """The points, their labels as scikit-learn takes them, and our dataset."""
    (x, _), random = points(count, features), np.random.default_rng(classes)
    z = x @ random.normal(0, 1.4 / features**0.5, (features, classes))
    y = (z + random.gumbel(size=z.shape)).argmax(axis=1)
    dataset = dataset_of(x, y)
    return (
        x,
        y.astype(float),
        replace(dataset, names=replace(dataset.names, classes=("",) * classes)),
    )


def compiled_loop(x, y, classes, steps, threads):
    loss = LinearModelLoss(HalfMultinomialLoss(n_classes=classes), fit_intercept=True)
    theta, costs = np.zeros((classes, x.shape[1] + 1), order="F"), []
    with threadpool_limits(threads):
        for _ in range(steps):
            cost, gradient = loss.loss_gradient(theta, x, y, n_threads=threads)
            costs.append(cost)
            theta = theta - ALPHA * gradient


def step(count, features, classes):
    (x, y, dataset), steps = with_classes(count, features, classes), SIZES[count, features, classes]
    problem = problem_of(dataset, alpha=ALPHA)
    theirs = (partial(compiled_loop, x, y, classes, steps, threads) for threads in (1, THREADS))
    ours, *compiled = best_seconds(
        [lambda: fit(Run.start(problem), steps, no_progress), *theirs], rounds=3, rest=0.25
    )
    what = f"A step at {count:,} × {features} × {classes}, against scikit-learn"
    return what, ratio(ours / steps, min(compiled) / steps), "2×"


def optimum(count, features, classes):
    x, y, dataset = with_classes(count, features, classes)

    def ours():
        """From a table just opened, with standardising, standard errors and every check."""
        return find_optimum(problem_of(dataset, standardize=True)).cost

    def theirs(solver, tolerance, threads):
        with threadpool_limits(threads):
            model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1_000)
            model.fit(x, y)
        return np.column_stack([model.coef_, model.intercept_]).reshape(1, -1)

    objective, lowest, jobs = problem_of(dataset).objective, ours(), {}
    for solver in ("lbfgs", "newton-cholesky", "newton-cg"):
        # Each gets the loosest tolerance at which it comes within 1e-12 of the optimum.
        for tolerance in 10.0 ** -np.arange(5, 11):
            if objective.costs(theirs(solver, tolerance, 1))[0] - lowest < 1e-12:
                jobs |= {(solver, n): partial(theirs, solver, tolerance, n) for n in (1, THREADS)}
                break
    seconds, *others = best_seconds([ours, *jobs.values()], rounds=3, rest=0.25)
    fastest, (solver, _) = min(zip(others, jobs, strict=True))
    what = f"The optimum at {count:,} × {features} × {classes}, against scikit-learn's {solver}"
    return what, ratio(seconds, fastest), "2×"


def measure():
    for size in SIZES:
        yield step(*size)
    with warnings.catch_warnings(action="ignore"):
        yield optimum(100_000, 20, 5)
