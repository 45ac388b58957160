"""From the likelihood to the next update, with the live numbers."""

import numpy as np

from engine.analysis.pointwise import Pointwise
from engine.descent import advance
from engine.losses import LOSSES
from engine.messages import tr
from engine.objective import Objective
from engine.runs.reading import Fit, Reading
from engine.terms import parameter_names
from engine.wording import from_logarithm, number, short

Lines = list[tuple[str, str]]
FACTORS_SHOWN = 3


def working(reading: Reading, part: str) -> Lines:
    """(heading, sum) pairs: of the "likelihood", the "update", or "all"."""
    if not (fit := reading.fit):
        return []
    cost = _cost(reading, fit) if part != "update" else []
    return cost + (_update(reading, fit) if part != "likelihood" else [])


def _cost(reading: Reading, fit: Fit) -> Lines:
    problem, theta = reading.problem, fit.state.theta
    design, (x, y) = problem.objective().design, problem.split.training
    # Summing logarithms cannot underflow, as the product itself would.
    surprise = float(Objective(design, LOSSES["cross-entropy"]).costs(theta[None])[0]) * len(y)
    with np.errstate(over="ignore", invalid="ignore"):
        first = Pointwise.of(reading.model, x[:, :FACTORS_SHOWN], y[:FACTORS_SHOWN], "squared")
    factors = [number(p, 3) for p in first.likelihood.tolist()] + ["…"] * (len(y) > FACTORS_SHOWN)
    likelihood = from_logarithm(-surprise)
    if problem.settings.loss == "squared":
        squares = 2 * len(y) * float(Objective(design, LOSSES["squared"]).costs(theta[None])[0])
        mean = f"Σ(f − y)² / 2m = {number(squares, 5)} / {2 * len(y):,}"
    else:
        mean = f"{number(surprise, 5)} / {len(y):,}"
    if problem.settings.lam:
        mean += " + " + tr("penalty {value}").format(value=number(fit.penalty))
    return [
        (tr("Likelihood"), f"{' × '.join(factors)} = {likelihood}"),
        (tr("Log-likelihood"), f"ln({likelihood}) = {number(-surprise, 5)}"),
        (tr("Cost"), f"J = {mean} = {number(fit.cost, 5)}"),
    ]


def _update(reading: Reading, fit: Fit) -> Lines:
    problem, state = reading.problem, fit.state
    settings, names = problem.settings, parameter_names(*problem.settings.terms)
    after = advance(problem.objective(), settings, state, 1).end.theta
    is_plain = settings.optimizer == "gd"
    gradient = state.gradient
    if fit.batch is not None:
        gradient = problem.objective().batch_gradient(state.theta, fit.batch)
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
