"""The lecture's formulas, in pieces that a slip can replace one at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.code.examples import DECIDING, Example
from engine.code.findings import Kind, Values
from engine.maths.arrays import Floats
from engine.maths.model import sigmoid

# Right code often adds 1e-7, or even 1e-5, inside the logarithm.
TOLERANCE = 1e-4
Gradient = Callable[[Floats], Floats]  # of θ, which is w and then b


def cross_entropy(f: Floats, y: Floats) -> Floats:
    return -np.log(np.where(y == 1, f, 1 - f))


def descend(theta: Floats, gradient: Gradient, alpha: float, steps: int) -> Floats:
    for _ in range(steps):
        theta = theta - alpha * gradient(theta)
    return theta


@dataclass(frozen=True)
class Formulas:
    """By default, the right ones."""

    score: Callable[[Example], Floats] = lambda given: given.z
    link: Callable[[Floats], Floats] = sigmoid
    loss: Callable[[Floats, Floats], Floats] = cross_entropy
    error: Callable[[Floats, Floats], Floats] = lambda f, y: f - y
    times_x: bool = True
    mean: Callable[[Floats, Example], Floats] = lambda terms, _: terms.mean(axis=0)
    penalises_b: bool = False
    loop: Callable[[Floats, Gradient, float, int], Floats] = descend

    def values(self, kind: Kind, given: Example) -> Values:
        with np.errstate(all="ignore"):
            if kind == "sigmoid":
                return {"f": self.link(given.z)}
            if kind == "descent":
                theta = self._descended(given)
                return {"w": theta[:-1], "b": theta[-1:]}
            gradient = self._gradient(given)
            return {"J": self._cost(given), "dw": gradient[:-1], "db": gradient[-1:]}

    def _cost(self, given: Example) -> Floats:
        losses = self.loss(self.link(self.score(given)), given.y)
        penalty = given.lam / (2 * given.m) * np.sum(self._penalised(given) ** 2)
        return np.ravel(self.mean(losses, given) + penalty)

    def _gradient(self, given: Example) -> Floats:
        errors = self.error(self.link(self.score(given)), given.y)
        x = np.ones((given.m, given.n + 1))
        if self.times_x:
            x[:, :-1] = given.X
        return self.mean(errors[:, None] * x, given) + given.lam / given.m * self._penalised(given)

    def _penalised(self, given: Example) -> Floats:
        return np.append(given.w, given.b * self.penalises_b)

    def _descended(self, given: Example) -> Floats:
        def gradient(theta: Floats) -> Floats:
            return self._gradient(replace(given, w=theta[:-1], b=theta[-1]))

        return self.loop(np.append(given.w, given.b), gradient, given.alpha, given.steps)


RIGHT = Formulas()
# What each kind of function must return.
PARTS: dict[Kind, tuple[str, ...]] = {
    "sigmoid": ("f",),
    "cost": ("J",),
    "gradient": ("dw", "db"),
    "propagate": ("J", "dw", "db"),
    "descent": ("w", "b"),
}


def agree(theirs: Floats, ours: Floats) -> bool:
    if theirs.shape != ours.shape:
        return False
    return bool(np.all(np.abs(theirs - ours) <= TOLERANCE * np.maximum(np.abs(ours), 1)))


def outputs(kind: Kind, results: Iterable[Values], starts: Iterable[Floats]) -> tuple[float, ...]:
    """For each deciding example: what came back, and the caller's w afterwards."""
    rows = zip(results, starts, strict=True)
    arrays = [each for values, w in rows for each in (*(values[p] for p in PARTS[kind]), w)]
    return tuple(np.concatenate(arrays).tolist())


def are_right(kind: Kind, given: tuple[float, ...]) -> bool:
    """Judges recorded outputs, and runs nothing."""
    results = [RIGHT.values(kind, each) for each in DECIDING]
    return agree(np.array(given), np.array(outputs(kind, results, [each.w for each in DECIDING])))
