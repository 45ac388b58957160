"""What must hold of the tests of fit and of features, by a Newton's method of this file's own."""

from functools import lru_cache

import numpy as np
from pytest import approx
from scipy.special import expit
from scipy.stats import chi2

from gui.panels.metrics.residuals import FitVerdict, ResidualPlot
from gui.panels.weights.feature_tests import FeatureTestsTable
from tests.gui.anything.truths import on_show, read, term_values


class Refit:
    """On an orthonormal basis of the terms. `is_sure` unless rounding could have misled it."""

    def __init__(self, values, y):
        X = values.astype(float).T
        X = X / np.maximum(np.linalg.norm(X, axis=0), 1e-300)
        basis, lengths, _ = np.linalg.svd(X, full_matrices=False)
        basis, self.z, sign = basis[:, lengths > 1e-5], np.zeros(len(y)), 1 - 2.0 * y
        self.rank, self.deviance = basis.shape[1], np.inf
        for _ in range(60):
            root = np.sqrt(expit(self.z) * expit(-self.z))
            step = (
                basis @ np.linalg.lstsq(basis * root[:, None], -sign * np.exp(sign * self.z / 2))[0]
            )
            trials = self.z + np.outer(0.5 ** np.arange(12), step)
            deviances = 2 * np.logaddexp(0, sign * trials).sum(axis=1)
            gain = self.deviance - deviances.min()
            self.z, self.deviance = (
                trials[np.argmax(deviances <= deviances.min() + 1e-12)],
                deviances.min(),
            )
            if gain < 1e-12:
                break
        self.leverages = np.square(np.linalg.qr(basis * root[:, None]).Q).sum(axis=1)
        self.is_sure = gain < 1e-9 and not ((lengths > 1e-14) & (lengths <= 1e-5)).any()
        drowned = (X != 0) & (np.abs(X) < 1e-12)  # beside an outlier
        self.is_sure &= drowned.mean(axis=0).max() < 0.25
        self.is_finite = self.is_sure and np.abs(self.z).max() < 20


@lru_cache(maxsize=8)
def refit(problem, without=()):
    x, y = problem.split.training
    return Refit(np.delete(term_values(problem.terms, x), without, axis=0), y)


def each_feature_test_is_the_rise_in_deviance(user):
    problem = user.session.problem
    for table in on_show(user, FeatureTestsTable):
        if not table.sheet.sentence or problem.class_count > 2:
            continue
        for row, each in list(enumerate(problem.terms.inputs))[:4]:
            terms = enumerate(problem.terms.products)
            rows = tuple(n for n, term in terms if set(term) & set(each.factors))
            whole, smaller = refit(problem), refit(problem, rows)
            if not (whole.is_sure and smaller.is_sure):
                continue
            assert (row in table.sheet.flaws) == (whole.rank == smaller.rank)
            if row not in table.sheet.flaws:
                shown = [read(table.sheet.cells[key][row]) for key in ("chi2", "df", "aic")]
                rise, aic = smaller.deviance - whole.deviance, smaller.deviance + 2 * smaller.rank
                assert shown == approx([rise, whole.rank - smaller.rank, aic], abs=0.006)


def the_test_of_fit_counts_the_points(user):
    problem = user.session.problem
    for plot, verdict in zip(on_show(user, ResidualPlot), on_show(user, FitVerdict), strict=True):
        found = plot.found
        if not (found and found.cases is None and refit(problem).is_finite):
            continue
        z, y = refit(problem).z, problem.split.training[1]
        groups = np.split(np.argsort(z), np.cumsum(found.trials)[:-1])
        n, observed = found.trials, np.array([y[each].sum() for each in groups])
        ones, zeros = (np.array([expit(s * z[each]).sum() for each in groups]) for s in (1, -1))
        residuals = (observed - ones) / np.sqrt(ones * zeros / n)
        assert n.sum() == len(y) and len(n) <= 10
        if np.ptp(z) > 1e-6:
            assert found.residuals == approx(residuals, rel=1e-3, abs=1e-4)
        line, statistic = verdict.paragraphs[1][0], np.square(found.residuals).sum()
        assert read(line) == approx(statistic, rel=1e-6, abs=0.006)
        if len(n) > 2 and "=" in line:
            assert read(line.split("=")[1]) == approx(chi2.sf(statistic, len(n) - 2), rel=0.05)


def influence_is_cooks_distance(user):
    problem, shown = user.session.problem, user.plot.influence.distances
    if shown is not None and user.plot.isVisible() and (fit := refit(problem)).is_finite:
        f, h, held_out = expit(fit.z), fit.leverages, problem.split.held_out
        distances = (
            (problem.split.training[1] - f) ** 2 / (f * (1 - f)) * h / (1 - h) ** 2 / fit.rank
        )
        assert shown[~held_out][h < 0.999] == approx(distances[h < 0.999], rel=1e-2, abs=1e-6)
        assert not shown[held_out].any()


ONCE_WORKED_OUT = (
    each_feature_test_is_the_rise_in_deviance,
    the_test_of_fit_counts_the_points,
    influence_is_cooks_distance,
)
