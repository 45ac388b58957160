"""The training loop. The window, `fit`, lessons and exports all step through `advance`."""

import math
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import numpy as np

from engine.maths.arrays import Floats, Ints
from engine.maths.cost import Objective
from engine.maths.optimizers import OPTIMIZERS
from engine.problem.settings import Settings


@dataclass(frozen=True, eq=False, slots=True)
class State:
    """The model after `step` updates, with all that the next update depends on."""

    step: int
    theta: Floats
    memory: Floats
    cost: float
    gradient: Floats


@dataclass(frozen=True, eq=False)
class Steps:
    """Some steps: θ and the cost after each, and the state after the last."""

    thetas: list[Floats]
    costs: list[float]
    end: State
    blew_up: bool


def state_at(objective: Objective, step: int, theta: Floats, memory: Floats) -> State:
    with np.errstate(all="ignore"):
        cost, gradient = objective.cost_and_gradient(theta)
    return State(step, theta, memory, math.inf if math.isnan(cost) else cost, gradient)


def advance(
    objective: Objective, settings: Settings, start: State, steps: int, deadline: float = math.inf
) -> Steps:
    """Make `steps` updates; fewer if the weights blow up or `perf_counter` passes `deadline`."""
    update = OPTIMIZERS[settings.optimizer].update
    alpha = np.array(settings.alpha)
    batched = settings.uses_batches(objective.design.count)
    theta, memory, cost, gradient = start.theta, start.memory, start.cost, start.gradient
    thetas: list[Floats] = []
    costs: list[float] = []
    blew_up = False

    with np.errstate(all="ignore"):
        for step in range(start.step, start.step + steps):
            slope = gradient
            if batched:
                slope = objective.batch_gradient(theta, batch(settings, objective, step))
            next_theta, next_memory = update(theta, slope, alpha, memory, cost, objective)
            next_cost, next_gradient = objective.cost_and_gradient(next_theta)
            if blew_up := not next_cost < math.inf:
                break
            theta, memory, cost, gradient = next_theta, next_memory, next_cost, next_gradient
            thetas.append(theta)
            costs.append(cost)
            if perf_counter() > deadline:
                break

    end = State(start.step + len(costs), theta, memory, cost, gradient)
    return Steps(thetas, costs, end, blew_up)


def batch(settings: Settings, objective: Objective, step: int) -> Ints:
    """The training points that the update after `step` looks at."""
    count, size = objective.design.count, settings.batch
    epoch, position = divmod(step, math.ceil(count / size))
    return _shuffled(count, settings.seed, epoch)[position * size : (position + 1) * size]


@lru_cache(maxsize=2)
def _shuffled(count: int, seed: int, epoch: int) -> Ints:
    # Seeding each epoch afresh lets any step be replayed without those before it.
    return np.random.default_rng([seed, epoch]).permutation(count)
