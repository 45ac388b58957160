"""The coefficient tables of any number of classes. Each is the table of a two-class comparison."""

from dataclasses import replace

import numpy as np

from engine.analysis.solving.limit import class_limit
from engine.analysis.solving.optimum import Likeliest, Optimum, find_optimum
from engine.analysis.solving.repeats import Repeats
from engine.analysis.solving.separation import Apart, certainties, has_optimum
from engine.analysis.solving.solver import Bowl, curvatures_of
from engine.analysis.statistics.flaws import Flaw, find_flaws
from engine.analysis.statistics.summarising import summarise, term_deviations
from engine.analysis.statistics.summary import Comparison, NoSummary, Summary
from engine.maths.arrays import Bools, Floats
from engine.maths.model import Model
from engine.maths.multiclass import softmax_hessian
from engine.messages import Progress, no_progress, part_of
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem

Summaries = list[Summary | NoSummary]


def comparisons(problem: Problem) -> list[Comparison]:
    labels, reference = range(problem.class_count), problem.settings.reference_class
    if problem.is_softmax:
        return [Comparison(label, reference) for label in labels if label != reference]
    return [Comparison()] if len(labels) == 2 else [Comparison(label, None) for label in labels]


def summarise_each(problem: Problem, progress: Progress = no_progress) -> Summaries:
    """One for each of the `comparisons`. Under softmax all have the totals of the whole model."""
    if problem.class_count == 2:
        return [summarise(problem, progress)]
    work = _against_a_reference if problem.is_softmax else _against_the_rest
    return problem.kept("summaries", lambda: work(problem, progress))


def whole_summary(problem: Problem, progress: Progress = no_progress) -> Summary | NoSummary:
    """One that has the likelihood of the whole model."""
    if problem.class_count > 2 and not problem.is_softmax:
        return NoSummary("one-vs-rest", np.zeros(0))
    summaries = summarise_each(problem, progress)
    return next((each for each in summaries if isinstance(each, Summary)), summaries[0])


def solved_model(problem: Problem, summaries: Summaries) -> Model | None:
    """The weights that the tables describe. None unless they are a finite optimum."""
    rows = [
        each.model.parameters
        for each in summaries
        if isinstance(each, Summary) and not each.separated
    ]
    if len(rows) < len(summaries):
        return None
    if not problem.is_softmax:
        return problem.model(np.array(rows))
    weights = np.insert(rows, problem.settings.reference_class, 0, axis=0)
    return problem.model(weights - weights.mean(axis=0))


def _against_the_rest(problem: Problem, progress: Progress) -> Summaries:
    (x, y), settings = problem.split.training, problem.settings
    names = replace(problem.dataset.names, classes=("", ""))
    settings = settings.without_holdout().changed(reference_class=0)

    def one(each: Comparison) -> Summary | NoSummary:
        alone = Problem(Dataset.of(x, y == each.label, names), settings, terms=problem.terms)
        part = part_of(progress, each.label, problem.class_count)
        summary = replace(summarise(alone, part), comparison=each)
        # A feature that picks out one class of several does not restate the label.
        return replace(summary, giveaway="") if isinstance(summary, NoSummary) else summary

    return list(map(one, comparisons(problem)))


def _against_a_reference(problem: Problem, progress: Progress) -> Summaries:
    wanted, terms = comparisons(problem), problem.terms
    if problem.split.empty_classes:
        return [NoSummary("empty-class", np.zeros(0), comparison=each) for each in wanted]
    optimum, deviations = find_optimum(problem, progress), term_deviations(problem)
    if optimum and problem.settings.lam:
        optima = (Optimum(each.of(optimum.model), optimum.cost) for each in wanted)
        return [
            NoSummary("penalty", deviations, optimum=best, comparison=each)
            for each, best in zip(wanted, optima, strict=True)
        ]
    separated, loose = 0, np.zeros((0, problem.parameter_count))
    if not optimum and not has_optimum(problem, progress):
        limit, certain = class_limit(problem, progress), certainties(problem)
        separated = int(np.count_nonzero(certain.any(axis=0)))
        optimum, loose = _in_the_limit(problem, limit, certain)
    if not optimum or optimum.covariance_root is None:
        return [NoSummary("unknown", deviations, comparison=each) for each in wanted]
    repeats = Repeats.none(terms)
    if optimum.is_flat:
        repeats = Repeats.of(problem.split.training[0], terms, progress)
    spares = find_flaws(problem, repeats, repeats)
    model, cost, root = optimum.model, optimum.cost, optimum.covariance_root
    counts = problem.split.class_counts

    def one(each: Comparison) -> Summary | NoSummary:
        def contrast(vectors: Floats) -> Floats:
            rows = vectors.reshape(len(vectors), problem.class_count, terms.count + 1)
            return repeats.without_spares(rows[:, each.label] - rows[:, each.against])

        # Rounding leaves a trace of each loose direction in weights that it does not move.
        moved, usual = (np.linalg.norm(contrast(some), axis=0) for some in (loose, root))
        growing = np.flatnonzero(moved > 1e-6 * usual).tolist()
        if len(growing) + len(spares) > terms.count:
            none = NoSummary("separation", deviations, tuple(growing[:-1]), comparison=each)
            return replace(none, blames_reference=_is_reference_alone(problem))
        flaws = dict(sorted((dict.fromkeys(growing, Flaw("separated")) | spares).items()))
        best = Model(contrast(model.parameters[None])[0], terms)
        likelihood = -cost * sum(counts)
        return Summary(
            best,
            contrast(root),
            counts,
            likelihood,
            deviations,
            repeats,
            flaws,
            separated,
            comparison=each,
        )

    return list(map(one, wanted))


def _is_reference_alone(problem: Problem) -> bool:
    alone = Apart.of(problem).alone
    return problem.settings.reference_class in alone and len(alone) < problem.class_count


def _in_the_limit(problem: Problem, limit: Likeliest, certain: Bools) -> tuple[Optimum, Floats]:
    """The fit to the pairs that overlap, and a row for each direction that they leave loose."""
    design, theta, size = limit.objective.design, limit.solution.theta, limit.objective.size
    held = np.zeros((size, size))
    for part, (X, Y) in zip(design.parts, design.blocks, strict=True):
        held += softmax_hessian(
            np.where(certain[:, part], Y.is_one, 1.0), X / np.linalg.norm(X, axis=0)
        )
    values, directions = curvatures_of(held)
    loose, firm = directions[values < 1e-11], directions[values >= 1e-11]
    P = problem.model().probabilities_of(design.scores(theta))
    hessian = sum(
        softmax_hessian(P[:, part], X)
        for part, (X, _) in zip(design.parts, design.blocks, strict=True)
    )
    root = Bowl.without_flats(firm @ hessian @ firm.T).inverse_root @ firm if len(firm) else firm
    model, units = problem.model(limit.to_data_units @ theta), limit.to_data_units.T
    return Optimum(model, limit.solution.cost, root @ units, is_flat=True), loose @ units
