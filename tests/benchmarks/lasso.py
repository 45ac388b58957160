"""The optima of 30 L1 penalties, beside glum."""

import warnings
from functools import partial

import numpy as np
from glum import GeneralizedLinearRegressor
from threadpoolctl import threadpool_limits

from engine.analysis.refitting.validation import optima_along
from engine.analysis.solving.sparse import lambda_of_no_weights
from engine.maths.cost import Cost
from engine.maths.shortcuts import THREADS
from engine.messages import no_progress
from tests.benchmarks.timing import best_seconds, dataset_of, points, problem_of, ratio

COUNT, FEATURES = 10_000, 50


def measure():
    x, y = points(COUNT, FEATURES)
    dataset = dataset_of(x, y)
    lambdas = lambda_of_no_weights(problem_of(dataset).objective.design) * np.logspace(-3, 0, 30)

    def ours():
        return optima_along(
            problem_of(dataset).objective.design, Cost(penalty="l1"), lambdas, no_progress
        )

    def theirs(tolerance, threads):
        model = GeneralizedLinearRegressor(
            family="binomial",
            l1_ratio=1,
            alpha_search=True,
            alphas=lambdas[::-1] / COUNT,
            gradient_tol=tolerance,
        )
        with threadpool_limits(threads), warnings.catch_warnings(action="ignore"):
            model.fit(x, y.astype(float))
        return np.c_[model.coef_path_, model.intercept_path_][::-1]

    def costs(thetas):
        z = thetas[:, :-1] @ x.T + thetas[:, -1:]
        penalties = lambdas / COUNT * np.abs(thetas[:, :-1]).sum(axis=1)
        return (np.logaddexp(0, z) - y * z).mean(axis=1) + penalties

    lowest = costs(theirs(1e-10, 1))
    assert (costs(ours()) - lowest).max() < 1e-12
    # glum gets the loosest tolerance at which it too comes within 1e-12 of every optimum.
    tolerances = 10.0 ** -np.arange(3, 11)
    tolerance = next(each for each in tolerances if (costs(theirs(each, 1)) - lowest).max() < 1e-12)
    rivals = [partial(theirs, tolerance, threads) for threads in (1, THREADS)]
    seconds, *others = best_seconds([ours, *rivals], 3, 0.25)
    yield "The L1 path of 30 λ at 10,000 × 50, against glum", ratio(seconds, min(others)), "2×"
