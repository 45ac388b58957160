"""Resampling, the λ curve, calibration and the price of mistakes, against scikit-learn."""

import numpy as np
import pytest
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.analysis.refitting.folds import fold_of_each
from engine.analysis.refitting.resampling import refits, resampled_rows
from engine.analysis.refitting.validation import penalty_curve
from engine.analysis.scoring.calibration import calibration
from engine.analysis.scoring.metrics import Confusion
from engine.analysis.scoring.mistakes import Prices, cheapest_threshold
from engine.analysis.statistics.summarising import summarise
from engine.maths.model import logit, sigmoid
from tests.engine.support import cloud, overlapping, problem_of


def their_model(lam):
    return LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12)


def test_each_refit_is_the_optimum_of_its_resample():
    problem = overlapping(lam=0.5, seed=4, holdout=0.2)
    x, y = problem.split.training
    for number, refit in enumerate(refits(problem, resamples=3)):
        rows = resampled_rows(len(y), 4, number)
        assert refit.w == pytest.approx(their_model(0.5).fit(x.T[rows], y[rows]).coef_[0])


def test_refits_spread_as_the_standard_errors_say():
    problem = problem_of(*cloud(1000))
    weights = [refit.parameters for refit in refits(problem, resamples=150)]
    assert np.std(weights, axis=0) == pytest.approx(summarise(problem).se, rel=0.2)


def test_a_separable_resample_still_has_a_boundary_between_its_classes():
    x, y = np.array([[1.0, 2, 3, 4, 5, 6, 7, 8]]), np.array([0, 0, 0, 1, 0, 1, 1, 1], bool)
    found = refits(problem_of(x, y), resamples=12)
    separable = []
    for number, refit in enumerate(found):
        rows = resampled_rows(8, 0, number)
        drawn, labels = x[:, rows], y[rows]
        separable.append(drawn[0, ~labels].max() < drawn[0, labels].min())
        assert separable[-1] == ((refit.scores(drawn) > 0) == labels).all()
    assert len(found) == 12 and set(separable) == {True, False}


@pytest.mark.parametrize("standardize", [True, False])
def test_the_lambda_curve_scales_inside_each_fold(standardize):
    x, y = cloud(63)
    x[0] = np.exp(x[0])
    curve = penalty_curve(problem_of(x, y, standardize=standardize, seed=2))
    folds = PredefinedSplit(fold_of_each(y, 5, 2))
    for index in (0, 12, len(curve.lambdas) - 1):
        scalers = [StandardScaler()] * standardize
        model = make_pipeline(*scalers, their_model(curve.lambdas[index]))
        unseen = cross_val_predict(model, x.T, y, cv=folds, method="predict_proba")
        assert curve.validation[index] == pytest.approx(log_loss(y, unseen))
        seen = model.fit(x.T, y).predict_proba(x.T)
        assert curve.training[index] == pytest.approx(log_loss(y, seen))
        weights = model[-1].coef_[0] * (1 if standardize else x.std(axis=1))
        assert curve.weights[index] == pytest.approx(weights, rel=1e-5)
    assert np.abs(curve.weights[-1]).max() < np.abs(curve.weights[0]).max() / 10


def test_an_overfitted_model_is_best_with_some_penalty():
    curve = penalty_curve(problem_of(*cloud(40), degree=6, standardize=True))
    assert np.isfinite(curve.validation).all() and 0 < curve.best < len(curve.lambdas) - 1


def test_a_rare_class_gets_fewer_folds():
    x = [np.arange(9.0)]
    assert penalty_curve(problem_of(x, np.isin(x[0], (2, 6)))).folds == 2
    assert penalty_curve(problem_of(x, x[0] == 2)) is None


def test_calibration():
    x, y = cloud(400)
    ours = calibration(x[0], y)
    observed, predicted = calibration_curve(y, sigmoid(x[0]), n_bins=10)
    assert ours.observed == pytest.approx(observed) and ours.predicted == pytest.approx(predicted)
    count = int(ours.counts[3])
    wilson = stats.binomtest(round(observed[3] * count), count).proportion_ci(method="wilson")
    assert [end[3] for end in ours.interval] == pytest.approx(list(wilson))


@pytest.mark.parametrize("prices", [Prices(), Prices(1, 5), Prices(1e3, 1), Prices(1, 1e6)])
@pytest.mark.parametrize("sharpness", [0, 1, 4])
def test_no_threshold_is_cheaper_than_the_cheapest(prices, sharpness):
    x, y = cloud()
    z = sharpness * x[0].round(1)

    def bill(cut):
        alarms, misses = np.sum((z >= cut) & ~y), np.sum((z < cut) & y)
        return alarms * prices.false_positive + misses * prices.false_negative

    best = cheapest_threshold(z, y, prices)
    assert best.bill == bill(logit(best.threshold)) == min(map(bill, [*z, np.inf]))


def test_the_break_even_threshold_is_taken_where_it_is_cheapest():
    best = cheapest_threshold(np.array([-5.0, 5]), np.array([False, True]), Prices(1, 4))
    assert (best.threshold, best.bill) == (0.2, 0)


def test_accuracy_can_be_below_the_baseline():
    confusion = Confusion(((60, 10), (22, 8)))
    assert (confusion.accuracy, confusion.baseline) == (0.68, 0.7)
    assert not confusion.beats_guessing(0.5)
    assert (confusion.commoner_class, confusion.specificity) == (0, 60 / 70)
