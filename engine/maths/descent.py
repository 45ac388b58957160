"""The training loop. The window, `fit`, lessons and exports all step through `advance`."""

import math
from dataclasses import dataclass
from time import perf_counter
from typing import Protocol

import numpy as np

from engine.maths.arrays import Floats, Ints
from engine.maths.design import Design
from engine.maths.lasso import shrink
from engine.maths.lasso_newton import newton_l1
from engine.maths.newton import newton
from engine.maths.optimizers import Memory, Optimizer


class Trainable(Protocol):
    """All that the loop asks of a cost. θ is one flat list, whatever the model."""

    design: Design
    shrinkage: Floats | None

    def cost_and_gradient(self, theta: Floats) -> tuple[float, Floats]: ...
    def batch_gradient(self, theta: Floats, points: Ints) -> Floats: ...
    def hessian(self, theta: Floats) -> Floats: ...
    def hessian_bound(self) -> Floats: ...


@dataclass(frozen=True, slots=True)
class Method:
    """How each step is made."""

    optimizer: Optimizer
    alpha: float = 0.1
    batch_size: int = 0  # 0 is every point
    seed: int = 0

    def uses_batches(self, count: int) -> bool:
        return self.optimizer.update is not None and 0 < self.batch_size < count

    def batch(self, design: Design, step: int) -> Ints:
        """The training points that the update after `step` looks at."""
        size = self.batch_size
        epoch, position = divmod(step, math.ceil(design.count / size))
        return design.shuffled(self.seed, epoch)[position * size : (position + 1) * size]


@dataclass(frozen=True, eq=False, slots=True)
class State:
    """The model after `step` updates, with all that the next update depends on."""

    step: int
    theta: Floats
    memory: Memory
    cost: float
    gradient: Floats


@dataclass(frozen=True, eq=False)
class Steps:
    """θ and the cost after each of some steps, and the state after the last."""

    thetas: list[Floats]
    costs: list[float]
    end: State
    blew_up: bool


def state_at(objective: Trainable, step: int, theta: Floats, memory: Memory) -> State:
    with np.errstate(all="ignore"):
        cost, gradient = objective.cost_and_gradient(theta)
    return State(step, theta, memory, math.inf if math.isnan(cost) else cost, gradient)


def advance(
    objective: Trainable, method: Method, start: State, steps: int, deadline: float = math.inf
) -> Steps:
    """Make `steps` updates; fewer if the weights blow up or `perf_counter` passes `deadline`."""
    update, alpha = method.optimizer.update, np.array(method.alpha)
    shrinkage = objective.shrinkage
    batched = method.uses_batches(objective.design.count)
    theta, memory, cost, gradient = start.theta, start.memory, start.cost, start.gradient
    thetas: list[Floats] = []
    costs: list[float] = []
    blew_up = False
    with np.errstate(all="ignore"):
        for step in range(start.step, start.step + steps):
            if update:
                slope = gradient
                if batched:
                    slope = objective.batch_gradient(theta, method.batch(objective.design, step))
                new_theta, new_memory = update(theta, slope, alpha, memory)
                if shrinkage is not None:
                    new_theta = shrink(new_theta, alpha * shrinkage)  # L1: by αλ/m
                new_cost, new_gradient = objective.cost_and_gradient(new_theta)
            else:
                new_theta, new_cost, new_gradient = _newton_step(objective, theta, cost, gradient)
                new_memory = memory
            if not new_cost < math.inf:
                blew_up = True
                break
            theta, memory, cost, gradient = new_theta, new_memory, new_cost, new_gradient
            thetas.append(theta)
            costs.append(cost)
            if perf_counter() > deadline:
                break
    end = State(start.step + len(costs), theta, memory, cost, gradient)
    return Steps(thetas, costs, end, blew_up)


def _newton_step(
    objective: Trainable, theta: Floats, cost: float, gradient: Floats
) -> tuple[Floats, float, Floats]:
    if not np.isfinite(gradient).all():
        return theta, math.inf, gradient
    hessian, bound = objective.hessian(theta), objective.hessian_bound()
    known = theta, cost, gradient, hessian, bound, objective.cost_and_gradient
    shrinkage = objective.shrinkage
    return newton(*known) if shrinkage is None else newton_l1(*known, shrinkage)
