"""Costs and derivatives against finite differences, exact values and published ones."""

import math

import numpy as np
import pytest
from pytest import approx

from engine.analysis.scoring.pointwise import Pointwise, least_squares_line, power_of_ten
from engine.analysis.viewing.landscape import survey
from engine.maths.losses import LOSSES, Labels
from engine.maths.model import Model, sigmoid
from engine.maths.shortcuts import BLOCK_POINTS
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.support import cloud, overlapping, problem_of, start

NG_X, NG_Y = [[0.5, 1, 1.5, 3, 2, 1], [1.5, 1, 0.5, 0.5, 2, 2.5]], [0, 0, 0, 1, 1, 1]


def differences(function, at, step=1e-6):
    moves = np.eye(len(at)) * step
    return np.array([(function(at + move) - function(at - move)) / (2 * step) for move in moves])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("lam", [0.0, 3.0])
def test_gradient_and_hessian_match_finite_differences(loss, degree, lam):
    objective = overlapping(loss=loss, degree=degree, lam=lam, standardize=True).objective
    theta = np.random.default_rng(1).normal(0, 0.5, objective.size)
    cost, gradient = objective.cost_and_gradient(theta)
    assert cost == approx(objective.costs(theta[None])[0], rel=1e-13)
    assert gradient == approx(differences(lambda t: objective.costs(t[None])[0], theta), abs=1e-8)
    slopes = differences(lambda t: objective.cost_and_gradient(t)[1], theta)
    assert objective.hessian(theta) == approx(slopes, abs=1e-8)
    assert np.linalg.eigvalsh(objective.hessian_bound() - objective.hessian(theta))[0] > -1e-12


@pytest.mark.parametrize("loss", LOSSES)
def test_the_shown_gradient_is_in_data_units(loss):
    problem = overlapping(loss=loss, degree=2, standardize=True)
    parameters = np.array([0.4, -0.7, 0.1, 0.2, -0.3, 0.5])
    slopes = differences(lambda p: take_snapshot(start(problem, *p)).evaluation.cost, parameters)
    snapshot = take_snapshot(start(problem, *parameters))
    assert snapshot.evaluation.gradient == approx(slopes, abs=1e-8)
    each = Pointwise.of(snapshot.model, *cloud(), loss)
    assert each.loss_gradients().mean(axis=1) == approx(slopes, abs=1e-8)
    assert each.loss.mean() == approx(snapshot.evaluation.cost)


def test_several_blocks_give_the_textbook_cost_and_gradient():
    x, y = cloud(2 * BLOCK_POINTS + 5)
    evaluation = take_snapshot(start(problem_of(x, y, standardize=True), 0.7, -0.4, 0.2)).evaluation
    f = 1 / (1 + np.exp(-(0.7 * x[0] - 0.4 * x[1] + 0.2)))
    assert evaluation.cost == approx(-np.mean(y * np.log(f) + (1 - y) * np.log(1 - f)), rel=1e-13)
    assert evaluation.gradient == approx([*(x @ (f - y) / len(y)), np.mean(f - y)], rel=1e-11)


@pytest.mark.parametrize(
    ("score", "cost", "slope"),
    [
        (1000, 1000.0, 1000.0),
        (400, 400.0, 400.0),
        (-40, math.exp(-40), -40 * math.exp(-40)),
        (-700, math.exp(-700), -700 * math.exp(-700)),
        (-1000, 0.0, 0.0),
    ],
)
def test_the_tails_are_exact(score, cost, slope):
    """`score` is how far both points are on the wrong side."""
    evaluation = take_snapshot(start(problem_of([score, -score], [0, 1]), 1, 0)).evaluation
    assert (evaluation.cost, evaluation.gradient[0]) == approx((cost, slope), rel=1e-14, abs=0)


@pytest.mark.parametrize("loss", LOSSES.values())
def test_no_formula_warns_or_fails_at_a_thousand(loss):
    z, y = np.array([-1000.0, 1000.0]), Labels(np.array([True, True]))
    assert sigmoid(z).tolist() == [0, 1]
    assert np.isfinite([loss.each(z, y), loss.slopes(z, y)]).all()
    assert loss.curvatures(z, y).tolist() == [0, 0]


def test_ng_cost_and_gradient():
    problem = problem_of(NG_X, NG_Y)
    assert take_snapshot(start(problem, 1, 1, -3)).evaluation.cost == approx(
        0.36686678640551745, rel=1e-14
    )
    gradient = take_snapshot(start(problem, 2, 3, 1)).evaluation.gradient
    assert gradient == approx([0.498333393278696, 0.49883942983996693, 0.49861806546328574])


def test_ng_descent():
    run = train(start(problem_of(NG_X, NG_Y)), 10_000)
    assert run.state_at(1).cost == approx(0.684610468560574, rel=1e-13)
    assert run.model.parameters == approx([5.28123029, 5.07815608, -14.222409982019837], rel=1e-8)


def test_ng_descent_with_one_feature():
    run = train(start(problem_of(range(6), NG_Y)), 8_185)
    assert run.model.parameters == approx([4.78564, -11.77040], abs=5e-6)


def test_terms_come_by_degree():
    assert overlapping(degree=3).terms.names[:6] == ["x₁", "x₂", "x₁²", "x₁x₂", "x₂²", "x₁³"]
    model = Model(np.array([1.0, 2, 3, 4, 5, 6]), overlapping(degree=2).terms)
    assert model.scores(np.array([[2.0], [3.0]])) == [2 + 6 + 12 + 24 + 45 + 6]
    assert model.grid_scores(np.array([0.0, 2]), np.array([3.0])).tolist() == [[57, 95]]


def test_a_constant_term_keeps_weight_zero():
    problem = problem_of([[1, 2, 3, 4] * 3, [0.1] * 12], [0, 1] * 6, standardize=True)
    weights = train(start(problem), 50).model.w
    assert weights[0] > 0 and weights[1] == 0


def test_a_landscape_holds_the_costs_of_its_slice():
    problem = overlapping()
    landscape = survey(problem, np.array([0.0, 0.5, 0.0]), (0, 2), (-1, 3, -2, 2), 5)
    assert landscape.costs[0, 4] == approx(
        take_snapshot(start(problem, 3, 0.5, -2)).evaluation.cost
    )
    assert not landscape.sampled


def test_the_least_squares_line_and_a_tiny_likelihood():
    x, y = cloud()
    assert least_squares_line(x[0], y) == approx(np.polyfit(x[0], y, 1))
    assert power_of_ten(math.log(2.5) - 5000 * math.log(10)) == approx((2.5, -5000))
