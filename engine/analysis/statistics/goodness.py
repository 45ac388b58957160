"""Whether the optimum fits: the counts of class 1 that it expects, against those observed."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from engine.analysis.solving.separation import separable_points
from engine.analysis.statistics.summarising import summarise
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.analysis.statistics.tails import chi_squared_tail
from engine.maths.arrays import Floats, Ints
from engine.maths.losses import sigmoid_slope
from engine.maths.model import sigmoid
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

DECILES = 10
# A row with a leverage so near 1 is fitted exactly, whatever it holds.
FITTED_EXACTLY = 1 - 1e-6


class FitTest(NamedTuple):
    kind: Literal["deviance", "pearson", "hosmer-lemeshow"]
    statistic: float
    degrees: int

    @property
    def p(self) -> float:
        """NaN where the model has left nothing to test."""
        return chi_squared_tail(self.statistic, self.degrees) if self.degrees > 0 else np.nan


@dataclass(frozen=True, eq=False)
class Goodness:
    """An entry for each of a grouped table's rows, or else for each tenth of the points by P."""

    trials: Ints
    observed: Ints  # of class 1
    expected: Floats  # a row for each class
    residuals: Floats  # Pearson's. Those of a table's rows are standardised, or NaN.
    tests: tuple[FitTest, ...]
    cases: Floats | None = None  # the columns of a table's rows

    @property
    def predicted(self) -> Floats:
        predicted: Floats = self.expected[1] / self.trials
        return predicted

    @property
    def small_counts(self) -> int:
        """How many expected counts are below 5; but 0 if Cochran's rule lets χ² be trusted."""
        small = int(np.count_nonzero(self.expected < 5))
        return small if 5 * small > self.expected.size or self.expected.min() < 1 else 0


def goodness(problem: Problem, progress: Progress = no_progress) -> Goodness | NoSummary:
    summary = summarise(problem, progress)
    if not isinstance(summary, Summary):
        return summary
    judge = _by_rows if summary.groups else _by_deciles
    return problem.kept("goodness", lambda: judge(problem, summary))


def cooks_distances(problem: Problem, progress: Progress = no_progress) -> Floats | NoSummary:
    """For each training point, about how far the optimum would move without it."""
    summary = summarise(problem, progress)
    if not isinstance(summary, Summary):
        return summary
    (x, y), z = problem.split.training, _scores(problem, summary)
    leverages = _leverages(summary, x, z)
    with np.errstate(over="ignore", invalid="ignore"):
        squared_residuals = np.exp(np.where(y, -z, z))  # (y − f)² / f (1 − f)
        distances: Floats = (
            squared_residuals * leverages / (summary.rank * np.square(1 - leverages))
        )
    return np.nan_to_num(distances)


def _scores(problem: Problem, summary: Summary) -> Floats:
    """Of the training points. In the limit, those that are separated are sure of their class."""
    x, y = problem.split.training
    z = summary.model.scores(x)
    if summary.separated:
        z = np.where(separable_points(problem), np.where(y, np.inf, -np.inf), z)
    return z


def _leverages(summary: Summary, x: Floats, z: Floats, trials: Ints | int = 1) -> Floats:
    """h = n f (1 − f) se(z)², at most `FITTED_EXACTLY`."""
    leverages = trials * sigmoid_slope(z) * np.square(summary.score_errors(x))
    leverages[np.isinf(z)] = 0
    return np.minimum(leverages, FITTED_EXACTLY)


def _pearson(trials: Ints, observed: Ints, expected: Floats) -> Floats:
    """(observed − expected) / √(n f (1 − f)), from the rarer class so that the tails are exact."""
    zeros, ones = expected
    gaps = np.where(ones < zeros, observed - ones, zeros - (trials - observed))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(gaps == 0, 0, gaps / np.sqrt(zeros * ones / trials))


def _by_rows(problem: Problem, summary: Summary) -> Goodness:
    assert summary.groups
    members, trials, observed = summary.groups
    x, z = problem.split.training[0][:, members], _scores(problem, summary)[members]
    expected = trials * np.array([sigmoid(-z), sigmoid(z)])
    residuals = _pearson(trials, observed, expected)
    deviance, degrees = summary.deviance
    tests = FitTest("deviance", deviance, degrees), FitTest("pearson", _sum(residuals), degrees)
    leverages = _leverages(summary, x, z, trials)
    standardised = np.where(leverages < FITTED_EXACTLY, residuals / np.sqrt(1 - leverages), np.nan)
    return Goodness(trials, observed, expected, standardised, tests, x)


def _by_deciles(problem: Problem, summary: Summary) -> Goodness:
    z, (_, y) = _scores(problem, summary), problem.split.training
    group = _deciles(z)
    trials = np.bincount(group)
    observed = np.bincount(group[y == 1], minlength=len(trials))
    expected = np.array([np.bincount(group, sigmoid(sign * z)) for sign in (-1, 1)], float)
    residuals = _pearson(trials, observed, expected)
    test = FitTest("hosmer-lemeshow", _sum(residuals), max(len(trials) - 2, 0))
    return Goodness(trials, observed, expected, residuals, (test,))


def _deciles(z: Floats) -> Ints:
    """Each point's group, closed on the right. Ties stay together, and make fewer groups."""
    z = z.round(9)  # Rounding must not part equal cases.
    ordered, places = np.sort(z), np.arange(1, DECILES) * (len(z) - 1)
    below, above = ordered[places // DECILES], ordered[-(-places // DECILES)]
    # As in R, a decile at the least value cuts nothing off.
    cuts = np.unique(below[(above > ordered[0]) & (below < ordered[-1])])
    return np.searchsorted(cuts, z)


def _sum(residuals: Floats) -> float:
    with np.errstate(over="ignore"):
        return float(np.nan_to_num(np.square(residuals).sum()))
