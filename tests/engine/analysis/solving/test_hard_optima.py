"""Data that defeats standardising: the optimum is right or unknown, and never a half-way point."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from engine.advice import advise
from engine.analysis.solving.diagnosis import diagnose
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.separation import has_optimum
from engine.analysis.statistics.summarising import summarise
from engine.maths.losses import LOSSES
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train
from engine.wording.effects import effect_in_words
from tests.benchmarks import timing
from tests.engine.support import cloud, problem_of, start

WHEN_DONE = Stop(converged=True, separated=True)
Y = [0, 0, 1, 0, 1, 0, 1, 1]


def reference(terms, y):
    return sm.Logit(np.array(y, float), sm.add_constant(terms, prepend=False)).fit(disp=False)


def years(seed=0):
    random = np.random.default_rng(seed)
    year = random.integers(2001, 2021, 300).astype(float)
    return year, np.sin(year / 3) + random.logistic(size=300) > 0


@pytest.mark.parametrize("far", [1e3, 1e6, 9999999999, 1e15, 1e20, 1e24])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_far_point_on_its_own_side_changes_nothing(far, standardize):
    problem = problem_of([*range(1, 9), far], [*Y, 1], standardize=standardize)
    near = reference(np.arange(1.0, 9), Y)
    optimum = find_optimum(problem)
    assert optimum.cost == approx(-near.llf / 9, rel=1e-10) == approx(0.46942, abs=5e-6)
    assert optimum.model.parameters == approx(near.params, rel=1e-7)
    assert np.linalg.norm(optimum.covariance_root, axis=0) == approx(near.bse, rel=1e-5)

    run = train(start(problem.changed(optimizer="newton")), 200, WHEN_DONE)
    assert run.ending in (None, "converged")
    assert run.ending is None or run.head.cost == approx(optimum.cost, abs=1e-9)


def test_a_far_point_does_not_set_the_step_that_a_weight_is_told_in():
    problem = problem_of([*range(1, 9), 9999999999], [*Y, 1])
    words = effect_in_words(problem, summarise(problem), 0)
    assert words.startswith("Each extra 1 of x multiplies the odds of class 1 by 1.81")


@pytest.mark.parametrize("far", [1e6, 1e10, 1e20])
def test_a_far_point_on_the_wrong_side_flattens_the_line(far):
    optimum = find_optimum(problem_of([*range(1, 9), far], [*Y, 0], standardize=True))
    assert optimum.cost == approx(8 * np.log(2) / 9, abs=100 / far + 1e-12)


@pytest.mark.parametrize("far", [1e8, 1e12, 1e20])
@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("direction", [(1, 0), (1, 1), (-1, 0.3)])
@pytest.mark.parametrize("label", [False, True])
def test_a_far_point_does_not_make_overlapping_classes_separable(far, degree, direction, label):
    x, y = cloud(200, noise=2)
    x, y = np.column_stack([x, far * np.array(direction)]), np.append(y, label)
    problem = problem_of(x, y, degree=degree, standardize=True)
    assert has_optimum(problem)
    if optimum := find_optimum(problem):
        near = find_optimum(problem_of(x[:, :-1], y[:-1], degree=degree))
        z = near.model.scores(x[:, -1:])[0]
        assert optimum.cost >= near.cost * 200 / 201 - 1e-12
        assert (z > 0) != label or optimum.cost == approx(near.cost * 200 / 201, abs=1e-9)


@pytest.mark.parametrize("degree", range(1, 7))
def test_years_give_the_optimum_of_centred_years_or_none(degree):
    year, y = years()
    expected = -reference(np.vander((year - 2010) / 10, degree + 1)[:, :-1], y).llf / len(y)
    problem = problem_of(year, y, degree=degree, standardize=True, optimizer="newton")
    diagnosis = diagnose(problem)
    assert diagnosis.tied is None
    assert diagnosis.reachable_cost == approx(expected, rel=1e-10)
    assert diagnosis.optimum or degree > 3
    assert diagnosis.is_optimum_unknown or diagnosis.optimum.cost == approx(expected, rel=1e-10)

    run = train(start(problem), 100, WHEN_DONE)
    if run.ending:
        assert (run.ending, run.head.cost) == ("converged", approx(expected, abs=1e-9))
    else:
        assert advise(take_snapshot(run), diagnosis).kind == "beyond-precision"


@pytest.mark.parametrize("loss", LOSSES)
def test_neither_loss_converges_where_rounding_hides_the_way_down(loss):
    problem = problem_of(*years(), degree=6, standardize=True, optimizer="newton", loss=loss)
    assert train(start(problem), 100, WHEN_DONE).ending is None


@pytest.mark.parametrize("rare", [False, True])
def test_many_points_and_features_give_the_same_optimum_and_errors(rare):
    random = np.random.default_rng(1)
    x = random.normal(50, [[1], [10], [100], [0.1], [3]], (5, 40_000))
    y = (x[0] - 50) - (x[1] - 50) / 20 + random.logistic(size=40_000) > (8 if rare else 0)
    optimum, expected = find_optimum(problem_of(x, y, standardize=True)), reference(x.T, y)
    assert optimum.model.parameters == approx(expected.params, rel=1e-7)
    assert np.linalg.norm(optimum.covariance_root, axis=0) == approx(expected.bse, rel=1e-5)


def test_reusing_hessians_for_many_weights_loses_no_digits():
    x, y = timing.points(1_500, 60)
    optimum = find_optimum(timing.problem_of(timing.dataset_of(x, y), standardize=True))
    expected = sm.Logit(y, np.c_[x, np.ones(len(y))]).fit(disp=False, tol=1e-13)
    assert optimum.model.parameters == pytest.approx(expected.params, abs=1e-10)
    errors = np.linalg.norm(optimum.covariance_root, axis=0)
    assert errors == pytest.approx(expected.bse, rel=1e-7)
