"""One sentence on how a run is going, with the change that would help.

The window asks on every frame, so no rule looks at the points: only at a snapshot and a diagnosis.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.losses import LOSSES
from engine.maths.optimizers import MOMENTUM
from engine.messages import tr
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.diagnosis import Diagnosis
from engine.runs.snapshot import Evaluation, Snapshot
from engine.runs.training import RECENT_STEPS
from engine.wording import feature_names, short

Fix = Callable[[Problem], Problem]
# Batches of this many points are steady enough for the α that suits all of them.
STEADY_BATCH = 32
# From a cost this high, a safe α takes far longer to walk back than to start again.
HOPELESS_COST = 10.0


@dataclass(frozen=True)
class Advice:
    kind: str
    tone: Literal["success", "warning"]
    text: str
    fix_label: str = ""
    fix: Fix | None = None
    restarts: bool = False


def advise(snapshot: Snapshot, diagnosis: Diagnosis | None) -> Advice | None:
    """The most pressing advice. The diagnosis may still be on its way."""
    evaluation = snapshot.evaluation
    if evaluation is None or not snapshot.is_newest or not all(evaluation.confusion.class_counts):
        return None
    urgent = _blew_up(snapshot, evaluation) or _too_high(snapshot, evaluation)
    if urgent or diagnosis is None:
        return urgent
    rules = (_squared_error_stuck, _overfitting, _separable, _crawling, _constant_feature)
    return next(filter(None, (rule(snapshot, evaluation, diagnosis) for rule in rules)), None)


def _steady_alpha(settings: Settings, curvature: float, count: int) -> float:
    """1 / L, or less for the optimisers that it does not suit."""
    # Adam moves each weight by about α whatever the slope, and a score by about 2α√L.
    alpha = 0.1 / math.sqrt(curvature) if settings.optimizer == "adam" else 1 / curvature
    if settings.uses_batches(count):
        alpha *= min(settings.batch / STEADY_BATCH, 1)
        # Momentum adds up the noise of its batches.
        alpha *= 1 - MOMENTUM if settings.optimizer == "momentum" else 1
    return float(f"{alpha:.2g}")


def _is_bold(settings: Settings, curvature: float) -> bool:
    """Whether α is above 2 / L, or above what is as much for Adam."""
    steepness = math.sqrt(curvature) if settings.optimizer == "adam" else curvature
    return settings.first_order and settings.alpha * steepness > 2


def _setting(**changes: Any) -> Fix:
    return lambda problem: problem.changed(**changes)


def _blew_up(snapshot: Snapshot, evaluation: Evaluation) -> Advice | None:
    if snapshot.run.ending != "diverged":
        return None
    text = tr("The weights blew up because α is too high; this is the last finite step.")
    alpha = _steady_alpha(
        snapshot.problem.settings, evaluation.steepest_curvature, evaluation.count
    )
    label = tr("Restart with a safe α")
    return Advice("blew-up", "warning", text, label, _setting(alpha=alpha), restarts=True)


def _too_high(snapshot: Snapshot, evaluation: Evaluation) -> Advice | None:
    settings, curvature = snapshot.problem.settings, evaluation.steepest_curvature
    if snapshot.run.ending or not _is_bold(settings, curvature):
        return None
    with np.errstate(over="ignore"):
        if not _is_unsettled(np.array(snapshot.run.recent_costs), settings, evaluation):
            return None
    text = tr("The cost rises or swings because α is too high: each step jumps over the valley.")
    alpha, lost = (
        _steady_alpha(settings, curvature, evaluation.count),
        evaluation.cost > HOPELESS_COST,
    )
    label = tr("Restart with α = {alpha}") if lost else tr("Set α = {alpha}")
    label = label.format(alpha=short(alpha))
    return Advice("alpha-too-high", "warning", text, label, _setting(alpha=alpha), lost)


def _is_unsettled(costs: Floats, settings: Settings, evaluation: Evaluation) -> bool:
    if len(costs) < 2:
        return False
    climbs = np.maximum(np.diff(costs, prepend=costs[0]), 0)
    of_zeros = LOSSES[settings.loss].each(np.zeros(1))[0]
    leaps = climbs.sum() > of_zeros  # together, as high as the whole cost of knowing nothing
    if settings.optimizer == "gd" and evaluation.batch is None:
        rose = (climbs > 1e-9 * costs)[-16:].any() or (leaps and costs[-1] > costs.min())
        # Hopping between two walls of equal height: a steep slope, yet no gain.
        promised = settings.alpha * evaluation.slope_squared
        return bool(rose or (promised > 1e-6 and costs[-2] - costs[-1] < 1e-6 * promised))
    if len(costs) < RECENT_STEPS:
        return False
    if evaluation.batch is not None:
        # Mini-batches are always noisy, but should not undo all that was learnt.
        return bool(leaps and costs.mean() > 1.1 * of_zeros)
    earlier, later = climbs.reshape(2, -1).sum(axis=1)
    if settings.optimizer == "adam":
        return bool(later > of_zeros / 2)  # Adam always jitters near the optimum.
    # Momentum's overshoot dies away. Past momentum's own bound the swings do not.
    past_bound = settings.alpha * evaluation.steepest_curvature > 2 * (1 + MOMENTUM)
    return past_bound and bool(later > of_zeros / 4 or later > 0.7 * earlier > 1e-6)


def _with_lambda(snapshot: Snapshot, evaluation: Evaluation, lam: float) -> tuple[str, Fix]:
    settings = snapshot.problem.settings
    curvature = evaluation.steepest_curvature + (lam - settings.lam) / evaluation.count
    if not _is_bold(settings, curvature):
        return tr("Set λ = {lam}").format(lam=short(lam)), _setting(lam=lam)
    # An α that was harmless on the flat would jump over the valley that the penalty makes.
    alpha = _steady_alpha(settings, curvature, evaluation.count)
    label = tr("Set λ = {lam} and α = {alpha}").format(lam=short(lam), alpha=short(alpha))
    return label, _setting(lam=lam, alpha=alpha)


def _overfitting(snapshot: Snapshot, evaluation: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    cure = diagnosis.best_penalty
    if (
        evaluation.holdout_cost is None
        or cure is None
        or not cure.holdout_cost < 0.9 * evaluation.holdout_cost
    ):
        return None
    trace = snapshot.run.trace.between(snapshot.segment.cost_start, snapshot.step)
    if len(trace.rows) < 2 or np.isnan(trace.holdout_costs).any():
        return None
    best = int(trace.holdout_costs.argmin())
    # The low point of a noisy curve is luck, so the whole latest quarter must stand above it.
    lately = trace.holdout_costs[trace.steps >= (trace.steps[0] + 3 * snapshot.step) / 4]
    # Overshoot raises the hold-out cost too, but then it is low again at the optimum.
    ends_at = diagnosis.optimum_holdout_cost
    lowest = min(
        lately.min(initial=evaluation.holdout_cost), math.inf if ends_at is None else ends_at
    )
    risen = lowest > 1.15 * float(trace.holdout_costs[best]) + 0.01
    if not (risen and evaluation.cost < min(trace.costs[best], evaluation.holdout_cost)):
        return None
    text = tr("The hold-out cost is rising while the training cost falls: the model overfits.")
    return Advice("overfitting", "warning", text, *_with_lambda(snapshot, evaluation, cure.lam))


def _squared_error_stuck(
    snapshot: Snapshot, evaluation: Evaluation, diagnosis: Diagnosis
) -> Advice | None:
    run, gap = snapshot.run, evaluation.cost - diagnosis.reachable_cost
    if not (run.ending == "converged" or len(run.recent_costs) == RECENT_STEPS):
        return None
    # A confident mistake costs about ½. They must explain a good part of what is left to gain.
    if not 0.01 < gap < 2 * evaluation.confident_mistakes / evaluation.count:
        return None
    # Stuck means flat ground. A small α on a real slope is only slow.
    settings, curvature = snapshot.problem.settings, evaluation.steepest_curvature
    if evaluation.slope_squared / curvature > 2e-3 * gap:
        return None
    text = tr("Squared error is stuck: its gradient vanishes on confident mistakes.")
    if not _is_bold(settings, curvature):
        fix = _setting(loss="cross-entropy")
        return Advice("stuck", "warning", text, tr("Use cross-entropy"), fix)
    # This α may be what threw the weights so far, and would throw cross-entropy's too.
    alpha = _steady_alpha(settings, curvature, evaluation.count)
    label = tr("Restart with cross-entropy and α = {alpha}").format(alpha=short(alpha))
    return Advice(
        "stuck", "warning", text, label, _setting(loss="cross-entropy", alpha=alpha), True
    )


def _separable(snapshot: Snapshot, evaluation: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    if diagnosis.tied is None or snapshot.step == snapshot.segment.path_start:
        return None
    if evaluation.confusion.mistakes >= max(diagnosis.tied, 1):
        return None
    if diagnosis.tied:
        text = tr(
            "The classes only touch, so there is no finite optimum: the weights keep growing."
        )
    elif evaluation.holdout_confusion:
        text = tr("All training points are right! With no finite optimum, weights keep growing.")
    else:
        text = tr("Every point is on its side! With no finite optimum, the weights keep growing.")
    return Advice("separable", "success", text, *_with_lambda(snapshot, evaluation, 1.0))


def _crawling(snapshot: Snapshot, evaluation: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    costs = snapshot.run.recent_costs
    if diagnosis.scale_handicap < 50 or len(costs) < RECENT_STEPS or snapshot.run.ending:
        return None
    if snapshot.problem.settings.optimizer not in ("gd", "momentum"):
        return None
    # The lowest cost of each half, which the noise of mini-batches hardly moves.
    earlier, later = min(costs[: RECENT_STEPS // 2]), min(costs[RECENT_STEPS // 2 :])
    gap = later - diagnosis.reachable_cost
    if gap < (1e-3 if evaluation.batch is None else 1e-2) or earlier - later > 0.025 * gap:
        return None

    def fix(problem: Problem) -> Problem:
        scaled = problem.changed(standardize=True)
        objective = scaled.objective()
        curvature, count = objective.steepest_curvature(), objective.design.count
        return scaled.changed(alpha=_steady_alpha(scaled.settings, curvature, count))

    text = tr("Descent crawls because the features' scales make the valley long and thin.")
    lost = evaluation.cost > HOPELESS_COST
    label = tr("Standardise and restart") if lost else tr("Standardise")
    return Advice("crawling", "warning", text, label, fix, lost)


def _constant_feature(snapshot: Snapshot, _: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    problem, constant = snapshot.problem, diagnosis.constant_features
    if not constant:
        return None
    name = feature_names(problem.dataset.names, problem.settings.features)[constant[0]]
    text = tr("“{name}” is the same for every point, so it cannot tell the classes apart.")
    text = text.format(name=name)
    if len(constant) >= problem.settings.features:
        return Advice("constant", "warning", text)

    def fix(problem: Problem) -> Problem:
        dataset = problem.dataset.swapped() if constant == (0,) else problem.dataset
        return problem.with_dataset(dataset).changed(features=1)

    return Advice("constant", "warning", text, tr("Use the other feature alone"), fix)
