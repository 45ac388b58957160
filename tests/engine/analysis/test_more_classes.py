"""The optimum, separation and summary of three or more classes, against other libraries."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from engine.advice import advise
from engine.analysis.refitting.validation import penalty_curve
from engine.analysis.scoring.prediction import work_out
from engine.analysis.solving import class_separation
from engine.analysis.solving.diagnosis import diagnose
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.separation import certainties
from engine.analysis.statistics.class_summaries import summarise_each
from engine.analysis.statistics.nesting import compare
from engine.analysis.statistics.summary import NoSummary
from engine.analysis.viewing.landscape import survey
from engine.analysis.viewing.pictures import picture_side
from engine.cli.fit import fit
from engine.messages import no_progress
from engine.problem.examples import load_example
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.wording.class_working import ClassWorking
from engine.wording.effects import effect_in_words
from tests.engine.support import classes_cloud, with_classes

X, Y = classes_cloud(120, classes=4)


def by_statsmodels(x, y):
    return sm.MNLogit(y, np.column_stack([*x, np.ones(len(y))])).fit(disp=False, tol=1e-12)


@pytest.mark.parametrize("lam", [0.0, 2.0])
@pytest.mark.parametrize("kind", ["softmax", "one-vs-rest"])
def test_the_optimum_is_scikit_learns_and_training_reaches_it(kind, lam):
    theirs = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cg", tol=1e-12)
    fits = (
        [theirs.fit(X.T, Y)]
        if kind == "softmax"
        else OneVsRestClassifier(theirs).fit(X.T, Y).estimators_
    )
    rows = np.vstack([np.column_stack([each.coef_, each.intercept_]) for each in fits])
    problem = with_classes(X, Y, multiclass=kind, lam=lam).with_safe_alpha()
    assert find_optimum(problem).model.rows == approx(rows, abs=1e-7)
    for optimizer in ("newton", "gd"):
        run = fit(Run.start(problem.changed(optimizer=optimizer)), None, no_progress)
        assert (run.ending, run.model.rows) == ("converged", approx(rows, abs=1e-4))


@pytest.mark.parametrize("reference", [0, 2])
def test_the_summary_is_statsmodels(reference):
    order = [reference, *(label for label in range(4) if label != reference)]
    theirs = by_statsmodels(X, np.argsort(order)[Y])
    ours = summarise_each(with_classes(X, Y, reference_class=reference, standardize=True))
    assert [each.comparison for each in ours] == [(label, reference) for label in order[1:]]
    for key, wanted in (("estimate", theirs.params), ("se", theirs.bse), ("z", theirs.tvalues)):
        assert np.array([each.table[key] for each in ours]) == approx(wanted.T, rel=1e-6)
    assert (ours[0].aic, ours[0].deviance.degrees) == approx((theirs.aic, theirs.df_resid))


def test_a_repeated_feature_is_left_out_and_a_new_one_is_tested():
    problem, theirs = with_classes(np.vstack([X, 2 * X[0] + 1]), Y), by_statsmodels(X, Y)
    for summary, errors in zip(summarise_each(problem), theirs.bse.T, strict=True):
        assert summary.se == approx([*errors[:2], np.nan, errors[2]], nan_ok=True)
    test = compare(problem.changed(features=(0,)), problem.changed(features=(0, 1)))
    gain = theirs.llf - by_statsmodels(X[:1], Y).llf
    assert (test.statistic, test.degrees) == approx((2 * gain, 3))


def test_a_separated_class_leaves_the_comparison_of_the_others():
    problem, _ = load_example("three-irises")
    x, y = problem.split.training
    theirs = by_statsmodels(x[:2, y > 0], y[y > 0] - 1)
    setosa, virginica = summarise_each(problem.changed(reference_class=1))
    assert isinstance(setosa, NoSummary) and not setosa.blames_reference
    assert virginica.estimate == approx(theirs.params[:, 0], rel=1e-6)
    assert virginica.se == approx(theirs.bse[:, 0], rel=1e-6)
    assert "odds of virginica against versicolor" in effect_in_words(problem, virginica, 0)
    assert all(each.blames_reference for each in summarise_each(problem))


def pairs_by_linear_programming(x, y, classes):
    """As many margins as can be are raised to 1, while none falls below 0."""
    points, unit = np.vstack([x, np.ones(len(y))]).T, np.eye(classes)
    pairs = [(k, i) for k in range(classes) for i in range(len(y)) if k != y[i]]
    signed = np.array([np.kron(unit[y[i]] - unit[k], points[i]) for k, i in pairs])
    count, size = signed.shape
    bounds = [(None, None)] * size + [(0, 1)] * count
    gains = np.append(np.zeros(size), -np.ones(count))
    best = linprog(gains, np.hstack([-signed, np.eye(count)]), np.zeros(count), bounds=bounds)
    separated = np.zeros((classes, len(y)), dtype=bool)
    separated[tuple(np.transpose(pairs))] = best.x[size:] > 0.5
    return separated


@pytest.mark.parametrize("many_weights", [0, 60])
def test_separation_agrees_with_linear_programming(many_weights, monkeypatch):
    monkeypatch.setattr(class_separation, "MANY_WEIGHTS", many_weights)
    shares = set()
    for seed in range(40):
        classes = 3 + seed % 3
        x, y = classes_cloud(8 + seed, classes, seed, noise=(0, 0.15, 0.6, 2)[seed % 4])
        x = x.round(seed % 2)  # Whole numbers put points on the boundaries.
        others, wanted = (
            y != np.arange(classes)[:, None],
            pairs_by_linear_programming(x, y, classes),
        )
        problem = with_classes(x, y, classes)
        assert np.array_equal(certainties(problem) & others, wanted), seed
        assert (find_optimum(problem) is None) == wanted.any(), seed
        shares.add(np.sign(wanted[others].mean() - 0.5) if len(set(wanted[others])) == 1 else 0)
    assert shares == {-1, 0, 1}


def said(problem, steps):
    return advise(take_snapshot(train(Run.start(problem), steps)), diagnose(problem)).text


@pytest.mark.parametrize("kind", ["softmax", "one-vs-rest"])
def test_an_empty_class_and_a_separated_one_are_named(kind):
    for lam in (0.0, 1.0):
        problem = with_classes(X, Y, classes=5, multiclass=kind, lam=lam, optimizer="newton")
        assert find_optimum(problem) is None
        assert said(problem, 60).startswith("No training point is of Class 4")
    irises = load_example("three-irises")[0].changed(multiclass=kind, optimizer="newton")
    assert said(irises, 10).startswith("Separated from the rest: setosa.")
    assert fit(Run.start(irises), None, no_progress).ending == "separable"


def test_classes_that_are_all_apart_end_as_separable():
    problem = with_classes(*classes_cloud(noise=0), optimizer="newton")
    assert fit(Run.start(problem), None, no_progress).ending == "separable"
    assert said(problem, 20).startswith("Every point is on its side")


def test_the_confusion_matrix_of_both_sets_and_each_classs_measures():
    problem = with_classes(X, Y, holdout=0.25, standardize=True)
    snapshot = take_snapshot(train(Run.start(problem), 20))
    says = (snapshot.model.rows @ np.vstack([X, np.ones(120)])).argmax(axis=0)
    held, now = problem.split.held_out, snapshot.evaluation
    assert np.bincount(Y[held]) == approx(np.bincount(Y) / 4, abs=1)
    for rows, ours in ((~held, now.confusion), (held, now.holdout_confusion)):
        assert np.array_equal(ours.counts, metrics.confusion_matrix(Y[rows], says[rows]))
        assert ours.accuracy == approx(metrics.accuracy_score(Y[rows], says[rows]))
    each = [now.confusion.against_the_rest(label) for label in range(4)]
    precision, recall, *_ = metrics.precision_recall_fscore_support(Y[~held], says[~held])
    assert [one.precision for one in each] == approx(precision)
    assert [one.recall for one in each] == approx(recall)


def test_the_landscape_takes_weights_of_different_classes():
    landscape = survey(with_classes(X, Y), np.zeros(12), (0, 10), (-1, 1, 0, 2), 5)
    z = np.array([X[0], 0 * X[0], 0 * X[0], 2 * X[1]])
    wanted = np.mean(np.logaddexp.reduce(z) - z[Y, np.arange(120)])
    assert (landscape.costs[0, 2], landscape.costs[-1, -1]) == approx((np.log(4), wanted))


def test_the_penalty_curve_has_every_classs_weights():
    curve = penalty_curve(with_classes(X, Y))
    theirs = LogisticRegression(C=1 / curve.lambdas[-6], solver="newton-cg", tol=1e-12).fit(X.T, Y)
    assert curve.weights[-6] == approx((theirs.coef_ * X.std(axis=1)).ravel(), abs=1e-7)


def test_one_case_can_be_redone_by_hand():
    problem = with_classes(X, Y % 3)
    model = problem.typed_model([1, 0, 0, 0, 1, 0, 0, 0, 0])
    working = work_out(problem, model, np.array([1.0, 2.0]), None)
    assert working.label == 1
    assert ClassWorking.of_case(problem, working.scores).columns == [
        ("Class 0", "1.0000", "2.7183", "0.2447"),
        ("Class 1", "2.0000", "7.3891", "0.6652"),
        ("Class 2", "0.0000", "1.0000", "0.0900"),
        ("Σ", "", "11.107", "1.0000"),
    ]


def test_the_digits_are_pictures_and_are_learnt():
    problem, _ = load_example("digits")
    assert (picture_side(problem.terms), problem.class_count, len(problem.points)) == (8, 10, 1797)
    assert picture_side(problem.changed(features=tuple(range(63))).terms) is None
    assert take_snapshot(train(Run.start(problem), 100)).evaluation.confusion.accuracy > 0.96
