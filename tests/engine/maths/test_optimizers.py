"""The update rules against a plain loop, and when a run ends."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

from engine.analysis.solving.optimum import find_optimum
from engine.cli.fit import fit
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import InputError, no_progress
from engine.problem.examples import load_example
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.training import train
from tests.engine.support import CONVERGED, bits, cloud, overlapping, problem_of, start


@pytest.mark.parametrize(
    ("optimizer", "size"), list(product(("gd", "momentum", "adam"), (0, 1, 7)))
)
def test_first_order_rules_match_a_textbook_loop(optimizer, size):
    x, y = cloud()
    problem = overlapping(optimizer=optimizer, batch=size, lam=0.7, alpha=0.05)
    a, theta, v, s = np.vstack([x, np.ones(60)]).T, np.zeros(3), 0, 0
    for t in range(1, 101):
        rows = (
            problem.settings.method.batch(problem.objective.design, t - 1)
            if size
            else np.arange(60)
        )
        f = 1 / (1 + np.exp(-a[rows] @ theta))
        g = a[rows].T @ (f - y[rows]) / len(rows) + 0.7 / 60 * theta * [1, 1, 0]
        if optimizer == "momentum":
            g = v = 0.9 * v + g
        if optimizer == "adam":
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g**2
            g = v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
        theta = theta - 0.05 * g
    assert train(start(problem), 100).model.parameters == approx(theta, rel=1e-11)


def test_each_epoch_visits_every_point_in_a_new_order():
    def epoch(number, seed=0):
        problem = overlapping(batch=7, seed=seed)
        steps = range(9 * number, 9 * number + 9)
        return [
            int(n)
            for s in steps
            for n in problem.settings.method.batch(problem.objective.design, s)
        ]

    assert sorted(epoch(0)) == sorted(epoch(1)) == list(range(60))
    assert epoch(1) != epoch(0) != epoch(0, seed=1)


def test_descent_never_raises_the_cost_below_two_over_l():
    problem = overlapping(lam=5.0)
    run = start(problem.changed(alpha=1.99 * problem.with_safe_alpha().settings.alpha), -9, 9, 9)
    assert np.diff(train(run, 120).recent_costs).max() < 1e-15


@pytest.mark.parametrize("far", [(50, 50, 50), (-1e3, 1e3, 0), (0, 0, -1e4), (-1e6, 3e5, 1e6)])
@pytest.mark.parametrize("lam", [0.0, 1.0])
def test_newton_survives_far_starts(far, lam):
    problem = overlapping(optimizer="newton", lam=lam)
    run = train(start(problem, *far), 100, CONVERGED)
    assert run.ending == "converged"
    assert np.diff(run.recent_costs).max() < 1e-15
    assert run.model.parameters == approx(find_optimum(problem).model.parameters, abs=1e-5)


@pytest.mark.parametrize("standardize", [False, True])
def test_newton_shares_the_weight_between_identical_columns(standardize):
    x, y = cloud()
    twice = problem_of([x[0], x[0]], y, optimizer="newton", standardize=standardize)
    run = train(start(twice), 30, CONVERGED)
    w, b = find_optimum(problem_of(x[0], y)).model.parameters
    assert run.ending == "converged"
    assert train(run, 20).model.parameters == approx([w / 2, w / 2, b])


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_newton_takes_the_same_steps_in_any_units(unit):
    x, y = cloud()
    plain, scaled = (
        train(start(problem_of(x * [[factor], [1]], y, optimizer="newton")), 30, CONVERGED)
        for factor in (1, unit)
    )
    assert scaled.step == plain.step
    assert scaled.model.parameters * [unit, 1, 1] == approx(plain.model.parameters)


def test_a_crawl_is_not_convergence():
    x, y = cloud()
    run = train(start(problem_of(x * 1e-7, y).with_safe_alpha()), 500, CONVERGED)
    assert np.abs(run.head.gradient).max() < 1e-6
    assert run.ending is None


def test_a_plateau_of_squared_error_is_not_convergence():
    run = train(start(overlapping(loss="squared"), 0, 0, 500), 50, CONVERGED)
    assert (run.step, run.ending) == (50, None)


def test_fit_gives_up_on_a_newton_that_is_stuck():
    run = fit(start(overlapping(loss="squared", optimizer="newton"), 0, 0, 900), None, no_progress)
    assert (run.step, run.ending) == (1_000, None)


def test_the_optimum_of_squared_error_is_the_better_of_two_dips():
    problem, model = load_example("two-minima")
    assert train(Run.start(problem, model), 20_000, CONVERGED).head.cost == approx(0.14971699)
    assert find_optimum(problem).cost == approx(0.12004965)


def test_a_blow_up_holds_the_last_finite_step():
    run = train(start(problem_of([1, 2, 3, 4], [0, 1, 0, 1], alpha=1.0, lam=20.0)), 2_000)
    assert run.ending == "diverged"
    assert 1e300 < run.head.cost < np.inf
    assert train(run, 5).step == run.step


def test_training_without_points_is_refused():
    with pytest.raises(InputError, match="no points"):
        train(start(Problem.blank()), 1)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_optimiser_settles_at_its_safe_alpha_and_changes_no_argument(name):
    problem, optimizer = overlapping(optimizer=name, standardize=True), OPTIMIZERS[name]
    alpha = optimizer.safe_alpha(problem.objective.steepest_curvature())
    run = train(start(problem.changed(alpha=alpha)), 5)
    before = bits(run.head)
    assert train(run, 3_000, CONVERGED).head.cost == approx(find_optimum(problem).cost, abs=1e-3)
    assert bits(run.head) == before
    assert tuple(run.head.memory) == optimizer.remembers
