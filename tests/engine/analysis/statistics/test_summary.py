"""The coefficient table, intervals and tests, against statsmodels and by simulation."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from engine.analysis.scoring.prediction import predict, work_out
from engine.analysis.statistics.nesting import NotNested, against_null, compare
from engine.analysis.statistics.summarising import summarise
from engine.analysis.statistics.tails import chi_squared_tail, normal_tails
from engine.column import Column
from engine.maths.model import Model, sigmoid
from engine.problem.dataset import Names
from engine.problem.examples import load_example
from engine.wording.coefficients import odds_ratio
from engine.wording.effects import effect_in_words
from tests.engine.support import cloud, overlapping, problem_of


def mixed(count=300, seed=1, **settings):
    """Two numbers in very different units, and a column of three codes."""
    random = np.random.default_rng(seed)
    x = np.array(
        [random.normal(40, 9, count), random.normal(3e4, 1e4, count), random.integers(1, 4, count)]
    )
    y = 0.08 * x[0] - 5e-5 * x[1] + 0.7 * (x[2] == 2) - 2 + random.logistic(size=count) > 0
    return problem_of(x, y, **({"categories": (2,)} | settings))


def reference(problem):
    x, y = problem.split.training
    return sm.GLM(y * 1.0, problem.terms.expand(x).T, sm.families.Binomial()).fit(tol=1e-12)


@pytest.mark.parametrize(
    "settings", [{}, {"standardize": True}, {"holdout": 0.3}, {"interactions": ((0, 2),)}]
)
def test_the_table_is_that_of_statsmodels(settings):
    problem = mixed(**settings)
    ours, theirs = summarise(problem), reference(problem)
    assert ours.estimate == pytest.approx(theirs.params, rel=1e-6)
    assert ours.se == pytest.approx(theirs.bse, rel=1e-5)
    assert ours.p == pytest.approx(theirs.pvalues, rel=1e-4)
    assert np.c_[ours.low, ours.high] == pytest.approx(theirs.conf_int(), rel=1e-4)
    assert (ours.log_likelihood, ours.aic) == pytest.approx((theirs.llf, theirs.aic))
    assert ours.null_log_likelihood == pytest.approx(theirs.llnull)
    assert against_null(ours).statistic == pytest.approx(theirs.null_deviance - theirs.deviance)


@pytest.mark.parametrize("degrees", [1, 2, 3, 10, 57, 200])
def test_tails_are_exact_far_out(degrees):
    for value in (0, 1e-9, 0.3, 4, 50, 199, 1300):
        expected = stats.chi2.sf(value, degrees)
        assert chi_squared_tail(value, degrees) == pytest.approx(expected, rel=1e-10, abs=0)
    assert normal_tails(-37) == pytest.approx(2 * stats.norm.sf(37), rel=1e-10, abs=0)


def test_intervals_cover_the_truth_95_times_in_100():
    truth, case, covered = np.array([1.0, -0.5, 0.3]), np.array([[0.8], [-1.0]]), []
    for seed in range(600):
        random = np.random.default_rng(seed)
        x = random.normal(size=(2, 300))
        summary = summarise(problem_of(x, truth[:2] @ x + truth[2] > random.logistic(size=300)))
        (low,), (high,) = summary.score_interval(case)
        covered.append([*((summary.low < truth) & (truth < summary.high)), low < 1.6 < high])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 4, abs=0.025)


def test_where_errors_would_mislead_the_reason_names_the_terms():
    x, y = cloud()
    for problem, reason, terms in [
        (overlapping(lam=1), "penalty", ()),
        (overlapping(loss="squared"), "squared", ()),
        (problem_of(x, y | True), "untrainable", ()),
        (problem_of(*cloud(noise=0)), "separation", (0, 1)),
    ]:
        summary = summarise(problem)
        assert (summary.reason, summary.terms) == (reason, terms)


def test_nested_models_are_tested_whichever_is_pinned_and_however_it_is_coded():
    large = mixed()
    for small, degrees in [
        (large.changed(features=(0,)), 3),
        (large.changed(features=(2, 0), references=((2, 3.0),)), 1),
        (large.changed(categories=()), 1),
    ]:
        statistic = reference(small).deviance - reference(large).deviance
        for test in (compare(small, large), compare(large, small)):
            assert (test.statistic, test.degrees) == pytest.approx((statistic, degrees))
            assert test.p == pytest.approx(stats.chi2.sf(statistic, degrees))


def test_other_models_are_not_tested():
    problem = mixed()
    first = problem.changed(features=(0,))
    other = problem.changed(features=(1, 2))
    assert compare(first, other) == NotNested(summarise(first).aic, summarise(other).aic)
    assert compare(first, problem.changed(holdout=0.2)) == "other-rows"
    assert compare(first, problem.with_moved(0, np.array([1.0, 1, 1]), True)) == "other-rows"
    assert compare(first, problem.changed(lam=1)) == "no-summary"
    assert compare(problem, problem.changed(references=((2, 2.0),))) == "same-model"


def test_predictions_and_their_intervals_are_those_of_statsmodels():
    problem, x = mixed(), np.array([[35.0, 2e4, 2], [50, 4e4, 1], [np.nan, 1, 1], [40, 3e4, 9]]).T
    summary = summarise(problem)
    ours = predict(problem, summary.model, x, summary)
    theirs = reference(problem).get_prediction(problem.terms.expand(x[:, :2]).T)
    assert ours.is_known.tolist() == [True, True, False, False]
    assert ours.probability[:2] == pytest.approx(theirs.predicted_mean)
    assert np.transpose(ours.interval)[:2] == pytest.approx(theirs.conf_int(), rel=1e-5)
    unfinished = Model(summary.estimate * 0.99, problem.terms)
    assert predict(problem, unfinished, x, summary).interval is None


def test_one_case_is_worked_term_by_term():
    problem = mixed(threshold=0.9)
    model = Model(np.array([0.1, -1e-4, 0.5, 0.25, -1.0]), problem.terms)
    case = work_out(problem, model, np.array([40, 2e4, 3]), None)
    assert case.products == pytest.approx([4, -2, 0, 0.25, -1])
    assert (case.z, case.odds) == pytest.approx((1.25, np.exp(1.25)))
    assert (case.probability, case.label) == (pytest.approx(sigmoid(np.array(1.25))), 0)
    assert work_out(problem, model, np.array([40, 2e4, 7]), None) is None


def test_a_case_is_outside_by_one_value_or_by_their_combination():
    x, y = cloud()
    problem = problem_of([x[0], x[0] + x[1] / 10], y)
    model = problem.model()
    inside, across, beyond = (
        work_out(problem, model, np.array(case, float), None) for case in [(1, 1), (2, -1), (1, 99)]
    )
    assert [each.is_outside for each in (inside, across, beyond)] == [False, True, True]
    assert (across.beyond_range, beyond.beyond_range) == ((), (1,))
    assert not predict(problem, model, problem.points.x, None).is_outside.any()


def test_a_model_of_categories_alone_predicts():
    problem = mixed().changed(features=(2,))
    summary = summarise(problem)
    case = work_out(problem, summary.model, np.array([np.nan, np.nan, 2]), summary)
    assert case.probability == pytest.approx(problem.points.y[problem.points.x[2] == 2].mean())
    assert case.interval[0] < case.probability < case.interval[1] and not case.is_outside


def test_each_kind_of_term_is_put_in_words():
    columns = (Column("age"), Column("income"), Column("town", ("", "A", "B", "C")))
    plain = mixed(names=Names(columns, "bought", ("no", "yes")))
    crossed = plain.changed(interactions=((0, 2),))

    def said(problem, row, step=1):
        summary = summarise(problem)
        ratio = odds_ratio(np.exp(step * summary.estimate[row]), 3)
        return re.sub(r" \(95%.*?\)", "", effect_in_words(problem, summary, row)).replace(
            ratio, "R"
        )

    equal = "multiplies the odds of bought by R, other features being equal."
    assert said(plain, 1, 10_000) == f"Each extra 10,000 of income {equal}"
    assert said(plain, 2) == f"Having town = B rather than A {equal}"
    assert said(crossed, 0, 10).startswith("Where town = A, each extra 10 of age multiplies")
    assert said(crossed, 2).startswith("Where age = 0, having town = B rather than A")
    assert said(crossed, 5, 10) == (
        "Having town = C rather than A multiplies by R the odds ratio for each extra 10 of age."
    )
    assert "means little alone" in said(plain.changed(degree=2), 0)


def test_an_odds_ratio_near_1_keeps_its_distance_from_1():
    shown = [odds_ratio(ratio) for ratio in (1.000003033, 0.9999871, 1.77, 1.0, 2e-7, np.inf)]
    assert shown == ["1.0000030", "0.999987", "1.770", "1.000", "2.000e−7", "∞"]


def test_a_steep_effect_is_put_in_a_smaller_step():
    problem, _ = load_example("penguins")
    words = effect_in_words(problem, summarise(problem), 0)
    assert words.startswith("Each extra 1 of bill length (mm) multiplies") and "by 3.47 " in words


@pytest.mark.parametrize(("value", "standardize"), [(0, True), (5, False)])
def test_a_constant_term_has_no_effect_to_tell_of_under_a_penalty(value, standardize):
    x = np.array([np.full(4, value), np.arange(4)], float)
    problem = problem_of(x, np.array([0, 1, 0, 1]), lam=1.0, standardize=standardize)
    assert effect_in_words(problem, summarise(problem), 0) == "Every point has the same x₁."
