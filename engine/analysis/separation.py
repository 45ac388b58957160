"""Whether some boundary has no point on its wrong side. Then no finite optimum exists."""

from weakref import WeakKeyDictionary

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.design import Design
from engine.maths.features import SMALLEST_SPREAD, exponents
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem, Split

# Points this close to a boundary, relative to the data's extent, lie on it.
ON_THE_BOUNDARY = 1e-9
SAMPLE_POINTS = 2_000

_known: WeakKeyDictionary[Split, dict[tuple[int, int], Bools]] = WeakKeyDictionary()


def separable_points(problem: Problem, progress: Progress = no_progress) -> Bools:
    """The training points that ever larger weights put ever more surely on their own side.

    All of them if the classes are separable; all but the tied ones if the classes touch; none
    if they overlap.
    """
    split, terms = problem.split, problem.settings.terms
    known = _known.setdefault(split, {})
    if terms not in known:
        known[terms] = _separable_points(*split.training, terms, progress)
    return known[terms]


def has_optimum(problem: Problem, progress: Progress = no_progress) -> bool:
    return problem.settings.lam > 0 or not separable_points(problem, progress).any()


def is_separated(problem: Problem, theta: Floats) -> bool:
    """Whether there is no optimum and θ already gets right all the points that can be."""
    if has_optimum(problem):
        return False
    right = [theta.dot(block) < 0 for block in problem.objective().design.blocks]
    return bool(np.concatenate(right)[separable_points(problem)].all())


def _separable_points(x: Floats, y: Bools, terms: tuple[int, int], progress: Progress) -> Bools:
    separable = np.zeros(len(y), dtype=bool)
    # A sample comes first, because it is quick and usually settles the matter.
    sampled = len(y) > 2 * SAMPLE_POINTS
    while not separable.all():
        rest = np.flatnonzero(~separable)[:: len(y) // SAMPLE_POINTS if sampled else 1]
        points = _whitened(x[:, rest], y[rest], terms, progress)
        cleared = _cleared(points, progress)
        # Points that pin down every weight and overlap leave no boundary for the others either.
        # This also undoes an earlier round that took a high power of a thin overlap for zero.
        if not cleared.any() and len(points) > len(exponents(*terms)):
            return np.zeros(len(y), dtype=bool)
        if sampled:
            sampled = False
        elif cleared.any():
            separable[rest[cleared]] = True
        else:
            break
    return separable


def _round_cloud(x: Floats, turn: bool) -> Floats:
    """x moved, stretched and perhaps turned into a round cloud, whose powers stay distinct."""
    centred = x - x[:, :1]  # exactly 0 for a constant feature, which its mean need not give
    centred -= centred.sum(axis=1, keepdims=True) / x.shape[1]
    spread = np.sqrt(np.vecdot(centred, centred) / x.shape[1])
    centred /= np.where(spread > SMALLEST_SPREAD, spread, np.inf)[:, None]
    if not turn:
        return centred
    # The axes of two standardised features are always their sum and their difference.
    axes = np.array([centred[0] + centred[1], centred[0] - centred[1]])
    axes[np.abs(axes).max(axis=1) < ON_THE_BOUNDARY] = 0
    return _round_cloud(axes, False)


def _whitened(x: Floats, y: Bools, terms: tuple[int, int], progress: Progress) -> Floats:
    """Orthonormal rows that span the same boundaries as the signed terms."""
    features, degree = terms
    centred = _round_cloud(x, turn=features == 2 and degree > 1)
    blocks = Design.build(centred, y, *terms, False).blocks
    # A block's QR triangle spans what the block does, so one small SVD serves them all.
    summary = blocks[0].T
    for block in blocks[1:]:
        progress(0.0)
        summary = np.vstack([np.linalg.qr(summary, mode="r"), block.T])
    _, sizes, directions = np.linalg.svd(summary, full_matrices=False)
    real = sizes > sizes[0] * 1e-11
    whiten = directions[real] / sizes[real, None]
    return np.hstack([whiten @ blocks.pop(0) for _ in range(len(blocks))])


def _cleared(points: Floats, progress: Progress) -> Bools:
    """The points strictly on their side of a boundary that has none on the wrong side.

    Classes overlap exactly when positive weights exist that make the signed points sum to zero
    (Stiemke's lemma). Lawson and Hanson's non-negative least squares seeks weights of at least 1.
    The sum that remains is 0, or has length at least 1 and is itself such a boundary.
    """
    plain_sum = points.sum(axis=1)
    lengths = np.sqrt(np.einsum("ij,ij->j", points, points))
    chosen, extra = np.zeros(0, dtype=np.int64), np.zeros(0)
    for _ in range(100 * len(points)):
        progress(0.0)
        remainder = plain_sum + points[:, chosen] @ extra
        size = np.sqrt(remainder.dot(remainder))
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
            shares = np.where(best > 0, np.inf, extra) / np.maximum(extra - best, 1e-300)
            first = shares.argmin()
            extra = np.delete(extra + shares[first] * (best - extra), first)
            chosen = np.delete(chosen, first)
    return np.zeros(points.shape[1], dtype=bool)
