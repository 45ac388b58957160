"""Make a run longer."""

import math
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from engine.analysis.solving.limit import is_at_limit
from engine.analysis.solving.optimum import has_converged
from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import State, advance
from engine.messages import InputError, tr
from engine.problem.problem import STEP_OVERHEAD, Problem
from engine.runs.run import Ending, Run
from engine.runs.trace import worth_keeping

MOST_CHECKPOINTS = 8_192
MOST_KEPT_WEIGHTS = 1_700_000  # in all checkpoints
WIDEST_SPACING = 640  # steps between checkpoints, before any thinning
RECENT_STEPS = 128
# Every θ of a piece is held until the trace has picked from them.
PIECE_STEPS = 32_768
# On separable data, Newton's method would go on to underflow.
NO_COST_LEFT = 1e-100


@dataclass(frozen=True)
class Stop:
    """When to stop early. Weights that blow up always stop a run."""

    converged: bool = False
    separated: bool = False

    def reached(self, problem: Problem, objective: Objective, state: State) -> Ending | None:
        if not state.cost < math.inf:
            return "diverged"
        if self.converged and has_converged(problem, objective, state):
            return "converged"
        wanted = self.separated or (self.converged and state.cost < NO_COST_LEFT)
        return "separable" if wanted and is_at_limit(problem, state.theta) else None


NEVER = Stop()


def train(run: Run, steps: int, stop: Stop = NEVER, seconds: float = math.inf) -> Run:
    """Up to `steps` more steps. How they are divided among calls never changes the result."""
    goal, deadline = run.step + steps, perf_counter() + seconds
    while True:
        run = _train_piece(run, min(goal, run.step + PIECE_STEPS), stop, deadline)
        if run.ending or run.step >= goal or perf_counter() > deadline:
            return run


def _train_piece(run: Run, goal: int, stop: Stop, deadline: float) -> Run:
    segment, problem = run.segments[-1], run.problem
    objective, method = problem.objective, problem.settings.method
    if not objective.design.count:
        raise InputError(tr("There are no points to train on."))
    state = run.head or segment.first_state(objective)
    thetas, costs = [state.theta], [state.cost]
    checkpoints, sparsity = list(run.checkpoints), run.sparsity
    spacing = _checkpoint_spacing(problem)
    ending = None

    while True:
        age = state.step - segment.step
        interval = _check_interval(age, problem.settings.first_order)
        if age % interval == 0:
            ending = stop.reached(problem, objective, state)
        if ending or state.step >= goal or (len(costs) > 1 and perf_counter() > deadline):
            break
        burst = min(goal - state.step, interval - age % interval, spacing)
        made = advance(objective, method, state, burst, deadline)
        state = made.end
        thetas += made.thetas
        costs += made.costs
        if made.blew_up:
            ending = "diverged"
            break
        saved = max(segment.step, checkpoints[-1].step if checkpoints else 0)
        if state.step - saved >= spacing * sparsity:
            checkpoints.append(state)
            if len(checkpoints) > min(MOST_CHECKPOINTS, MOST_KEPT_WEIGHTS // objective.size):
                checkpoints, sparsity = checkpoints[::2], sparsity * 2

    if state.step == run.step:
        return replace(run, ending=ending)
    known = 1 if run.head else 0  # The trace already has the step that this call began from.
    rows = _trace_rows(run, state.step, thetas[known:], costs[known:])
    return Run(
        run.segments,
        problem,
        segment.model_at(state, objective),
        state,
        tuple(checkpoints),
        sparsity,
        run.trace.extended(rows, segment.step),
        (*run.recent_costs, *costs[known:][-RECENT_STEPS:])[-RECENT_STEPS:],
        ending,
    )


def _check_interval(age: int, first_order: bool) -> int:
    """Checks come at fixed steps, so that the pace cannot change where a run ends.

    One costs as much as several first-order steps. They thin out to a sixteenth of the age.
    """
    return 1 << min(max(age.bit_length() - 5, 4 if first_order else 0), 10)


def _checkpoint_spacing(problem: Problem) -> int:
    """Steps that take a few milliseconds to replay."""
    settings = problem.settings
    if not settings.first_order:
        slowdown = 16 * problem.score_count
    elif settings.batch:
        slowdown = 3
    else:
        slowdown = 1
    return max(1, WIDEST_SPACING * STEP_OVERHEAD // (problem.step_cost * slowdown))


def _trace_rows(run: Run, last_step: int, thetas: list[Floats], costs: list[float]) -> Floats:
    steps = np.arange(last_step + 1 - len(costs), last_step + 1, dtype=np.float64)
    cost_column = np.array(costs)
    keep = worth_keeping(steps, cost_column, run.segments[-1].step)
    kept = np.array([thetas[index] for index in keep.tolist()])
    holdout = run.problem.holdout_objective
    holdout_costs = holdout.costs(kept) if holdout else np.full(len(kept), np.nan)
    parameters = run.problem.objective.design.scaling.to_parameters(kept)
    return np.column_stack([steps[keep], cost_column[keep], holdout_costs, parameters])
