"""Pinned runs, races, and naming runs by what differs."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.limits import MAX_ALPHA
from engine.maths.losses import LOSSES
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import tr
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.training import Stop, train
from engine.wording import describe_setting

RaceKind = Literal["alpha", "lam", "optimizer", "loss"]
MOST_PINS = 8


@dataclass(frozen=True, eq=False)
class Pin:
    run: Run
    colour: int
    racing: bool = False  # trains in step with the current run


def pinned(pins: tuple[Pin, ...], run: Run, racing: bool = False) -> tuple[Pin, ...]:
    """With one more, in the first free colour. There must be room."""
    taken = {pin.colour for pin in pins}
    return (*pins, Pin(run, min(set(range(MOST_PINS)) - taken), racing))


def rivals(problem: Problem, kind: RaceKind) -> list[Problem]:
    """The problems to race against this one."""
    alpha = problem.settings.alpha
    values: dict[RaceKind, list[Any]] = {
        "alpha": [alpha * factor for factor in (0.01, 0.1, 10) if 0 < alpha * factor <= MAX_ALPHA],
        "lam": [0.0, 0.1, 1.0, 10.0],
        "optimizer": list(OPTIMIZERS),
        "loss": list(LOSSES),
    }
    others = (problem.changed(**{kind: value}) for value in values[kind])
    return [other for other in others if other != problem]


def train_together(
    run: Run, pins: tuple[Pin, ...], steps: int, stop: Stop, seconds: float = math.inf
) -> tuple[Run, tuple[Pin, ...]]:
    """Train a run and its racing pins so that those which have not ended stay on one step."""
    runs = [run, *(pin.run for pin in pins if pin.racing)]
    if len(runs) == 1:
        return train(run, steps, stop, seconds), pins
    going = [index for index, each in enumerate(runs) if not each.ending]
    goal = min((runs[index].step for index in going), default=0) + steps
    allowed = seconds / max(len(going), 1)
    # The slowest kind of step goes first. The first run that does not end sets the pace.
    for index in sorted(going, key=lambda index: runs[index].problem.settings.first_order):
        if runs[index].step <= goal:
            runs[index] = train(runs[index], goal - runs[index].step, stop, allowed)
            if not runs[index].ending:
                goal, allowed = runs[index].step, math.inf
    racers = iter(runs[1:])
    return runs[0], tuple(replace(pin, run=next(racers)) if pin.racing else pin for pin in pins)


def run_names(runs: list[Run]) -> list[str]:
    """Name each by the settings, points or start in which the runs differ."""
    problems = [run.problem for run in runs]
    first = problems[0].settings
    differing = dict.fromkeys(name for p in problems for name in first.differences(p.settings))
    datasets = list(dict.fromkeys(problem.dataset for problem in problems))
    starts = [run.segments[0].inherited.parameters for run in runs]
    start_keys = [tuple(start) if start.any() else () for start in starts]
    distinct_starts = list(dict.fromkeys(start_keys))
    names = []
    for run, start in zip(runs, start_keys, strict=True):
        parts = [describe_setting(run.problem.settings, name) for name in differing]
        if len(datasets) > 1:
            number = datasets.index(run.problem.dataset)
            parts.append(
                tr("other data {number}").format(number=number) if number else tr("this data")
            )
        if len(distinct_starts) > 1:
            parts.append(tr("start {number}").format(number=distinct_starts.index(start) + 1))
        names.append(", ".join(parts) or tr("step {step:,}").format(step=run.step))
    return names
