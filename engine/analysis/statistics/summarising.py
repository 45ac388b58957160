"""Working out the coefficient table of two classes."""

import numpy as np

from engine.analysis.solving.limit import overlap_optimum
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.solving.repeats import Repeats
from engine.analysis.solving.separation import has_optimum, separable_points
from engine.analysis.statistics.flaws import find_flaws, one_class_reference
from engine.analysis.statistics.groups import Groups
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.maths.arrays import Floats
from engine.maths.model import Model, sigmoid
from engine.maths.scaling import Scaling
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem


def summarise(problem: Problem, progress: Progress = no_progress) -> Summary | NoSummary:
    """Of two classes. `summarise_each` takes any number."""
    if problem.class_count > 2:
        return NoSummary("many-classes", np.zeros(0))
    return problem.kept("summary", lambda: _summarise(problem, progress))


def term_deviations(problem: Problem) -> Floats:
    """Over the training points, in the data's units; 0 for a constant term."""

    def work() -> Floats:
        design = problem.objective.design
        standardize = problem.settings.standardize
        scaling = design.scaling if standardize else Scaling.standard([X for X, _ in design.blocks])
        return scaling.deviation * scaling.varies

    return problem.kept_for_any_cost("deviations", work)


def _giveaway(problem: Problem) -> str:
    """Among several features, such a one usually restates the label."""
    (x, y), features = problem.split.training, problem.terms.features
    if problem.dataset.names.from_table and len(features) > 1:
        for feature in features:
            zeros, ones = x[feature.column][y == 0], x[feature.column][y == 1]
            if zeros.max() < ones.min() or ones.max() < zeros.min():
                return feature.name
    return ""


def _summarise(problem: Problem, progress: Progress) -> Summary | NoSummary:
    if not problem.split.trainable:
        return NoSummary("untrainable", np.zeros(0))
    optimum, deviations = find_optimum(problem, progress), term_deviations(problem)
    if problem.settings.loss == "squared":
        return NoSummary("squared", deviations, optimum=optimum)
    if problem.settings.lam:
        return NoSummary("penalty", deviations, optimum=optimum)
    terms, count = problem.terms, sum(problem.split.class_counts)
    is_plain = optimum and not optimum.is_flat
    everywhere = in_overlap = Repeats.none(terms)
    if not is_plain:
        x, _ = problem.split.training  # Beside a hold-out set, this copies the table.
        everywhere = in_overlap = Repeats.of(x, terms, progress)
    overlapping = count
    if not optimum and not has_optimum(problem, progress):
        x = x.compress(~separable_points(problem), axis=1)
        overlapping = x.shape[1]
        if not overlapping:
            growing = tuple(term for term in range(terms.count) if term not in everywhere.spare)
            return NoSummary("separation", deviations, growing, giveaway=_giveaway(problem))
        optimum, in_overlap = overlap_optimum(problem, progress), Repeats.of(x, terms, progress)
    if not optimum or optimum.covariance_root is None:
        return NoSummary("unknown", deviations)
    with np.errstate(all="ignore"):
        model = Model(in_overlap.without_spares(optimum.model.parameters), terms)
        if not is_plain and not _score_alike(model, optimum.model, x):
            return NoSummary("unknown", deviations)
    flaws = find_flaws(problem, everywhere, in_overlap)
    return Summary(
        model,
        in_overlap.without_spares(optimum.covariance_root),
        problem.split.class_counts,
        -optimum.cost * overlapping,  # In the limit a separated point costs nothing.
        deviations,
        in_overlap,
        flaws,
        count - overlapping,
        one_class_reference(problem) if terms.count in flaws else "",
        Groups.of(problem),
    )


def _score_alike(one: Model, other: Model, x: Floats) -> bool:
    """Terms that only nearly repeat, or extreme values, can spoil leaving a term out."""
    return bool((np.abs(sigmoid(one.scores(x)) - sigmoid(other.scores(x))) < 1e-6).all())
