"""The update rules. Each is pure: it returns the next θ and what it wants to remember."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.newton import damped_step

MOMENTUM = 0.9
ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8

# (θ, gradient, α, memory, cost, objective) → (θ, memory)
Update = Callable[[Floats, Floats, Floats, Floats, float, Objective], tuple[Floats, Floats]]


def plain(
    theta: Floats, gradient: Floats, alpha: Floats, memory: Floats, _cost: float, _: Objective
) -> tuple[Floats, Floats]:
    return theta - alpha * gradient, memory


def momentum(
    theta: Floats, gradient: Floats, alpha: Floats, velocity: Floats, _cost: float, _: Objective
) -> tuple[Floats, Floats]:
    velocity = MOMENTUM * velocity + gradient
    return theta - alpha * velocity, velocity


def adam(
    theta: Floats, gradient: Floats, alpha: Floats, memory: Floats, _cost: float, _: Objective
) -> tuple[Floats, Floats]:
    first, second = ADAM_DECAYS
    updates = float(memory[2, 0]) + 1
    mean = first * memory[0] + (1 - first) * gradient
    square = second * memory[1] + (1 - second) * gradient * gradient
    spread = np.sqrt(square / (1 - second**updates)) + ADAM_EPSILON
    step = mean / (1 - first**updates) / spread
    return theta - alpha * step, np.array([mean, square, memory[2] + 1])


def newton(
    theta: Floats, gradient: Floats, _: Floats, memory: Floats, cost: float, objective: Objective
) -> tuple[Floats, Floats]:
    return damped_step(objective, theta, cost, gradient), memory


@dataclass(frozen=True)
class Optimizer:
    update: Update
    # The memory's shape is this followed by the number of parameters. It starts as zeros.
    memory_rows: tuple[int, ...] = (0,)
    # First-order rules take a learning rate and work on mini-batches.
    first_order: bool = True


OPTIMIZERS = {
    "gd": Optimizer(plain),
    "momentum": Optimizer(momentum, ()),
    "adam": Optimizer(adam, (3,)),
    "newton": Optimizer(newton, first_order=False),
}
