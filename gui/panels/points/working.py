"""From the likelihood to the next update, with the live numbers."""

import numpy as np

from engine.analysis.pointwise import Pointwise
from engine.maths.cost import Objective
from engine.maths.descent import advance
from engine.maths.losses import LOSSES
from engine.messages import tr
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording import from_logarithm, number, short

Lines = list[tuple[str, str]]
FACTORS_SHOWN = 3


def working(snapshot: Snapshot, part: str) -> Lines:
    """(heading, sum) pairs: of the "likelihood", the "update", or "all"."""
    if not (evaluation := snapshot.evaluation):
        return []
    cost = _cost(snapshot, evaluation) if part != "update" else []
    return cost + (_update(snapshot, evaluation) if part != "likelihood" else [])


def _cost(snapshot: Snapshot, evaluation: Evaluation) -> Lines:
    problem, theta = snapshot.problem, evaluation.state.theta
    design, (x, y) = problem.objective.design, problem.split.training
    # Summing logarithms cannot underflow, as the product itself would.
    total_loss = float(Objective(design, LOSSES["cross-entropy"]).costs(theta[None])[0]) * len(y)
    with np.errstate(over="ignore", invalid="ignore"):
        first = Pointwise.of(snapshot.model, x[:, :FACTORS_SHOWN], y[:FACTORS_SHOWN], "squared")
    factors = [number(p, 3) for p in first.likelihood.tolist()] + ["…"] * (len(y) > FACTORS_SHOWN)
    likelihood = from_logarithm(-total_loss)
    if problem.settings.loss == "squared":
        squares = 2 * len(y) * float(Objective(design, LOSSES["squared"]).costs(theta[None])[0])
        mean = f"Σ(f − y)² / 2m = {number(squares, 5)} / {2 * len(y):,}"
    else:
        mean = f"{number(total_loss, 5)} / {len(y):,}"
    if problem.settings.lam:
        mean += " + " + tr("penalty {value}").format(value=number(evaluation.penalty))
    return [
        (tr("Likelihood"), f"{' × '.join(factors)} = {likelihood}"),
        (tr("Log-likelihood"), f"ln({likelihood}) = {number(-total_loss, 5)}"),
        (tr("Cost"), f"J = {mean} = {number(evaluation.cost, 5)}"),
    ]


def _update(snapshot: Snapshot, evaluation: Evaluation) -> Lines:
    problem, state = snapshot.problem, evaluation.state
    settings, names = problem.settings, problem.terms.parameter_names
    after = advance(problem.objective, settings.method, state, 1).end.theta
    is_plain = settings.optimizer == "gd"
    gradient = state.gradient
    if evaluation.batch is not None:
        gradient = problem.objective.batch_gradient(state.theta, evaluation.batch)
    headings = [tr("Next update"), "θ − α·∂J/∂θ" if is_plain else ""]
    if settings.standardize:
        headings[1] = tr("standardised")
    lines = []
    for row, index in enumerate(sorted({0, 1, len(names) - 1})):
        now, then = float(state.theta[index]), float(after[index])
        if is_plain:
            change = f"− {short(settings.alpha)} × ({number(float(gradient[index]))})"
        else:
            change = f"+ ({number(then - now)})"
        heading = headings[row] if row < len(headings) else ""
        lines.append((heading, f"{names[index]} ← {number(now, 5)} {change} = {number(then, 5)}"))
    return lines
