"""A run from a file, with nothing believed of its end that can be worked out again."""

from dataclasses import replace

import numpy as np

from engine.maths.descent import state_at
from engine.runs.run import Run
from engine.runs.training import RECENT_STEPS, Stop, train

LONGEST_REPLAY = 200_000_000  # in numbers touched; about a second


def rechecked(run: Run, needs_recent_costs: bool) -> Run:
    if run.head is None and not run.ending:
        return replace(run, model=run.segments[-1].model, recent_costs=())
    segment, objective = run.segments[-1], run.problem.objective
    if not objective.design.count:
        return replace(run, head=None, recent_costs=(), ending=None)
    with np.errstate(all="ignore"):
        stated = run.head or segment.first_state(objective)
        state = state_at(objective, stated.step, stated.theta, stated.memory)
        ending = run.ending
        if ending == "converged":
            ending = Stop(converged=True).reached(run.problem, objective, state)
    model = segment.model_at(state, objective)
    run = replace(run, head=run.head and state, model=model, ending=ending)
    return replace(run, recent_costs=_recent_costs(run)) if needs_recent_costs else run


def _recent_costs(run: Run) -> tuple[float, ...]:
    first = max(run.segments[-1].step, run.step - RECENT_STEPS)
    work = (run.steps_to_replay(first) + RECENT_STEPS) * run.problem.step_cost
    if run.head is None or work > LONGEST_REPLAY:
        return ()
    return train(run.forked(first), run.step - first).recent_costs
