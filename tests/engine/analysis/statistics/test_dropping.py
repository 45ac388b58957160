"""The test of each whole feature, against separate fits by statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.stats import chi2

from engine.analysis.statistics import dropping
from engine.analysis.statistics.dropping import feature_tests
from engine.analysis.statistics.summarising import summarise
from engine.column import Column
from engine.maths.forms import PLAIN, Form
from engine.problem.dataset import Names
from tests.engine.support import cloud, passengers, problem_of

(A, B), Y = cloud(90)
RARE = Y & (np.arange(90) % 9 == 0)
NOISE = np.random.default_rng(5).normal(size=90)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:statsmodels")


def glm(X, y):
    return sm.GLM(y * 1.0, np.transpose(X), sm.families.Binomial()).fit(tol=1e-13, maxiter=60)


def agrees(problem, dropped):
    """`dropped` has the rows of X that go with each name."""
    (x, y), found = problem.split.training, feature_tests(problem)
    X = problem.terms.expand(x)
    whole = glm(X, y)
    assert [part.name for part in found.parts] == list(dropped)
    for test, rows in zip(found.tests, dropped.values(), strict=True):
        smaller = glm(np.delete(X, rows, axis=0), y)
        assert test.degrees == whole.df_model - smaller.df_model
        assert test.statistic == approx(smaller.deviance - whole.deviance, rel=1e-6, abs=1e-7)
        assert found.aic_without(test) == approx(smaller.aic)
        if test.degrees:
            assert test.p == approx(chi2.sf(test.statistic, test.degrees))


@pytest.mark.parametrize("standardize", [False, True])
def test_a_category_is_one_test_and_the_points_stay_those_of_the_whole_model(standardize):
    problem = passengers(standardize=standardize, holdout=0.2)
    agrees(problem, {"age": [0], "sex": [1], "deck": [2, 3], "fare": [4]})


def test_a_feature_takes_its_powers_and_interactions_with_it():
    problem = passengers(features=(0, 2), interactions=((0, 2),), degree=2)
    agrees(problem, {"age": [0, 3, 4, 5], "deck": [1, 2, 4, 5], "age×deck": [4, 5]})
    assert [part.takes_others for part in feature_tests(problem).parts] == [True, True, False]


def test_each_form_of_a_column_has_its_own_test():
    problem = passengers(features=(3,), forms=((3, PLAIN), (3, Form("log"))))
    agrees(problem, {"fare": [0], "log(fare)": [1]})


def test_the_only_feature_is_tested_against_the_null_model():
    agrees(passengers(features=(2,)), {"deck": [0, 1]})


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "extra", [[RARE], [1.8 * A + 32], [A - B], [0 * A + 7], [0 * A, RARE, 2 * RARE], [RARE + B]]
)
def test_beside_a_separated_repeated_or_constant_term(extra, standardize):
    problem = problem_of([A, B, NOISE, *extra], Y, standardize=standardize)
    agrees(problem, {name: [row] for row, name in enumerate(problem.terms.names)})


def test_a_far_outlier_does_not_end_a_refit_early():
    problem = problem_of([np.r_[A[1:], 1e7], np.r_[(A + NOISE / 3)[1:], 0]], np.r_[Y[1:], False])
    whole = summarise(problem)
    for column, test in enumerate(feature_tests(problem).tests):
        alone = summarise(problem.changed(features=(1 - column,)))
        assert test.statistic == approx(2 * (whole.log_likelihood - alone.log_likelihood), abs=1e-5)


def test_ordinary_tables_need_no_fresh_fit(monkeypatch):
    monkeypatch.setattr(dropping, "_afresh", None)
    x = np.random.default_rng(0).normal(size=(3, 2_000))
    problem = problem_of(
        [*x, x[0] + x[1], 0 * x[0]], x[2] + np.random.default_rng(1).logistic(size=2_000) > 0
    )
    assert [test.degrees for test in feature_tests(problem).tests] == [0, 0, 1, 0, 0]


def test_softmax_loses_a_weight_for_each_class_but_one():
    y = np.digitize(A + 2 * NOISE, [-1, 1.5])
    names = Names((Column(),) * 2, classes=("a", "b", "c"))
    found = feature_tests(problem_of([A, B], y, names, multiclass="softmax"))
    whole, *others = (sm.MNLogit(y, np.c_[(*x, A**0)]).fit(disp=0) for x in ([A, B], [B], [A]))
    for test, smaller in zip(found.tests, others, strict=True):
        assert (test.statistic, test.degrees) == (approx(2 * (whole.llf - smaller.llf)), 2)
    assert found.summary.bic == approx(whole.bic)
    assert (
        feature_tests(problem_of([A, B], y, names, multiclass="one-vs-rest")).reason
        == "one-vs-rest"
    )


def test_bic_and_the_pseudo_r_squared():
    ours, theirs = summarise(problem_of([A, B, A + B], Y)), glm([A, B, A**0], Y)
    assert ours.bic == approx(theirs.bic_llf)
    assert ours.r2_mcfadden == approx(theirs.pseudo_rsquared("mcf"))
    most = 1 - np.exp(2 * theirs.llnull / 90)
    assert ours.r2_nagelkerke == approx(theirs.pseudo_rsquared("cs") / most)


@pytest.mark.parametrize(
    "settings, reason", [({"lam": 1}, "penalty"), ({"loss": "squared"}, "squared")]
)
def test_there_is_none_without_a_likelihood(settings, reason):
    assert feature_tests(problem_of([A, B], Y, **settings)).reason == reason


def test_a_vast_outlier_does_not_hide_what_the_other_points_say():
    """Only the two points at 2 overlap, at a half each. Without the feature, P is ¾ for all."""
    (test,) = feature_tests(problem_of([[2, 1, -1e24, 2]], [0, 1, 1, 1])).tests
    assert test.statistic == approx(-2 * np.log(0.75**3 * 0.25) + 2 * np.log(0.5**2))
