"""One sentence on how a run is going, with the change that would help."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.analysis.optimum import Optimum, find_optimum
from engine.analysis.separation import has_optimum, separable_points
from engine.arrays import Floats
from engine.design import Design
from engine.limits import MAX_LAMBDA
from engine.messages import Progress, no_progress, tr
from engine.optimizers import MOMENTUM
from engine.problem.problem import Problem
from engine.runs.reading import Fit, Reading
from engine.runs.training import RECENT_STEPS
from engine.terms import SMALLEST_SPREAD
from engine.wording import feature_names, short


@dataclass(frozen=True)
class Diagnosis:
    """What can be known of a problem before any training. Slow on large data."""

    optimum: Optimum | None
    # Where no optimum exists because of separation: the points that lie on the boundary.
    tied: int | None
    tied_mistakes: int
    constant_features: tuple[int, ...]
    # How many times narrower the valley is than it would be if standardised.
    scale_handicap: float


@dataclass(frozen=True)
class Advice:
    kind: str
    tone: Literal["success", "warning"]
    text: str
    fix_label: str = ""
    fix: Callable[[Problem], Problem] | None = None
    restarts: bool = False


def diagnose(problem: Problem, progress: Progress = no_progress) -> Diagnosis | None:
    if not problem.split.trainable:
        return None
    x, y = problem.split.training
    tied, tied_mistakes = None, 0
    if not has_optimum(problem):
        labels = y[~separable_points(problem)]
        tied, tied_mistakes = len(labels), len(labels) - 1 if len(labels) else 0
    spreads = np.ptp(x[: problem.settings.features], axis=1)
    constant = tuple(np.flatnonzero(spreads <= SMALLEST_SPREAD).tolist())
    optimum = find_optimum(problem, progress)
    return Diagnosis(optimum, tied, tied_mistakes, constant, _scale_handicap(problem))


def _scale_handicap(problem: Problem) -> float:
    if problem.settings.standardize:
        return 1.0
    x, y = problem.split.training
    stride = 1 + len(y) // 5_000
    raw, standard = (
        Design.build(x[:, ::stride], y[::stride], *problem.settings.terms, scale)
        for scale in (False, True)
    )
    values = np.linalg.eigvalsh(standard.gram)[::-1]
    rank = int(np.count_nonzero(values > values[0] * 1e-12))

    def narrowness(eigenvalues: Floats) -> float:
        return float(eigenvalues[0] / max(eigenvalues[rank - 1], eigenvalues[0] * 1e-16))

    return narrowness(np.linalg.eigvalsh(raw.gram)[::-1]) / narrowness(values)


def advise(reading: Reading, diagnosis: Diagnosis | None) -> Advice | None:
    """The most pressing advice. The diagnosis may still be on its way."""
    fit = reading.fit
    if fit is None or not reading.is_newest or not reading.problem.split.trainable:
        return None
    urgent = _blew_up(reading) or _too_high(reading, fit)
    if urgent or diagnosis is None:
        return urgent
    rules = (_overfitting, _squared_error_stuck, _separable, _crawling, _constant_feature)
    return next(filter(None, (rule(reading, fit, diagnosis) for rule in rules)), None)


def _blew_up(reading: Reading) -> Advice | None:
    if reading.run.ending != "diverged":
        return None
    text = tr("The weights blew up because α is too high; this is the last finite step.")
    label = tr("Restart with a safe α")
    return Advice("blew-up", "warning", text, label, Problem.with_safe_alpha, restarts=True)


def _too_high(reading: Reading, fit: Fit) -> Advice | None:
    settings, costs = reading.problem.settings, np.array(reading.run.recent_costs)
    reach = settings.alpha * fit.steepest_curvature
    if len(costs) < 2 or not settings.first_order or reach <= 2:
        return None
    if settings.optimizer == "gd" and fit.batch is None:
        costs = costs[-16:]
        rises = (np.diff(costs) > 1e-9 * costs[:-1]).any()
        # Hopping between two walls of equal height: a steep slope, yet no gain.
        with np.errstate(over="ignore"):
            promised = settings.alpha * float(fit.state.gradient @ fit.state.gradient)
        unsettled = rises or (promised > 1e-6 and costs[-2] - costs[-1] < 1e-6 * promised)
    elif len(costs) < RECENT_STEPS:
        return None
    else:
        earlier, later = (half.mean() for half in np.split(costs / RECENT_STEPS, 2))
        if settings.optimizer == "momentum" and fit.batch is None:
            # Overshoot dies away. Past momentum's own bound the swings do not.
            swings = [np.ptp(half) for half in np.split(costs, 2)]
            lasting = swings[1] > max(0.7 * swings[0], 1e-6) and (np.diff(costs[-16:]) > 0).any()
            unsettled = reach > 2 * (1 + MOMENTUM) and lasting
        else:
            # Noise is normal here. Staying worse than a model of zeros is not.
            of_zeros = float(reading.problem.objective().loss.each(np.zeros(1))[0])
            unsettled = later * RECENT_STEPS > 1.1 * of_zeros and later > 0.9 * earlier
            unsettled = unsettled and np.count_nonzero(np.diff(costs) > 0) > RECENT_STEPS / 5
    if not unsettled:
        return None
    text = tr("The cost rises or swings because α is too high: each step jumps over the valley.")
    label = tr("Set α = {alpha}").format(alpha=short(1 / fit.steepest_curvature))
    return Advice("alpha-too-high", "warning", text, label, Problem.with_safe_alpha)


def _more_lambda(reading: Reading) -> tuple[str, Callable[[Problem], Problem]]:
    lam = min(max(1.0, 10 * reading.problem.settings.lam), MAX_LAMBDA)

    def fix(problem: Problem) -> Problem:
        penalised = problem.changed(lam=lam)
        # The penalty alone would make too high an α blow the weights up.
        stable = problem.settings.alpha * lam < sum(problem.split.class_counts)
        return penalised if stable else penalised.with_safe_alpha()

    return tr("Set λ = {lam}").format(lam=short(lam)), fix


def _overfitting(reading: Reading, fit: Fit, _: Diagnosis) -> Advice | None:
    trace = reading.run.trace.between(reading.segment.cost_start, reading.step)
    if fit.held_cost is None or len(trace.rows) < 2 or np.isnan(trace.held_costs).any():
        return None
    best = int(trace.held_costs.argmin())
    # The low point of a noisy curve is luck, so the whole latest quarter must stand above it.
    lately = trace.held_costs[trace.steps >= (trace.steps[0] + 3 * reading.step) / 4]
    risen = len(lately) and lately.min() > 1.15 * trace.held_costs[best] + 0.01
    if not (risen and fit.cost < min(trace.costs[best], fit.held_cost)):
        return None
    text = tr("The hold-out cost is rising while the training cost falls: the model overfits.")
    return Advice("overfitting", "warning", text, *_more_lambda(reading))


def _squared_error_stuck(reading: Reading, fit: Fit, diagnosis: Diagnosis) -> Advice | None:
    run = reading.run
    if reading.problem.settings.loss != "squared":
        return None
    if diagnosis.optimum is None and diagnosis.tied != 0:
        return None
    gap = fit.cost - (diagnosis.optimum.cost if diagnosis.optimum else 0.0)
    settled = run.ending == "converged" or len(run.recent_costs) == RECENT_STEPS
    if not settled or gap < 0.01 or not fit.confusion.mistakes:
        return None
    # Stuck means flat ground above the best cost. A small α on a real slope is only slow.
    slope = fit.state.gradient
    with np.errstate(over="ignore"):
        if slope @ slope / fit.steepest_curvature > 2e-3 * gap or diagnosis.scale_handicap > 100:
            return None
    if run.ending != "converged" and not _confidently_wrong(reading.problem, fit.state.theta):
        return None
    text = tr("Squared error is stuck: its gradient vanishes on confident mistakes.")
    label = tr("Use cross-entropy")
    return Advice("stuck", "warning", text, label, lambda p: p.changed(loss="cross-entropy"))


def _confidently_wrong(problem: Problem, theta: Floats) -> bool:
    return any((theta.dot(block) > 4).any() for block in problem.objective().design.blocks)


def _separable(reading: Reading, fit: Fit, diagnosis: Diagnosis) -> Advice | None:
    if diagnosis.tied is None or fit.confusion.mistakes > diagnosis.tied_mistakes:
        return None
    if reading.step == reading.segment.path_start:
        return None
    if diagnosis.tied:
        text = tr(
            "The classes only touch, so there is no finite optimum: the weights keep growing."
        )
    else:
        text = tr("Every point is on its side! With no finite optimum, the weights keep growing.")
    return Advice("separable", "success", text, *_more_lambda(reading))


def _crawling(reading: Reading, fit: Fit, diagnosis: Diagnosis) -> Advice | None:
    costs = reading.run.recent_costs
    if diagnosis.scale_handicap < 100 or len(costs) < RECENT_STEPS:
        return None
    if reading.problem.settings.optimizer not in ("gd", "momentum"):
        return None
    gap = fit.cost - (diagnosis.optimum.cost if diagnosis.optimum else 0.0)
    if gap < 1e-3 or costs[0] - costs[-1] > 0.05 * gap:
        return None
    return Advice(
        "crawling",
        "warning",
        tr("Descent crawls because the features' scales make the valley long and thin."),
        tr("Standardise"),
        lambda problem: problem.changed(standardize=True).with_safe_alpha(),
    )


def _constant_feature(reading: Reading, _: Fit, diagnosis: Diagnosis) -> Advice | None:
    problem, constant = reading.problem, diagnosis.constant_features
    if not constant:
        return None
    name = feature_names(problem.dataset.names, problem.settings.features)[constant[0]]
    text = tr("“{name}” is the same for every point, so it cannot tell the classes apart.")
    text = text.format(name=name)
    if len(constant) == problem.settings.features:
        return Advice("constant", "warning", text)

    def fix(problem: Problem) -> Problem:
        dataset = problem.dataset.swapped() if constant == (0,) else problem.dataset
        return problem.with_dataset(dataset).changed(features=1)

    return Advice("constant", "warning", text, tr("Use the other feature alone"), fix)
