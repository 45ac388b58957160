"""The bootstrap: the models that other samples like this one would have given."""

import numpy as np

from engine.analysis.solving.optimum import Optimum, find_optimum
from engine.maths.arrays import Ints
from engine.maths.model import Model
from engine.messages import Progress, no_progress, part_of
from engine.problem.problem import Problem

RESAMPLES = 30
# So faint a penalty leaves a boundary midway between classes that do not overlap.
FAINT_LAMBDA = 1e-3


def resampled_rows(count: int, seed: int, number: int) -> Ints:
    """As many as there are training points, drawn with replacement."""
    return np.sort(np.random.default_rng([seed, number, 2]).integers(count, size=count))


def refits(
    problem: Problem, progress: Progress = no_progress, resamples: int = RESAMPLES
) -> tuple[Model, ...]:
    """The optimum of each resample. One that drew only one class has none, and is left out."""
    if not problem.split.trainable:
        return ()

    def work() -> tuple[Model, ...]:
        each = (_refit(problem, n, part_of(progress, n, resamples)) for n in range(resamples))
        return tuple(filter(None, each))

    return problem.kept(("refits", resamples), work)


def _refit(problem: Problem, number: int, progress: Progress) -> Model | None:
    (x, y), settings = problem.split.training, problem.settings
    rows = resampled_rows(len(y), settings.seed, number)
    drawn = np.zeros(x.shape)
    for column in settings.features:
        drawn[column] = x[column, rows]
    resample = problem.trained_on(drawn, y[rows])
    optimum = find_optimum(resample, progress) or faint_optimum(resample, progress)
    return optimum.model if optimum else None


def faint_optimum(problem: Problem, progress: Progress) -> Optimum | None:
    """For separable classes. Its boundary means something, though its weights' size does not."""
    penalised = problem.settings.changed(
        lam=FAINT_LAMBDA, penalty="l2", loss="cross-entropy", standardize=True
    )
    return find_optimum(Problem(problem.dataset, penalised, problem, problem.terms), progress)
