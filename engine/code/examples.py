"""The inputs that functions are tried on: m ≠ n, with no zeros and no symmetry."""

from dataclasses import dataclass, replace

import numpy as np

from engine.maths.arrays import Floats


@dataclass(frozen=True, eq=False)
class Example:
    X: Floats  # a row for each point
    y: Floats
    w: Floats
    b: float
    lam: float = 0.0
    alpha: float = 0.3
    steps: int = 20  # Many loops print at every `steps // 10`, which must not be 0.

    @property
    def m(self) -> int:
        return len(self.y)

    @property
    def n(self) -> int:
        return len(self.w)

    @property
    def z(self) -> Floats:
        return self.X @ self.w + self.b

    def of_width(self, n: int | None) -> "Example":
        """With features cut off, or with more, whose weights are small enough to keep z mild."""
        if n is None or n == self.n:
            return self
        more = spread_out(self.m, n)
        X, w = np.hstack([self.X, more.X]), np.append(self.w, more.w / np.sqrt(n))
        return replace(self, X=X[:, :n], w=w[:n])


def example(X: list[list[float]], y: list[int], w: list[float], b: float) -> Example:
    return Example(np.array(X, float), np.array(y, float), np.array(w, float), b)


def spread_out(m: int, n: int) -> Example:
    X = np.sin(np.arange(1.0, m * n + 1) ** 2).reshape(m, n)
    return Example(X, (np.arange(m) % 3 == 0).astype(float), np.cos(np.arange(1.0, n + 1)), 0.4)


# These two decide the verdict. Hand-ins hold outputs for them, so they never change.
FIRST = example(
    [[0.5, 1.5], [1.2, -0.7], [-1.4, 0.3], [2.1, 0.9], [-0.6, -1.8]],
    [1, 0, 0, 1, 1],
    [0.8, -0.45],
    0.35,
)
SECOND = example(
    [[-1.1, 0.4], [0.7, 2.2], [1.9, -1.3], [0.2, 0.6], [-2.3, -0.9], [1.4, 1.7], [-0.8, 1.1]],
    [0, 1, 1, 0, 1, 0, 0],
    [-0.6, 1.1],
    -0.7,
)
DECIDING = (FIRST, SECOND)
PENALISED = tuple(replace(each, lam=lam) for each, lam in zip(DECIDING, (1.5, 4.0), strict=True))
# Every z is between 0 and 1, where it has the logarithms that f has.
MILD = tuple(replace(each, w=each.w / 10, b=0.5) for each in DECIDING)
THREE_FEATURES = spread_out(6, 3)
TAILS = replace(FIRST, w=FIRST.w * 2_000)
TIMED = spread_out(1_000, 2)

# To show a fault by, smallest first.
SMALL = (
    example([[2]], [1], [0.75], -0.5),
    example([[2]], [0], [0.25], -1.5),
    example([[2]], [1], [0.5], -0.25),
    example([[2], [3]], [1, 0], [0.5], -0.5),
    example([[2, 3]], [1], [1.5, -0.5], -0.5),
    example([[2, 3], [1, 4]], [1, 0], [1.5, -0.5], -0.5),
    example([[2, 3], [1, 4], [3, 2]], [1, 0, 0], [1.5, -0.5], -0.5),
)
