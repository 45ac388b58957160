"""One separated, repeated or constant term leaves the others their estimates."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from engine.analysis.scoring.prediction import predict
from engine.analysis.statistics.nesting import NotNested, against_null, compare
from engine.analysis.statistics.summarising import summarise
from engine.cli.fit import fit
from engine.cli.tables import summary_lines, summary_notes
from engine.files.coefficients import coefficient_rows
from engine.maths.model import sigmoid
from engine.messages import no_progress
from engine.runs.snapshot import take_snapshot
from engine.wording.flaws import flaw_notes
from tests.engine.support import cloud, problem_of, start

(A, B), Y = cloud(90)
RARE = Y & (np.arange(90) % 9 == 0)
LEVEL = np.where(RARE, 2, np.arange(90) % 2)


def glm(*columns, rows=slice(None)):
    X = np.column_stack([*columns, np.ones(90)])
    return sm.GLM(Y[rows] * 1.0, X[rows], sm.families.Binomial()).fit(tol=1e-12)


def kinds(summary):
    return {row: flaw.kind for row, flaw in summary.flaws.items()}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "extra, flaws, rows, rank",
    [
        ([RARE], {2: "one-class"}, ~RARE, 4),
        ([1.8 * A + 32], {2: "repeats"}, slice(None), 3),
        ([A - 1e4 * B], {2: "repeats"}, slice(None), 3),
        ([0 * A + 7], {2: "constant"}, slice(None), 3),
        ([0 * A, RARE, 2 * RARE], {2: "constant", 3: "one-class", 4: "repeats"}, ~RARE, 4),
    ],
)
def test_the_other_terms_are_those_of_the_model_without_it(extra, flaws, rows, rank, standardize):
    ours = summarise(problem_of([A, B, *extra], Y, standardize=standardize))
    theirs = glm(A, B, rows=rows)
    assert kinds(ours) == flaws
    assert ours.estimate[[0, 1, -1]] == approx(theirs.params, rel=1e-6)
    assert ours.se[[0, 1, -1]] == approx(theirs.bse, rel=1e-5)
    assert all(np.isnan(column[list(flaws)]).all() for column in ours.table.values())
    assert (*ours.deviance, ours.aic) == approx(
        (-2 * theirs.llf, 90 - rank, 2 * (rank - theirs.llf))
    )
    assert against_null(ours).degrees == rank - 1


def test_a_reference_level_in_one_class_takes_only_its_own_feature_and_b():
    summary = summarise(problem_of([A, LEVEL], Y, categories=(1,), references=((1, 2.0),)))
    assert kinds(summary) == dict.fromkeys((1, 2, 3), "separated")
    assert summary.estimate[0] == approx(glm(A, LEVEL == 1, rows=~RARE).params[0])
    assert "reference level x₂=2" in flaw_notes(summary)[0]


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "newton"])
def test_training_goes_on_to_the_limit(optimizer):
    problem = problem_of([A, B, RARE], Y, standardize=True, optimizer=optimizer).with_safe_alpha()
    run = fit(start(problem), None, no_progress, lambda hint: None)
    limit = np.ones(90)
    limit[~RARE] = glm(A, B, rows=~RARE).fittedvalues
    assert run.ending == "separable"
    assert sigmoid(run.model.scores(problem.points.x)) == approx(limit, abs=0.002)


def test_a_case_has_an_interval_only_where_the_data_pin_it_down():
    problem = problem_of([A, 2 * A + 1, RARE], Y, optimizer="newton")
    model = fit(start(problem), None, no_progress).model
    cases = np.array([[1.0, 3, 0], [1, 3, 1], [1, 4, 0]]).T
    intervals = np.transpose(predict(problem, model, cases, summarise(problem)).interval)
    assert intervals[0] == approx(glm(A, rows=~RARE).get_prediction([1, 1]).conf_int()[0], rel=1e-5)
    assert np.isnan(intervals[1:]).all()


def test_a_term_that_is_left_out_is_no_degree_of_freedom():
    large = problem_of([A, B, 2 * A, RARE], Y)
    test = compare(large, large.changed(features=(0, 2, 1)))
    gain = glm(A, B).deviance - glm(A, B, rows=~RARE).deviance
    assert (test.statistic, test.degrees) == approx((gain, 1))
    assert compare(large.changed(features=(0,)), large.changed(features=(0, 2))) == "same-model"
    assert isinstance(
        compare(large.changed(features=(0, 2)), large.changed(features=(1, 3))), NotNested
    )


def test_a_combination_that_never_occurred_has_no_weight_and_is_outside_the_data():
    first = np.arange(90) % 3
    second = (np.arange(90) % 2) * (first < 2)
    problem = problem_of([first, second], Y, categories=(0, 1), interactions=((0, 1),))
    assert kinds(summarise(problem)) == {4: "absent"}
    for each in (problem, problem.changed(interactions=())):
        cases = predict(each, each.model(), np.array([[2.0, 2, 1], [1, 0, 1]]), None)
        assert cases.is_outside.tolist() == [True, False, False]


def test_three_levels_that_met_only_in_pairs_are_outside_the_data():
    x = np.tile([[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]], 5)
    problem = problem_of(x, Y[:20], categories=(0, 1, 2))
    cases = predict(problem, problem.model(), np.array([[1.0, 1], [1, 1], [1, 0]]), None)
    assert cases.is_outside.tolist() == [True, False]


def test_the_row_says_what_is_wrong_in_print_and_in_csv():
    problem = problem_of([A, RARE, 3 * A], Y)
    summary = summarise(problem)
    said = ["no finite weight: only one class has it", "left out: it repeats x₁"]
    assert [line[2:].strip() for line in summary_lines([summary], problem)[4:6]] == said
    header, *rows = coefficient_rows(take_snapshot(start(problem)), summary)
    assert [row[header.index("note")] for row in rows[:4]] == ["", *said, ""]
    assert [bool(row[header.index("se")]) for row in rows[:4]] == [True, False, False, True]


def test_the_odds_ratio_of_one_power_has_a_caveat():
    problem = problem_of([A], Y, degree=2)
    (note,) = summary_notes([summarise(problem)], problem)
    assert note.startswith("The odds ratio of x, x² means little alone")
