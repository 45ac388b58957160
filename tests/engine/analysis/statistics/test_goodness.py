"""Residuals, tests of fit and influence, against statsmodels and pandas."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.stats import chi2

from engine.analysis.statistics.goodness import cooks_distances, goodness
from engine.files.loading import Request, load
from engine.tables import ColumnChoice
from engine.wording.checks import fit_verdict
from tests.engine.support import cloud, problem_of

(A, B), Y = cloud(301, noise=2)
RARE = Y & (np.arange(301) % 9 == 0)
DOSE, YES, NO = np.arange(6), np.array([8, 15, 22, 40, 41, 52]), np.array([50, 47, 35, 24, 17, 9])


def glm(X, y):
    return sm.GLM(y * 1.0, np.c_[(*X, np.ones(len(y)))], sm.families.Binomial()).fit(tol=1e-13)


@pytest.fixture
def grouped(tmp_path):
    def opened(yes, no, **columns):
        pd.DataFrame(columns | {"yes": yes, "no": no}).to_csv(tmp_path / "t.csv", index=False)
        choice = ColumnChoice(x=tuple(columns), y="yes", failures="no")
        return load(Request(file=tmp_path / "t.csv", choice=choice)).workspace.run.problem

    return opened


@pytest.mark.parametrize("extra", [{}, {"twice": 2 * DOSE, "constant": 0 * DOSE + 3}])
def test_grouped_rows(grouped, extra):
    ours, theirs = goodness(grouped(YES, NO, dose=DOSE, **extra)), glm([DOSE], np.c_[YES, NO])
    for test, value in zip(ours.tests, (theirs.deviance, theirs.pearson_chi2), strict=True):
        assert (test.statistic, test.degrees, test.p) == approx((value, 4, chi2.sf(value, 4)))
    assert ours.residuals == approx(theirs.get_influence().resid_studentized, rel=1e-5)
    assert fit_verdict(ours)[1]


def test_a_separated_row_adds_nothing_and_its_counts_are_too_small(grouped):
    ours = goodness(grouped([*YES, 9], [*NO, 0], dose=[*DOSE, 2], rare=[0] * 6 + [1]))
    theirs = glm([DOSE], np.c_[YES, NO])
    assert ours.tests[1][1:] == approx((theirs.pearson_chi2, 4))
    assert ours.residuals == approx([*theirs.get_influence().resid_studentized, 0], rel=1e-5)
    assert "1 of the 14" in fit_verdict(ours)[0]


def test_a_weight_for_every_row_leaves_nothing_to_test(grouped):
    ours = goodness(grouped(YES[:2], NO[:2], dose=DOSE[:2]))
    assert np.isnan([*ours.residuals, ours.tests[0].p]).all()
    assert fit_verdict(ours)[0].startswith("No test")


def test_a_missing_square_is_noticed(grouped):
    ours = goodness(grouped([10, 40, 50, 40, 10], [50, 20, 10, 20, 50], dose=DOSE[:5]))
    assert "does not fit" in fit_verdict(ours)[0]


@pytest.mark.parametrize(
    "x", [[A[:300], B[:300]], [A[:97]], [A.round().clip(-1, 3)], [A > 0, B > 0]]
)
def test_hosmer_lemeshow_cuts_at_the_deciles_and_keeps_ties_together(x):
    y = Y[: len(x[0])]
    p = pd.Series(glm(x, y).fittedvalues.round(12))
    groups = pd.DataFrame({"p": p, "y": y}).groupby(
        pd.qcut(p, 10, duplicates="drop"), observed=True
    )
    n, expected, observed = groups.size(), groups.p.sum(), groups.y.sum()
    statistic = ((observed - expected) ** 2 / (expected * (1 - expected / n))).sum()
    (test,) = goodness(problem_of(x, y)).tests
    assert (test.statistic, test.degrees) == approx((statistic, len(n) - 2))


def test_separated_points_are_expected_exactly():
    ours = goodness(problem_of([A, B, RARE], Y))
    assert ours.expected[1].sum() == approx(Y.sum())
    assert np.isfinite(ours.residuals).all()


@pytest.mark.parametrize("extra", [[], [A + B, 0 * A]])
def test_cooks_distance(extra):
    theirs, _ = glm([A, B], Y).get_influence().cooks_distance
    assert cooks_distances(problem_of([A, B, *extra], Y)) == approx(theirs, rel=1e-5)


def test_a_separated_point_has_no_influence():
    ours = cooks_distances(problem_of([A, B, RARE], Y))
    theirs, _ = glm([A[~RARE], B[~RARE]], Y[~RARE]).get_influence().cooks_distance
    assert not ours[RARE].any()
    assert ours[~RARE] == approx(theirs * 3 / 4, rel=1e-5)  # The distance is per parameter.
