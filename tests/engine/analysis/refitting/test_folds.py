"""Cross-validation, against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.analysis.refitting.folds import cross_validate, fold_count, fold_of_each
from engine.analysis.refitting.validation import penalty_curve
from engine.maths.rules import Rule
from engine.messages import InputError
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings


def blobs(classes=2, **settings):
    y = np.arange(36) % classes
    x = np.random.default_rng(4).normal(y, 1.5, (2, 36)) * [[1], [40]]
    dataset = Dataset.of(x, y, Names(classes=("",) * classes))
    return Problem(dataset, Settings(standardize=True, **settings))


def on_a_line(*labels):
    x = np.arange(len(labels), dtype=float)[None]
    return Problem(Dataset.of(x, np.array(labels)), Settings(features=(0,)))


@pytest.mark.parametrize(
    ("classes", "wanted", "settings"),
    [
        (2, "all", {}),
        (2, 7, {"lam": 2.0, "seed": 3, "threshold": 0.3}),
        (2, 4, {"holdout_rule": Rule(0, ">", 2.0)}),
        (3, 5, {"lam": 0.5}),
    ],
)
def test_it_agrees_with_a_pipeline(classes, wanted, settings):
    problem = blobs(classes, **settings)
    x, y = problem.points.x.T, problem.points.y
    if "holdout_rule" in settings:
        x, y = x[x[:, 0] <= 2], y[x[:, 0] <= 2]
    folds, lam = fold_count(problem, wanted), problem.settings.lam
    dealt = PredefinedSplit(fold_of_each(y, folds, problem.settings.seed))
    fitter = LogisticRegression(C=1 / lam if lam else np.inf, tol=1e-10, solver="newton-cg")
    p = cross_val_predict(
        make_pipeline(StandardScaler(), fitter),
        x,
        y,
        cv=LeaveOneOut() if wanted == "all" else dealt,
        method="predict_proba",
    )
    predicted = p[:, 1] >= problem.settings.threshold if classes == 2 else p.argmax(axis=1)
    found = cross_validate(problem, folds)
    assert (found.cost, found.accuracy) == approx((log_loss(y, p), np.mean(predicted == y)))


def test_five_folds_give_the_cost_on_the_curve_of_lambda():
    curve = penalty_curve(blobs())
    found = cross_validate(blobs(lam=float(curve.lambdas[curve.best])), 5)
    assert found.cost == approx(curve.validation[curve.best])


def test_a_separable_fold_has_no_cost_and_still_classifies():
    """Without either of the two points in the middle, the other classes it wrongly."""
    problem = on_a_line(0, 0, 0, 1, 0, 1, 1, 1)
    found = cross_validate(problem, 8)
    assert (found.cost, found.accuracy, found.separable) == (None, 0.75, 2)
    assert cross_validate(problem.changed(lam=0.1), 8).cost > 0


@pytest.mark.parametrize(
    ("labels", "folds", "cause"),
    [((0, 0, 1), 2, "two training points"), ((0, 0, 1, 1), 5, "only 4")],
)
def test_too_few_points_are_refused(labels, folds, cause):
    with pytest.raises(InputError, match=cause):
        fold_count(on_a_line(*labels), folds)
