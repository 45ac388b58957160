"""Whether some boundary has no point on its wrong side. Then no finite optimum exists."""

from functools import lru_cache

import numpy as np

from engine.arrays import Bools, Floats
from engine.design import Design
from engine.problem.problem import Problem, Split
from engine.terms import Scaling, exponents

# Points this close to a boundary, relative to the data's extent, lie on it.
ON_THE_BOUNDARY = 1e-9
SAMPLE_POINTS = 2_000


def separable_points(problem: Problem) -> Bools:
    """The training points that ever larger weights put ever more surely on their own side.

    All of them if the classes are separable; all but the tied ones if the classes touch; none
    if they overlap.
    """
    return _separable_points(problem.split, problem.settings.terms)


def has_optimum(problem: Problem) -> bool:
    return problem.settings.lam > 0 or not separable_points(problem).any()


def is_separated(problem: Problem, theta: Floats) -> bool:
    """Whether there is no optimum and θ already gets right all the points that can be."""
    if has_optimum(problem):
        return False
    right = [theta.dot(block) < 0 for block in problem.objective().design.blocks]
    return bool(np.concatenate(right)[separable_points(problem)].all())


@lru_cache(maxsize=2)
def _separable_points(split: Split, terms: tuple[int, int]) -> Bools:
    x, y = split.training
    separable = np.zeros(len(y), dtype=bool)
    if len(y) > 2 * SAMPLE_POINTS:
        stride = len(y) // SAMPLE_POINTS
        sample = _whitened(x[:, ::stride], y[::stride], terms)
        # If a sample pins down every weight and overlaps, more points can only overlap more.
        if len(sample) > len(exponents(*terms)) and not _cleared(sample).any():
            return separable
    while not separable.all():
        rest = np.flatnonzero(~separable)
        cleared = _cleared(_whitened(x[:, rest], y[rest], terms))
        if not cleared.any():
            break
        separable[rest[cleared]] = True
    return separable


def _whitened(x: Floats, y: Bools, terms: tuple[int, int]) -> Floats:
    """Orthonormal rows that span the same boundaries as the signed terms."""
    # Moving and stretching x changes no answer, and keeps its high powers distinct.
    centred = np.vstack([x, np.ones(len(y))])
    Scaling.standard([centred]).apply(centred)
    blocks = Design.build(centred, y, *terms, False).blocks
    triangles = np.vstack([np.linalg.qr(block.T, mode="r") for block in blocks])
    _, sizes, directions = np.linalg.svd(triangles, full_matrices=False)
    real = sizes > sizes[0] * 1e-11
    whiten = directions[real] / sizes[real, None]
    return np.hstack([whiten @ blocks.pop(0) for _ in range(len(blocks))])


def _cleared(points: Floats) -> Bools:
    """The points strictly on their side of a boundary that has none on the wrong side.

    Classes overlap exactly when positive weights exist that make the signed points sum to zero
    (Stiemke's lemma). Lawson and Hanson's non-negative least squares seeks weights of at least 1.
    The sum that remains is 0, or has length at least 1 and is itself such a boundary.
    """
    plain_sum = points.sum(axis=1)
    lengths = np.sqrt(np.einsum("ij,ij->j", points, points))
    chosen, extra = np.zeros(0, dtype=np.int64), np.zeros(0)
    for _ in range(100 * len(points)):
        remainder = plain_sum + points[:, chosen] @ extra
        size = np.linalg.norm(remainder)
        if size < 0.5:
            break
        margins: Floats = (remainder / size) @ points / lengths
        margins[chosen] = 0
        worst = int(margins.argmin())
        if margins[worst] >= -ON_THE_BOUNDARY:
            return margins > ON_THE_BOUNDARY
        chosen, extra = np.append(chosen, worst), np.append(extra, 0.0)
        while len(chosen):
            best = np.linalg.lstsq(points[:, chosen], -plain_sum, rcond=1e-14)[0]
            if (best > 0).all():
                extra = best
                break
            # Go toward the unconstrained answer until a weight reaches zero, and drop that one.
            shares = np.where(best > 0, np.inf, extra / np.maximum(extra - best, 1e-300))
            first = shares.argmin()
            extra = np.delete(extra + shares[first] * (best - extra), first)
            chosen = np.delete(chosen, first)
    return np.zeros(points.shape[1], dtype=bool)
