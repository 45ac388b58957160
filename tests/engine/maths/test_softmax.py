"""Three or more classes, against the definitions and finite differences."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, log_softmax, softmax

from engine.analysis.scoring.pointwise import Pointwise
from engine.maths.multiclass import winners
from engine.runs.run import Run
from engine.runs.training import train
from tests.engine.support import classes_cloud, problem_of, with_classes

KINDS = ["softmax", "one-vs-rest"]
X, Y = classes_cloud(classes=4)
A = np.vstack([X, np.ones(len(Y))])
ONE_HOT = np.eye(4)[Y].T
THETA = np.random.default_rng(1).normal(size=12)


def cost_by_definition(theta, kind, lam):
    rows = theta.reshape(4, 3)
    z = rows @ A
    each = -log_softmax(z, axis=0) * ONE_HOT
    if kind == "one-vs-rest":
        each = np.logaddexp(0, z) - ONE_HOT * z
    return (each.sum() + lam / 2 * np.square(rows[:, :2]).sum()) / len(Y)


def differences(function, theta):
    size = 1e-6 * np.abs(theta).max()
    nudges = size * np.eye(len(theta))
    return np.array([(function(theta + h) - function(theta - h)) / (2 * size) for h in nudges])


@pytest.mark.parametrize("size", [1, 2_000])
@pytest.mark.parametrize("kind", KINDS)
def test_the_cost_and_its_gradient_even_where_the_exponential_overflows(kind, size):
    objective, theta = with_classes(X, Y, multiclass=kind, lam=2.0).objective, size * THETA
    with np.errstate(all="ignore"):
        cost, gradient = objective.cost_and_gradient(theta)
    assert cost == approx(cost_by_definition(theta, kind, 2), rel=1e-13)
    assert objective.costs(np.array([theta, 0 * theta]))[0] == approx(cost, rel=1e-13)
    slopes = differences(lambda each: cost_by_definition(each, kind, 2), theta)
    assert gradient == approx(slopes, rel=1e-5, abs=1e-8)


@pytest.mark.parametrize("lam", [0.0, 2.0])
@pytest.mark.parametrize("kind", KINDS)
def test_the_hessian_gives_newtons_step_and_stays_below_its_bound(kind, lam):
    objective = with_classes(X, Y, multiclass=kind, lam=lam).objective
    gradient, hessian = objective.cost_and_gradient(THETA)[1], objective.hessian(THETA)
    true = differences(lambda each: objective.cost_and_gradient(each)[1], THETA)
    step = np.linalg.pinv(true, rcond=1e-7) @ gradient
    assert np.linalg.solve(hessian, gradient) == approx(step, rel=1e-5, abs=1e-6)
    assert np.linalg.eigvalsh(objective.hessian_bound() - true).min() > 0


def test_the_safe_rate_of_softmax():
    largest = np.linalg.eigvalsh(A @ A.T / 90)[-1]
    alpha = with_classes(X, Y, lam=3.0).with_safe_alpha().settings.alpha
    assert alpha == approx(1 / (largest / 2 + 3 / 90))


def test_a_tiny_loss_keeps_its_digits():
    problem = with_classes([[1.0]], [0], classes=3)
    cost, gradient = problem.objective.cost_and_gradient(np.array([100.0, 0, 0, 0, 0, 0]))
    assert cost == approx(2 * np.exp(-100), rel=1e-12, abs=0)
    assert gradient[::2] == approx(np.exp(-100) * np.array([-2, 1, 1]), rel=1e-12, abs=0)


@pytest.mark.parametrize(
    "settings", [{}, {"optimizer": "adam", "batch": 7}, {"optimizer": "momentum"}]
)
def test_against_the_rest_each_class_moves_as_it_would_alone(settings):
    settings = settings | {"lam": 1.0, "standardize": True}
    together = train(Run.start(with_classes(X, Y, multiclass="one-vs-rest", **settings)), 30)
    for label, row in enumerate(together.model.rows):
        alone = train(Run.start(problem_of(X, label == Y, **settings)), 30)
        assert row == approx(alone.model.parameters, rel=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_each_points_working_adds_up_to_the_cost_and_the_gradient(kind):
    problem = with_classes(X, Y, multiclass=kind)
    each, z = (
        Pointwise.of(problem.model(THETA), X, problem.points.y, "cross-entropy"),
        THETA.reshape(4, 3) @ A,
    )
    p = softmax(z, axis=0) if kind == "softmax" else expit(z)
    assert (each.f, each.error) == (approx(p), approx(p - ONE_HOT))
    assert each.likelihood == approx((p * ONE_HOT).sum(axis=0))
    assert each.loss.mean() == approx(cost_by_definition(THETA, kind, 0))
    slopes = differences(lambda theta: cost_by_definition(theta, kind, 0), THETA)
    assert each.loss_gradients().mean(axis=1) == approx(slopes, abs=1e-8)


def test_the_first_of_the_highest_scores_wins_however_floats_round():
    z = np.random.default_rng(0).integers(0, 3, (5, 200)).astype(float)
    assert np.array_equal(winners(z), z.argmax(axis=0))
    model = with_classes([[0.1]], [0], classes=3).model(np.array([0, 0.3, 3, 0, 0, 0]))
    assert model.classes(np.array([[0.1], [0]]), 0.5).tolist() == [0]  # 3 × 0.1 is above 0.3.
