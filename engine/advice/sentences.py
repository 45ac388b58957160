"""Advice in words."""

from engine.advice.rules import Advice
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.runs.snapshot import Snapshot
from engine.wording.classes import why_no_optimum
from engine.wording.numbers import short


def sentence(advice: Advice, snapshot: Snapshot) -> str:
    if advice.apart:
        return why_no_optimum(snapshot.problem.dataset.names, advice.apart)
    names = [shortened(name, 24) for name in advice.names]
    listed = ", ".join(names if len(names) <= 4 else [*names[:3], "…"])
    return {
        "blew-up": tr("The weights blew up because α is too high; this is the last finite step."),
        "alpha-too-high": tr(
            "The cost rises or swings because α is too high: each step jumps over the valley."
        ),
        "stuck": tr("Squared error is stuck: its gradient vanishes on confident mistakes."),
        "overfitting": tr(
            "The hold-out cost is rising while the training cost falls: the model overfits."
        ),
        "separable": _separable(advice, snapshot),
        "one-class-level": tr("Only one class occurs where {names}, so no finite weight is best."),
        "beyond-precision": tr(
            "Rounding keeps training from the optimum: the values of {names} are too extreme."
        ),
        "crawling": tr(
            "Descent crawls because the features' scales make the valley long and thin."
        ),
        "slow": tr("Descent is crawling along a flat valley. Newton's method needs a few steps."),
        "constant": tr(
            "“{names}” is the same for every point, so it cannot tell the classes apart."
        ),
        "repeats": tr("The terms {names} repeat each other, so many weights fit equally well."),
    }[advice.kind].format(names=listed)


def _separable(advice: Advice, snapshot: Snapshot) -> str:
    if advice.tied:
        return tr(
            "The classes only touch, so there is no finite optimum: the weights keep growing."
        )
    if snapshot.evaluation and snapshot.evaluation.holdout_confusion:
        return tr("All training points are right! With no finite optimum, weights keep growing.")
    return tr("Every point is on its side! With no finite optimum, the weights keep growing.")


def fix_label(advice: Advice, problem: Problem) -> str:
    changes, restarts = advice.changes, advice.restarts
    numbers = {name: short(changes[name]) for name in ("alpha", "lam") if name in changes}
    if "features" in changes:
        (dropped,) = set(problem.settings.features) - set(changes["features"])
        name = shortened(problem.terms.feature(dropped).name, 24)
        return tr("Leave out {name}").format(name=name)
    if "optimizer" in changes:
        label = tr("Use Newton's method")
    elif "standardize" in changes:
        label = tr("Standardise and restart") if restarts else tr("Standardise")
    elif "loss" in changes and restarts:
        label = tr("Restart with cross-entropy and α = {alpha}")
    elif "loss" in changes:
        label = tr("Use cross-entropy")
    elif "lam" in changes:
        label = tr("Set λ = {lam} and α = {alpha}") if "alpha" in changes else tr("Set λ = {lam}")
    elif advice.kind == "blew-up":
        label = tr("Restart with a safe α")
    elif "alpha" in changes:
        label = tr("Restart with α = {alpha}") if restarts else tr("Set α = {alpha}")
    else:
        label = ""
    return label.format(**numbers)
