"""Pinned runs and races."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.limits import MAX_ALPHA
from engine.maths.losses import LOSSES
from engine.maths.optimizers import OPTIMIZERS
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.training import Stop, train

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
