"""From the likelihood to the cost, with the live numbers."""

from engine.analysis.scoring.pointwise import Pointwise
from engine.maths.cost import Cost, Objective
from engine.messages import tr
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording.numbers import from_logarithm, number
from gui.panels.points.totals import Totals

Lines = list[tuple[str, str]]  # a heading and a sum
FACTORS_SHOWN = 3


def cost_lines(snapshot: Snapshot, evaluation: Evaluation, with_likelihood: bool) -> Lines:
    problem, count = snapshot.problem, evaluation.count
    total = Totals.of(snapshot, evaluation).loss
    mean = f"{number(total, 5)} / {count:,}"
    if problem.settings.lam:
        mean += " + " + tr("penalty {value}").format(value=number(evaluation.penalty, 5))
    cost = tr("Cost"), f"J = {mean} = {number(evaluation.cost, 5)}"
    if not with_likelihood:
        return [cost]

    # Summing logarithms cannot underflow, as the product itself would.
    log_likelihood = -total
    if problem.settings.loss != "cross-entropy":
        cross_entropy = Objective(problem.objective.design, Cost("cross-entropy"))
        log_likelihood = -count * cross_entropy.cost_at(evaluation.state.theta)
    likelihood = from_logarithm(log_likelihood)
    return [
        (tr("Likelihood"), f"{' × '.join(_first_factors(snapshot, count))} = {likelihood}"),
        (tr("Log-likelihood"), f"ln({likelihood}) = {number(log_likelihood, 5)}"),
        cost,
    ]


def _first_factors(snapshot: Snapshot, count: int) -> list[str]:
    problem = snapshot.problem
    x, y = problem.split.training
    shown = count if count <= 5 else FACTORS_SHOWN
    first = Pointwise.of(snapshot.model, x[:, :shown], y[:shown], problem.settings.loss)
    factors = [number(each, 3) for each in first.likelihood.tolist()]
    return factors if shown == count else [*factors, "…"]
