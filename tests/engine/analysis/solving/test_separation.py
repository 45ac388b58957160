"""Separation against a linear programme, and on cases whose answer is plain."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.separation import has_optimum, separable_points
from engine.cli.fit import fit
from engine.messages import Cancelled, no_progress
from engine.runs.training import train
from tests.engine.support import CONVERGED, cloud, problem_of, start


def by_linear_programme(x, y, degree):
    """Give as many points as possible a margin of 1, and none a margin below 0."""
    terms = PolynomialFeatures(degree).fit_transform((x - x.mean(axis=1, keepdims=True)).T / 3)
    basis, sizes, _ = np.linalg.svd(terms * np.where(y, 1, -1)[:, None], full_matrices=False)
    basis = basis[:, sizes > 1e-11 * sizes[0]]
    count, rank = basis.shape
    result = linprog(
        [0] * rank + [-1] * count,
        A_ub=np.hstack([-basis, np.eye(count)]),
        b_ub=np.zeros(count),
        bounds=[(None, None)] * rank + [(0, 1)] * count,
    )
    return result.x[rank:] > 0.5


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("kind", ["scattered", "grid", "collinear", "one feature", "far grid"])
def test_agrees_with_a_linear_programme(degree, kind):
    for seed, noise in enumerate((0, 0.1, 0.3, 1, 3)):
        x, y = cloud(12 + 14 * seed, seed, noise)
        if kind != "scattered":
            x = x.round()  # which makes duplicates, and classes that touch
        if kind == "collinear":
            x[1] = 2 * x[0] + 1
        if kind == "one feature":
            x = x[:1]
        problem = problem_of(x + 1e9 * (kind == "far grid"), y, degree=degree)
        assert separable_points(problem).tolist() == by_linear_programme(x, y, degree).tolist()


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        ([1, 2, 2.000001, 3], [1, 1, 1, 1]),
        ([1, 2, 2, 3], [1, 0, 0, 1]),
        ([1, 2.000001, 2, 3], [0, 0, 0, 0]),
        ([0.1, 0.1, 0.1, 0.1], [0, 0, 0, 0]),
    ],
)
def test_strict_touching_and_barely_overlapping(x, expected):
    problem = problem_of(x, [0, 0, 1, 1])
    assert separable_points(problem).tolist() == expected
    assert (find_optimum(problem) is None) == any(expected)
    assert has_optimum(problem.changed(lam=1e-6))


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("features", [1, 2])
def test_a_thin_overlap_is_overlap_at_every_degree(degree, features):
    random = np.random.default_rng(0)
    across = np.append(random.uniform(-1e-4, 1e-4, 300), random.uniform(-1, 1, 100))
    y = np.append(random.random(300) < 0.5, across[300:] > 0)
    along = random.uniform(-1, 1, 400)
    x = [across] if features == 1 else [along, along + across]
    assert has_optimum(problem_of(x, y, degree=degree))


def test_one_stray_point_among_many_decides():
    x, y = cloud(50_000, noise=0)
    assert separable_points(problem_of(x, y)).all()
    x[:, 7], y[7] = (3, -1), False
    assert not separable_points(problem_of(x, y)).any()


def test_a_rare_feature_that_a_sample_would_miss_still_separates():
    x, y = cloud(50_000)
    x[1] = np.arange(50_000) == 7
    assert np.flatnonzero(separable_points(problem_of(x, y))).tolist() == [7]


def test_the_search_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    problem = problem_of(*cloud(noise=0))
    with pytest.raises(Cancelled):
        separable_points(problem, cancel)
    assert separable_points(problem).all()


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam", "newton"])
@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 3]])
def test_separable_classes_never_count_as_converged(optimizer, x):
    run = start(problem_of(x, [0, 0, 1, 1], optimizer=optimizer, standardize=True, alpha=1.0))
    assert fit(run, None, no_progress).ending == "separable"
    assert train(run, 300, CONVERGED).ending != "converged"
