"""Fits and metrics against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from engine.analysis.scoring.metrics import roc
from engine.analysis.solving.optimum import find_optimum
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.support import CONVERGED, cloud, overlapping, problem_of, start


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "newton"])
@pytest.mark.parametrize(
    ("degree", "lam", "standardize"),
    [(1, 0.0, False), (1, 2.0, False), (1, 2.0, True), (2, 0.0, True), (6, 0.5, True)],
)
def test_fits_agree_with_c_as_one_over_lambda(optimizer, degree, lam, standardize):
    x, y = cloud()
    pipeline = make_pipeline(
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(with_mean=standardize, with_std=standardize),
        LogisticRegression(C=1 / lam if lam else 1e15, solver="newton-cholesky", tol=1e-12),
    )
    expected = pipeline.fit(x.T, y).predict_proba(x.T)[:, 1]
    problem = overlapping(degree=degree, lam=lam, standardize=standardize, optimizer=optimizer)
    run = train(start(problem.with_safe_alpha()), 100_000, CONVERGED)
    assert run.ending == "converged"
    assert 1 / (1 + np.exp(-run.model.scores(x))) == approx(expected, abs=2e-5)
    best = find_optimum(problem)
    assert best.model.scores(x) == approx(pipeline.decision_function(x.T), rel=1e-7, abs=1e-8)
    assert -1e-15 < run.head.cost - best.cost < 1.1e-12


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.9])
def test_the_confusion_matrix_and_its_measures(threshold):
    x, y = cloud()
    confusion = take_snapshot(
        start(overlapping(threshold=threshold), 1, -1, -0.5)
    ).evaluation.confusion
    says = 1 / (1 + np.exp(-(x[0] - x[1] - 0.5))) >= threshold
    assert np.array_equal(confusion.counts, metrics.confusion_matrix(y, says))
    for name in ("accuracy", "precision", "recall", "f1"):
        assert getattr(confusion, name) == approx(getattr(metrics, f"{name}_score")(y, says))


def test_a_probability_at_the_threshold_is_class_one():
    assert take_snapshot(start(problem_of([1, 2, 3], [0, 1, 1]))).evaluation.confusion.recall == 1


def test_precision_is_undefined_without_predicted_ones():
    assert take_snapshot(start(overlapping(), 0, 0, -1)).evaluation.confusion.precision is None


@pytest.mark.parametrize("places", [0, 8])
def test_roc_with_and_without_ties(places):
    x, y = cloud(200)
    scores = x[0].round(places)
    false_rates, true_rates, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    curve = roc(scores, y)
    assert curve.false_positive_rates == approx(false_rates)
    assert curve.true_positive_rates == approx(true_rates)
    assert curve.auc == approx(metrics.roc_auc_score(y, scores))


def test_a_thinned_roc_keeps_its_exact_area_and_its_ends():
    x, y = cloud(20_000)
    curve = roc(x[0], y)
    assert len(curve.true_positive_rates) <= 2_001
    assert (curve.false_positive_rates[-1], curve.true_positive_rates[-1]) == (1, 1)
    assert curve.auc == approx(metrics.roc_auc_score(y, x[0]), rel=1e-12)
    assert roc(x[0][y], y[y]) is None
