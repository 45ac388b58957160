"""Pinned runs and races."""

import math
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal

from engine.limits import MAX_ALPHA
from engine.maths.losses import LOSSES
from engine.maths.model import Model
from engine.maths.optimizers import OPTIMIZERS
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.training import Stop, train

RaceKind = Literal["alpha", "lam", "optimizer", "loss"]
MOST_PINS = 8
TRIAL_STEPS = 48
TRIAL_WORK = 4_000_000  # numbers that the search for too high a rate may touch


@dataclass(frozen=True, eq=False)
class Pin:
    run: Run
    colour: int
    racing: bool = False  # trains in step with the current run


def pinned(pins: tuple[Pin, ...], run: Run, racing: bool = False) -> tuple[Pin, ...]:
    """With one more, in the first free colour. There must be room."""
    taken = {pin.colour for pin in pins}
    return (*pins, Pin(run, min(set(range(MOST_PINS)) - taken), racing))


def resting(pins: tuple[Pin, ...]) -> tuple[Pin, ...]:
    """An edit ends a race, since the runs would then differ in more than one thing.

    A racer that is still at the start has nothing to show, and never will.
    """
    kept = (pin for pin in pins if pin.run.step or not pin.racing)
    return tuple(replace(pin, racing=False) if pin.racing else pin for pin in kept)


def swapped_together(run: Run, pins: tuple[Pin, ...]) -> tuple[Run, tuple[Pin, ...]]:
    """With the two classes swapped in every run that has them, so that class 1 means one thing."""
    swapped = cache(Dataset.with_classes_swapped)  # Runs that shared their points still do.

    def mirrored(each: Run) -> Run:
        problem, model = each.problem, each.model
        if problem.dataset.names.classes != run.problem.dataset.names.classes:
            return each
        threshold = min(max(round(1 - problem.settings.threshold, 15), 1e-15), 1 - 1e-15)
        problem = problem.with_dataset(swapped(problem.dataset)).changed(threshold=threshold)
        return each.edited(problem, Model(0.0 - model.parameters, model.terms))

    return mirrored(run), tuple(replace(pin, run=mirrored(pin.run)) for pin in pins)


def entrants(problem: Problem, kind: RaceKind) -> list[Problem]:
    """The problems to race against this one."""
    values: dict[RaceKind, list[Any]] = {
        "alpha": _rival_rates(problem) if kind == "alpha" else [],
        "lam": [0.0, 0.1, 1.0, 10.0],
        "optimizer": list(filter(problem.settings.allows, OPTIMIZERS)),
        "loss": list(LOSSES) if problem.class_count == 2 else [],
    }
    others = (problem.changed(**{kind: value}) for value in values[kind])
    return [other for other in others if other != problem]


def _rival_rates(problem: Problem) -> list[float]:
    alpha = problem.settings.alpha
    high = _too_high_rate(problem)
    rates = (alpha / 10, alpha * 10, high) if high > alpha * 10 else (alpha / 100, alpha / 10, high)
    return [rate for rate in rates if 0 < rate <= MAX_ALPHA]


def _too_high_rate(problem: Problem) -> float:
    """A round rate, above this one, at which the cost goes on bouncing.

    Passing 2 / L is not enough: the valley is flatter near the optimum, so rates are tried.
    """
    alpha = problem.settings.alpha
    if not problem.split.trainable:
        return alpha * 10
    least = max(2 / problem.objective.steepest_curvature(), 1.5 * alpha)
    rounded = (float(f"{digit}e{power}") for power in range(-60, 7) for digit in (1, 2, 5))
    rates = [rate for rate in rounded if least < rate <= MAX_ALPHA][:9] or [alpha * 10]
    overshooting = []
    if len(rates) > 1 and len(rates) * TRIAL_STEPS * problem.step_cost <= TRIAL_WORK:
        for rate in rates:
            trial = train(Run.start(problem.changed(alpha=rate, batch=0)), TRIAL_STEPS)
            rises = [later > 1.05 * earlier for earlier, later in pairwise(trial.recent_costs)]
            if trial.ending or sum(rises[TRIAL_STEPS // 2 :]) > 2:
                return rate
            if any(rises):
                overshooting.append(rate)
    # Where the points can be separated, a huge rate can overshoot at first and still settle.
    return overshooting[0] if overshooting else rates[min(5, len(rates) - 1)]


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
