"""The optimum with its standard errors, beside statsmodels, scikit-learn and glum."""

import os
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from engine.analysis.solving.optimum import find_optimum
from engine.maths.shortcuts import THREADS
from tests.benchmarks.timing import (
    best_seconds,
    dataset_of,
    points,
    problem_of,
    ratio,
    run_python,
    write_wide_table,
)

WITH_PANDAS = """
import sys, pandas, statsmodels.api as sm
table = pandas.read_csv(sys.argv[1])
fit = sm.Logit(table.pop("y"), sm.add_constant(table)).fit(disp=False)
print(fit.summary())
"""
AND_PREDICTING = """
cases = pandas.read_csv(sys.argv[1])
predicted = fit.get_prediction(sm.add_constant(cases[table.columns])).summary_frame()
cases.join(predicted).to_csv(sys.argv[2], index=False)
"""


def by_statsmodels(x, y, tolerance):
    result = sm.Logit(y, np.column_stack([x, np.ones(len(y))])).fit(disp=False, tol=tolerance)
    return result.params, result.bse


def by_estimator(make, x, y, tolerance):
    """These give no errors, so one Hessian in NumPy is added."""
    model = make(tolerance).fit(x, y)
    theta = np.append(model.coef_, model.intercept_)
    terms = np.column_stack([x, np.ones(len(y))])
    f = 1 / (1 + np.exp(-(terms @ theta)))
    terms *= np.sqrt(f * (1 - f))[:, None]
    return theta, np.sqrt(np.linalg.inv(terms.T @ terms).diagonal())


def scikit_learn(solver, tolerance):
    return LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1_000)


def glum(tolerance):
    return GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)


RIVALS = {
    "statsmodels": by_statsmodels,
    "scikit-learn's lbfgs": partial(by_estimator, partial(scikit_learn, "lbfgs")),
    "scikit-learn's Newton": partial(by_estimator, partial(scikit_learn, "newton-cholesky")),
    "glum": partial(by_estimator, glum),
}


def compare(count, features, goal):
    x, y = points(count, features)
    labels, dataset = y.astype(float), dataset_of(x, y)

    def ours():
        """From a table just opened, so the time includes standardising and every check."""
        optimum = find_optimum(problem_of(dataset, standardize=True))
        return optimum.cost, np.linalg.norm(optimum.covariance_root, axis=0)

    def on_threads(threads, rival, tolerance):
        with threadpool_limits(threads):
            rival(x, labels, tolerance)

    objective, (lowest, _), jobs = problem_of(dataset).objective, ours(), {}
    for name, rival in RIVALS.items():
        # Each gets the loosest tolerance at which it comes within 1e-12 of the optimum.
        for tolerance in 10.0 ** -np.arange(3, 11):
            if objective.costs(rival(x, labels, tolerance)[0][None])[0] - lowest < 1e-12:
                jobs[name, 1] = partial(rival, x, labels, tolerance)
                jobs[name, THREADS] = partial(on_threads, THREADS, rival, tolerance)
                break
    rounds, rest = (3, 0.25) if count > 1_000 else (20, 0)
    seconds, *others = best_seconds([ours, *jobs.values()], rounds, rest)
    fastest, (name, _) = min(zip(others, jobs, strict=True))
    return f"{count:,} × {features}, against {name}", ratio(seconds, fastest), goal


def whole_commands():
    def race(ours, theirs, rounds):
        jobs = [partial(run_python, "main.py", "fit", *ours), partial(run_python, "-c", *theirs)]
        return ratio(*best_seconds(jobs, rounds))

    folder = Path(os.environ["LOGITLAB_HOME"])
    path = write_wide_table(folder, 100_000, 20)
    what = "`fit --summary` on a CSV of 100,000 × 20, against pandas with statsmodels"
    yield what, race([path, "--summary"], [WITH_PANDAS, path], 5), "2×"
    path, output = write_wide_table(folder, 1_000_000, 2), folder / "predictions.csv"
    ours = [path, "--summary", "--predict", path, "--predictions", output]
    what = "From a CSV of 1,000,000 × 2 to as many predictions with intervals, against the same"
    yield what, race(ours, [WITH_PANDAS + AND_PREDICTING, path, output], 3), "4×"


def measure():
    with warnings.catch_warnings(action="ignore"):
        yield compare(1_000, 8, "1.5×")
        yield compare(100_000, 20, "2×")
        yield compare(1_000_000, 20, "2×")
    yield from whole_commands()
