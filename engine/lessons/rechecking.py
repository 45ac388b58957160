"""A scene from a file, with nothing believed that can be worked out again."""

from dataclasses import replace

import numpy as np

from engine.lessons.attempt import Attempt
from engine.maths.descent import state_at
from engine.messages import Progress
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.training import RECENT_STEPS, Stop, train
from engine.workspace import Workspace

LONGEST_REPLAY = 200_000_000  # in numbers touched; about a second


def rechecked(scene: Workspace, attempt: Attempt, progress: Progress) -> Workspace:
    """A scene on other points than those that the step keeps locked counts as not begun."""
    given, run = attempt.opening.run.problem, scene.run
    if attempt.step.task and not attempt.may_edit_points and not _same_points(given, run.problem):
        return attempt.opening
    if run.head is None or not run.problem.objective.design.count:
        return replace(scene, run=replace(run, head=None, recent_costs=(), ending=None))
    objective, head = run.problem.objective, run.head
    with np.errstate(all="ignore"):
        head = state_at(objective, head.step, head.theta, head.memory)
        ending = run.ending
        if ending == "converged":
            ending = Stop(converged=True).reached(run.problem, objective, head)
    run = replace(run, head=head, model=run.segments[-1].model_at(head, objective), ending=ending)
    if "rises" in attempt.task.goal:
        run = replace(run, recent_costs=_recent_costs(run, progress))
    return replace(scene, run=run)


def _same_points(given: Problem, now: Problem) -> bool:
    one, other = given.points.table.contents, now.points.table.contents
    return (
        np.array_equal(one.x, other.x, equal_nan=True)
        and np.array_equal(one.y, other.y)
        and np.array_equal(one.alive, other.alive)
    )


def _recent_costs(run: Run, progress: Progress) -> tuple[float, ...]:
    first = max(run.segments[-1].step, run.step - RECENT_STEPS)
    if (run.steps_to_replay(first) + RECENT_STEPS) * run.problem.step_cost > LONGEST_REPLAY:
        return ()
    progress(0.5)
    return train(run.forked(first), run.step - first).recent_costs
