"""The update rules. To add one, write its function and list it in OPTIMIZERS.

A rule is pure: it returns the next θ and what it wants to remember. The exported script copies
its source, so it may use nothing but its arguments and NumPy.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats

# What a rule remembers, by name. Each entry has θ's shape, and starts as zeros.
Memory = dict[str, Floats]
Update = Callable[[Floats, Floats, Floats, Memory], tuple[Floats, Memory]]


def plain(theta: Floats, gradient: Floats, alpha: Floats, memory: Memory) -> tuple[Floats, Memory]:
    return theta - alpha * gradient, memory


def momentum(
    theta: Floats, gradient: Floats, alpha: Floats, memory: Memory
) -> tuple[Floats, Memory]:
    v = 0.9 * memory["v"] + gradient
    return theta - alpha * v, {"v": v}


def adam(theta: Floats, gradient: Floats, alpha: Floats, memory: Memory) -> tuple[Floats, Memory]:
    t = memory["t"] + 1
    v = 0.9 * memory["v"] + (1 - 0.9) * gradient
    s = 0.999 * memory["s"] + (1 - 0.999) * gradient * gradient
    # Both averages began at 0, which these divisions make up for.
    v_hat, s_hat = v / (1 - 0.9**t), s / (1 - 0.999**t)
    return theta - alpha * (v_hat / (np.sqrt(s_hat) + 1e-8)), {"v": v, "s": s, "t": t}


@dataclass(frozen=True)
class Optimizer:
    title: str
    update: Update | None  # None for Newton's method, which needs no α but the whole cost
    remembers: tuple[str, ...] = ()
    # From L, the steepest curvature: an α that is sure to settle, and one above which it may not.
    safe_alpha: Callable[[float], float] = lambda curvature: 1 / curvature
    bold_alpha: Callable[[float], float] = lambda curvature: 2 / curvature
    inertia: float = 0.0  # the share of each step that is added to the next
    evens_out_scales: bool = False  # whether a weight moves as far whatever its slope
    serves_l1: bool = False  # whether it reaches that penalty's optimum

    def first_memory(self, size: int) -> Memory:
        return {name: np.zeros(size) for name in self.remembers}


def tr(title: str) -> str:
    """Marks a title for translation, which happens where it is shown."""
    return title


OPTIMIZERS = {
    "gd": Optimizer(tr("Plain descent"), plain, serves_l1=True),
    "momentum": Optimizer(tr("Momentum"), momentum, remembers=("v",), inertia=0.9),
    "adam": Optimizer(
        tr("Adam"),
        adam,
        remembers=("v", "s", "t"),
        # Each weight moves by about α, and so a score by about 2α√L.
        safe_alpha=lambda curvature: 0.1 / math.sqrt(curvature),
        bold_alpha=lambda curvature: 2 / math.sqrt(curvature),
        evens_out_scales=True,
    ),
    "newton": Optimizer(tr("Newton"), None, evens_out_scales=True, serves_l1=True),
}
