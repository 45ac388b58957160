"""What is going wrong in a run, and the settings that would mend it.

The window asks on every frame, so no rule looks at the points: only at a snapshot and a diagnosis.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from engine.analysis.solving.diagnosis import Diagnosis
from engine.analysis.solving.optimum import TOLERANCE
from engine.analysis.solving.separation import Apart
from engine.analysis.viewing.pictures import picture_side
from engine.maths.arrays import Floats
from engine.maths.cost import cost_of_zeros
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.snapshot import Evaluation, Snapshot
from engine.runs.training import RECENT_STEPS

# Batches of this many points are steady enough for the α that suits all of them.
STEADY_BATCH = 32
# From a cost this high, a safe α takes far longer to walk back than to start again.
HOPELESS_COST = 10.0
# A descent is slow if, after the first number of steps, it still needs the second.
SLOW_AFTER, SLOW_STEPS_LEFT = 2_000, 100_000


@dataclass(frozen=True)
class Advice:
    kind: str
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the settings
    restarts: bool = False
    names: tuple[str, ...] = ()  # of the features, terms or levels concerned
    tied: int = 0  # points on the boundary between separable classes
    apart: Apart | None = None
    # `advise` adds the words.
    text: str = ""
    fix_label: str = ""  # empty if nothing can be done for the user

    @property
    def tone(self) -> Literal["success", "warning"]:
        return "success" if self.kind == "separable" else "warning"

    def fix(self, problem: Problem) -> Problem:
        return problem.changed(**self.changes)


def examine(snapshot: Snapshot, diagnosis: Diagnosis | None) -> Advice | None:
    evaluation = snapshot.evaluation
    if evaluation is None or not snapshot.is_newest:
        return None
    if sum(map(bool, evaluation.confusion.class_counts)) < 2:
        return None
    urgent = _blew_up(snapshot, evaluation) or _too_high(snapshot, evaluation)
    if urgent or diagnosis is None:
        return urgent
    for rule in (
        _squared_error_stuck,
        _overfitting,
        _classes_apart,
        _separable,
        _one_class_level,
        _beyond_precision,
        _crawling,
        _constant_feature,
        _repeated_terms,
        _slow,
    ):
        if finding := rule(snapshot, evaluation, diagnosis):
            return finding
    return None


def _steady_alpha(settings: Settings, curvature: float, count: int) -> float:
    method = settings.method
    alpha = method.optimizer.safe_alpha(curvature)
    if method.uses_batches(count):
        # Inertia adds up the noise of the batches.
        alpha *= min(settings.batch / STEADY_BATCH, 1) * (1 - method.optimizer.inertia)
    return float(f"{alpha:.2g}")


def _is_bold(settings: Settings, curvature: float) -> bool:
    return settings.first_order and settings.alpha > settings.method.optimizer.bold_alpha(curvature)


def _blew_up(snapshot: Snapshot, now: Evaluation) -> Advice | None:
    if snapshot.run.ending != "diverged":
        return None
    alpha = _steady_alpha(snapshot.problem.settings, now.steepest_curvature, now.count)
    return Advice("blew-up", {"alpha": alpha}, restarts=True)


def _too_high(snapshot: Snapshot, now: Evaluation) -> Advice | None:
    settings, curvature = snapshot.problem.settings, now.steepest_curvature
    if snapshot.run.ending or not _is_bold(settings, curvature):
        return None
    with np.errstate(over="ignore"):
        if not _is_unsettled(np.array(snapshot.run.recent_costs), settings, now):
            return None
    alpha = _steady_alpha(settings, curvature, now.count)
    return Advice("alpha-too-high", {"alpha": alpha}, now.cost > HOPELESS_COST)


def _is_unsettled(costs: Floats, settings: Settings, now: Evaluation) -> bool:
    if len(costs) < 2:
        return False
    optimizer = settings.method.optimizer
    climbs = np.maximum(np.diff(costs, prepend=costs[0]), 0)
    of_zeros = cost_of_zeros(len(now.confusion.counts), settings.cost)
    leaps = climbs.sum() > of_zeros  # together, as high as the whole cost of knowing nothing
    if not optimizer.remembers and now.batch is None:
        rose = (climbs > 1e-9 * costs)[-16:].any() or (leaps and costs[-1] > costs.min())
        # Hopping between two walls of equal height: a steep slope, yet no gain.
        promised = settings.alpha * now.slope_squared
        hops = promised > 1e-6 and costs[-2] - costs[-1] < 1e-6 * promised
        return bool(rose or hops)
    if len(costs) < RECENT_STEPS:
        return False
    if now.batch is not None:
        # Mini-batches are always noisy, but should not undo all that was learnt.
        return bool(leaps and costs.mean() > 1.1 * of_zeros)
    earlier, later = climbs.reshape(2, -1).sum(axis=1)
    if optimizer.evens_out_scales:
        return bool(later > of_zeros / 2)  # Steps that never shrink always jitter near the optimum.
    # Momentum's overshoot dies away. Past momentum's own bound the swings do not.
    past_bound = settings.alpha * now.steepest_curvature > 2 * (1 + optimizer.inertia)
    return past_bound and bool(later > of_zeros / 4 or later > 0.7 * earlier > 1e-6)


def _with_lambda(snapshot: Snapshot, now: Evaluation, lam: float) -> dict[str, float]:
    settings = snapshot.problem.settings
    steepening = 0 if settings.penalty == "l1" else (lam - settings.lam) / now.count
    curvature = now.steepest_curvature + steepening
    if not _is_bold(settings, curvature):
        return {"lam": lam}
    # An α that was harmless on the flat would jump over the valley that the penalty makes.
    return {"lam": lam, "alpha": _steady_alpha(settings, curvature, now.count)}


def _without(snapshot: Snapshot, column: int | None) -> dict[str, Any]:
    others = [each for each in snapshot.problem.terms.features if each.column != column]
    if column is None or not any(feature.factors for feature in others):
        return {}
    return {"features": tuple(feature.column for feature in others)}


def _overfitting(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    cure = diagnosis.best_penalty
    if now.holdout_cost is None or cure is None or not cure.holdout_cost < 0.9 * now.holdout_cost:
        return None
    trace = snapshot.run.trace.between(snapshot.segment.cost_start, snapshot.step)
    if len(trace.rows) < 2 or np.isnan(trace.holdout_costs).any():
        return None
    best = int(trace.holdout_costs.argmin())
    # The low point of a noisy curve is chance, so the whole latest quarter must stand above it.
    lately = trace.holdout_costs[trace.steps >= (trace.steps[0] + 3 * snapshot.step) / 4]
    lowest = lately.min(initial=now.holdout_cost)
    if diagnosis.optimum_holdout_cost is not None:
        # Overshoot raises the hold-out cost too, but then it is low again at the optimum.
        lowest = min(lowest, diagnosis.optimum_holdout_cost)
    risen = lowest > 1.15 * float(trace.holdout_costs[best]) + 0.01
    if not (risen and now.cost < min(trace.costs[best], now.holdout_cost)):
        return None
    return Advice("overfitting", _with_lambda(snapshot, now, cure.lam))


def _squared_error_stuck(
    snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis
) -> Advice | None:
    run, gap = snapshot.run, now.cost - diagnosis.reachable_cost
    if not (run.ending == "converged" or len(run.recent_costs) == RECENT_STEPS):
        return None
    # A confident mistake costs about ½. They must explain a good part of what is left to gain.
    if not 0.01 < gap < 2 * now.confident_mistakes / now.count:
        return None
    # Stuck means flat ground. A small α on a real slope is only slow.
    settings, curvature = snapshot.problem.settings, now.steepest_curvature
    if now.slope_squared / curvature > 2e-3 * gap:
        return None
    if not _is_bold(settings, curvature):
        return Advice("stuck", {"loss": "cross-entropy"})
    # This α may be what threw the weights so far, and would throw cross-entropy's too.
    alpha = _steady_alpha(settings, curvature, now.count)
    return Advice("stuck", {"loss": "cross-entropy", "alpha": alpha}, restarts=True)


def _classes_apart(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    apart, run = diagnosis.apart, snapshot.run
    if apart and apart.empty:
        return Advice("empty-class", apart=apart)
    if not apart or not diagnosis.tied:
        return None
    if apart.alone:
        is_plain = not any(now.confusion.against_the_rest(each).mistakes for each in apart.alone)
    else:
        is_plain = bool(apart.absent) or len(run.recent_costs) == RECENT_STEPS
    if not (is_plain or run.ending):
        return None
    return Advice("classes-apart", _with_lambda(snapshot, now, 1.0), apart=apart)


def _separable(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    tied = diagnosis.tied
    if tied is None or snapshot.step == snapshot.segment.path_start:
        return None
    if now.confusion.mistakes >= max(tied, 1) or (
        tied and (diagnosis.one_class_levels or diagnosis.apart)
    ):
        return None
    return Advice("separable", _with_lambda(snapshot, now, 1.0), tied=tied)


def _one_class_level(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    if not diagnosis.tied or not diagnosis.one_class_levels:
        return None
    changes = _with_lambda(snapshot, now, 1.0)
    return Advice("one-class-level", changes, names=diagnosis.one_class_levels)


def _beyond_precision(snapshot: Snapshot, _: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    if snapshot.run.ending or diagnosis.extreme_feature is None:
        return None
    name = snapshot.problem.terms.feature(diagnosis.extreme_feature).name
    return Advice("beyond-precision", names=(name,))


def _gap_and_gain(snapshot: Snapshot, diagnosis: Diagnosis) -> tuple[float, float] | None:
    """For a descent under way: the cost left to gain, and what the latest steps gained."""
    costs = snapshot.run.recent_costs
    if len(costs) < RECENT_STEPS or snapshot.run.ending:
        return None
    # The lowest cost of each half, which the noise of mini-batches hardly moves.
    earlier, later = min(costs[: RECENT_STEPS // 2]), min(costs[RECENT_STEPS // 2 :])
    return later - diagnosis.reachable_cost, earlier - later


def _crawling(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    settings, progress = snapshot.problem.settings, _gap_and_gain(snapshot, diagnosis)
    if diagnosis.scale_handicap < 50 or not progress or settings.method.optimizer.evens_out_scales:
        return None
    gap, gain = progress
    if gap < (1e-3 if now.batch is None else 1e-2) or gain > 0.025 * gap:
        return None
    alpha = _steady_alpha(settings, diagnosis.standard_curvature, now.count)
    return Advice("crawling", {"standardize": True, "alpha": alpha}, now.cost > HOPELESS_COST)


def _slow(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    settings, progress = snapshot.problem.settings, _gap_and_gain(snapshot, diagnosis)
    if not progress or not settings.first_order or now.batch is not None or not diagnosis.optimum:
        return None
    is_timid = settings.alpha < settings.method.optimizer.safe_alpha(now.steepest_curvature) / 20
    if is_timid or snapshot.step - snapshot.segment.cost_start < SLOW_AFTER:
        return None
    gap, gain = progress
    if settings.loss != "cross-entropy" or gap < 1_000 * TOLERANCE or gain <= 0:
        return None
    # Near an optimum, each step gains the same share of what is left.
    steps_left = math.log(gap / TOLERANCE) * gap / gain * RECENT_STEPS / 2
    return Advice("slow", {"optimizer": "newton"}) if steps_left > SLOW_STEPS_LEFT else None


def _constant_feature(snapshot: Snapshot, _: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    constant, terms = diagnosis.constant_features, snapshot.problem.terms
    if not constant or picture_side(terms):  # A picture may well have a blank corner.
        return None
    changes = _without(snapshot, constant[0]) if len(constant) < len(terms.features) else {}
    return Advice("constant", changes, names=(terms.feature(constant[0]).name,))


def _repeated_terms(snapshot: Snapshot, now: Evaluation, diagnosis: Diagnosis) -> Advice | None:
    terms, repeated = snapshot.problem.terms, diagnosis.repeated_terms
    # While there are fewer points than weights, as after the first clicks, terms must repeat.
    if len(repeated) < 2 or now.count <= terms.count + 1 or picture_side(terms):
        return None
    last = terms.products[repeated[-1]]
    changes = _without(snapshot, last[0].column if len(last) == 1 else None)
    return Advice("repeats", changes, names=tuple(terms.names[term] for term in repeated))
