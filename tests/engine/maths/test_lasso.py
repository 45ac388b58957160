"""The L1 penalty, against scikit-learn and the conditions for an optimum."""

import runpy

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from engine.analysis.refitting.folds import fold_of_each
from engine.analysis.refitting.validation import optima_along, penalty_curve
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.sparse import lambda_of_no_weights
from engine.analysis.viewing.landscape import survey
from engine.column import Column
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.files.script.writing import write_script
from engine.messages import InputError, no_progress
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.comparing import entrants
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train
from engine.view import View
from engine.workspace import Workspace


def sample(count=120, features=6, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(count, features))
    x[:, 1:] += 0.6 * x[:, :-1]
    return x, 1.5 * x[:, 0] - x[:, 1] + 0.4 + random.logistic(size=count) > 0


def lasso(x, y, lam, **settings):
    names = Names(tuple(Column(f"v{n}") for n in range(x.shape[1])), "y")
    chosen = Settings(features=tuple(range(x.shape[1])), lam=lam, penalty="l1", **settings)
    return Problem(Dataset.of(x.T, y, names), chosen)


def assert_optimal(x, y, lam, theta, within=1e-6, squared=False):
    """The points pull each weight exactly as hard as the penalty, or at 0 no harder."""
    w, f = theta[:-1], expit(x @ theta[:-1] + theta[-1])
    errors = (f - y) * (f * (1 - f) if squared else 1)
    pulls = x.T @ errors / lam
    assert pulls[w != 0] == approx(-np.sign(w[w != 0]), abs=within)
    assert (np.abs(pulls[w == 0]) <= 1 + within).all()
    assert errors.sum() / lam == approx(0, abs=within)


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
def test_training_ends_at_scikit_learns_optimum_with_the_same_zeros(optimizer):
    x, y = sample()
    theirs = LogisticRegression(C=1 / 5, l1_ratio=1, solver="saga", tol=1e-12, max_iter=9_999)
    expected = np.append(theirs.fit(x, y).coef_, theirs.intercept_)
    problem = lasso(x, y, 5, optimizer=optimizer, alpha=1)
    run = train(Run.start(problem), 10_000, Stop(converged=True))
    assert run.ending == "converged" and 0 < np.count_nonzero(expected == 0) < 6
    for model, within in ((run.model, 2e-5), (find_optimum(problem).model, 1e-9)):
        assert model.parameters == approx(expected, abs=within)
        assert (model.parameters == 0).tolist() == (expected == 0).tolist()
        assert not np.signbit(model.w[model.w == 0]).any()
    z = x @ expected[:-1] + expected[-1]
    cost = np.mean(np.logaddexp(0, z) - y * z) + 5 / 120 * np.abs(expected[:-1]).sum()
    assert (run.head.cost, find_optimum(problem).cost) == approx((cost, cost), abs=2e-12)
    assert take_snapshot(run).evaluation.gradient == approx(np.zeros(7), abs=1e-5)


@pytest.mark.parametrize("batch", [0, 16])
def test_a_step_descends_the_loss_and_then_shrinks(batch):
    x, y = sample()
    problem, w, b = lasso(x, y, 9, alpha=0.5, batch=batch), np.zeros(6), 0.0
    for step in range(5):
        rows = problem.settings.method.batch(problem.objective.design, step) if batch else ...
        errors = expit(x[rows] @ w + b) - y[rows]
        w, b = w - 0.5 * x[rows].T @ errors / len(errors), b - 0.5 * errors.mean()
        w = np.sign(w) * np.maximum(np.abs(w) - 0.5 * 9 / 120, 0)
    assert train(Run.start(problem), 5).model.parameters == approx([*w, b], abs=1e-14)


AWKWARD = {
    "more terms than points": lambda x, y: (x[:12], y[:12]),
    "a repeated column": lambda x, y: (np.c_[x, x[:, 0], -2 * x[:, 1]], y),
    "constant columns": lambda x, y: (np.c_[x, 0 * y, 3 + 0 * y], y),
    "separable": lambda x, y: (x, x[:, 0] > x[:, 3]),
    "mixed units": lambda x, y: (x * np.logspace(-3, 3, 20) + 50, y),
    "a far outlier": lambda x, y: (np.r_[x, 1e4 * np.eye(1, 20)], np.append(y, True)),
}


@pytest.mark.parametrize("lam", [1e-3, 0.5, 1e4])
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_tables_reach_a_true_optimum(kind, lam):
    x, y = AWKWARD[kind](*sample(60, 20))
    problem = lasso(x, y, lam, optimizer="newton")
    optimum = find_optimum(problem)
    assert_optimal(x, y, lam, optimum.model.parameters, within=1e-4)
    run = train(Run.start(problem), 100, Stop(converged=True))
    assert run.ending == "converged"
    assert run.state_at(run.step).cost == approx(optimum.cost, abs=1e-9)


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
def test_squared_error_takes_the_penalty_too(optimizer):
    x, y = sample()
    problem = lasso(x, y, 1, loss="squared", optimizer=optimizer, alpha=4)
    run = train(Run.start(problem), 10_000, Stop(converged=True))
    assert run.ending == "converged" and (run.model.w == 0).any()
    assert_optimal(x, y, 1, run.model.parameters, within=1e-3, squared=True)
    assert find_optimum(problem).cost == approx(run.head.cost, abs=1e-11)


def test_a_crawl_has_not_converged():
    run = train(Run.start(lasso(*sample(), 5, alpha=1e-12)), 64, Stop(converged=True))
    assert run.ending is None


def test_every_point_of_the_path_is_an_optimum_and_the_last_has_no_weights():
    x, y = sample(300, 12)
    design = lasso(x, y, 1).objective.design
    top = lambda_of_no_weights(design)
    lambdas = np.append(np.geomspace(0.1, 0.999 * top, 15), 1.001 * top)
    thetas = optima_along(design, lasso(x, y, 1).settings.cost, lambdas, no_progress)
    for lam, theta in zip(lambdas, thetas, strict=True):
        assert_optimal(x, y, lam, theta, within=1e-3)
    assert np.count_nonzero(thetas[:, :-1], axis=1)[[0, -2, -1]].tolist() == [12, 1, 0]


def test_the_safe_rate_has_no_part_for_l1():
    x, y = sample()
    terms = np.c_[x, np.ones(120)]
    curvature = np.linalg.eigvalsh(terms.T @ terms / 120)[-1] / 4
    assert lasso(x, y, 500).with_safe_alpha().settings.alpha == approx(1 / curvature)


def test_optimisers_that_miss_its_optimum_are_refused_and_do_not_race():
    with pytest.raises(InputError, match="plain descent or Newton, not with “adam”"):
        Settings(penalty="l1", optimizer="adam")
    rivals = entrants(lasso(*sample(), 1), "optimizer")
    assert [each.settings.optimizer for each in rivals] == ["newton"]


@pytest.mark.parametrize("how", [{}, {"batch": 16}, {"optimizer": "newton"}])
def test_the_exported_script_makes_the_same_steps(how, tmp_path):
    run = train(Run.start(lasso(*sample(), 9, standardize=True, **how)), 3)
    write_script(take_snapshot(run), tmp_path / "run.py")
    found = runpy.run_path(str(tmp_path / "run.py"))
    assert [*found["w"], found["b"]] == approx(run.model.parameters, rel=1e-9, abs=0)
    assert found["cost"] == approx(run.head.cost) and (found["w"] == 0).any()


def test_the_curve_of_lambda_runs_from_every_weight_to_none():
    x, y = sample()
    curve = penalty_curve(lasso(x, y, 0))
    assert np.count_nonzero(curve.weights, axis=1)[[0, -1]].tolist() == [6, 0]
    index, fold, losses = curve.best, fold_of_each(y, 5, 0), []
    theirs = LogisticRegression(
        C=1 / curve.lambdas[index], l1_ratio=1, solver="saga", tol=1e-10, max_iter=9_999
    )
    for unseen in (fold == number for number in range(5)):
        z = theirs.fit(x[~unseen], y[~unseen]).decision_function(x[unseen])
        losses += list(np.logaddexp(0, z) - y[unseen] * z)
    assert curve.validation[index] == approx(np.mean(losses), abs=1e-6)


def test_the_landscape_keeps_its_creases_sharp():
    x, y = sample(features=2)
    fine = survey(lasso(x, y, 60), np.zeros(3), (0, 1), (-1, 1, -1, 1), 16).fine
    across, up = np.meshgrid(*[np.linspace(-1, 1, len(fine))] * 2)
    z = across[..., None] * x[:, 0] + up[..., None] * x[:, 1]
    costs = (np.logaddexp(0, z) - y * z).mean(axis=2) + 60 / 120 * (abs(across) + abs(up))
    assert np.abs(fine - costs).max() < 1e-4


def test_a_saved_run_goes_on_with_l1(tmp_path):
    start = Run.start(lasso(*sample(), 9))
    save(Workspace(train(start, 5), View()), tmp_path / "l1.logitlab")
    resumed = train(open_saved(tmp_path / "l1.logitlab").run, 5)
    assert resumed.problem.settings.penalty == "l1"
    assert resumed.model.parameters.tolist() == train(start, 10).model.parameters.tolist()
