"""The student's descent beside ours, on the points on screen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from engine.code.examples import Example
from engine.code.findings import Ending, Report, Stretch
from engine.code.formulas import agree
from engine.code.process import run
from engine.code.source import Source
from engine.maths.arrays import Floats
from engine.maths.descent import State, advance
from engine.messages import Progress, tr
from engine.problem.problem import Problem
from engine.runs.rival import Guest
from engine.runs.run import Run


@dataclass(frozen=True)
class Parting:
    """The first step that differs."""

    step: int
    part: Literal["w", "b", "J"]
    theirs: Floats
    ours: Floats


@dataclass(frozen=True)
class SideBySide:
    steps: int  # asked for
    step: int = 0  # reached
    guest: Guest | None = None
    parting: Parting | None = None
    ending: Ending | None = None


def obstacle(problem: Problem) -> str:
    """Why the lecture's four functions cannot train this, if so."""
    settings = problem.settings
    if not problem.split.trainable:
        return tr("Add points of both classes, and your code can train on them.")
    if problem.class_count > 2:
        return tr("Your code can only be compared on two classes.")
    is_batched = settings.method.uses_batches(sum(problem.split.class_counts))
    if settings.loss != "cross-entropy" or settings.optimizer != "gd" or is_batched:
        return tr(
            "Your code can only be compared with plain descent on cross-entropy, in full batches."
        )
    if settings.shrinks:
        return tr("Your code can only be compared under the L2 penalty, not L1.")
    return ""


def compare(
    source: Source, ours: Run, steps: int, progress: Progress
) -> Iterator[Report | SideBySide]:
    """The report, and then the comparison each time that it has grown. `ours` gives the start."""
    problem = ours.problem
    state = ours.segments[0].first_state(problem.objective)
    now = SideBySide(steps)
    theirs: Stretch = []
    heed = partial(progress, 0.0)
    for reply in run(source, _example(problem, state, steps), heed):
        if isinstance(reply, Report):
            yield reply
        elif isinstance(reply, Ending):
            yield replace(now, ending=reply)
        elif reply:
            parting = now.parting
            for step, theta, cost in reply:
                if parting is None:
                    heed()
                    method = problem.settings.method
                    state = advance(problem.objective, method, state, step - state.step).end
                    parting = _parting(step, theta, cost, state)
            theirs += reply
            now = SideBySide(steps, theirs[-1][0], _guest(problem, theirs), parting)
            yield now


def _example(problem: Problem, start: State, steps: int) -> Example:
    design, settings = problem.objective.design, problem.settings
    X = np.concatenate([block.X[:-1].T for block in design.blocks])
    w, b = start.theta[:-1], float(start.theta[-1])
    return Example(X, design.y.astype(float), w, b, settings.lam, settings.alpha, steps)


def _parting(step: int, theta: Floats, cost: float, ours: State) -> Parting | None:
    is_near = np.abs(theta - ours.theta) <= 1e-6 * np.abs(ours.theta).max() + 1e-12
    if not is_near[:-1].all():
        return Parting(step, "w", theta[:-1], ours.theta[:-1])
    if not is_near[-1]:
        return Parting(step, "b", theta[-1:], ours.theta[-1:])
    costs = np.array([cost]), np.array([ours.cost])
    return None if agree(*costs) else Parting(step, "J", *costs)


def _guest(problem: Problem, theirs: Stretch) -> Guest:
    """Straight lines join the steps that are known."""
    steps, known_thetas, known_costs = zip(*theirs, strict=True)
    every_step, columns = np.arange(steps[-1] + 1), (*np.transpose(known_thetas), known_costs)
    *thetas, costs = (np.interp(every_step, steps, each) for each in columns)
    return Guest(tr("Your code"), problem, np.transpose(thetas), costs)
