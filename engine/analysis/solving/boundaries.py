"""The search for a boundary that has no point on its wrong side."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.analysis.solving.centring import FLAT, Centring, principal_axes, unit_points
from engine.maths.arrays import Bools, Floats, Ints
from engine.maths.features import Terms
from engine.messages import Progress

# Points this close to a boundary, relative to the data's extent, lie on it.
ON_THE_BOUNDARY = 1e-9
SAMPLE_POINTS = 2_000


class Margins(NamedTuple):
    """Signed points, each of which is on its side when its score is above 0."""

    total: Floats  # their sum
    columns: Callable[[Ints], Floats]  # some of them
    along: Callable[[Floats], Floats]  # each one's score for these weights, over its length

    @staticmethod
    def of(points: Floats) -> "Margins":
        lengths = np.sqrt(np.einsum("ij,ij->j", points, points))
        return Margins(
            points.sum(axis=1), lambda some: points[:, some], lambda w: w @ points / lengths
        )


def separable_of(x: Floats, y: Bools, terms: Terms, progress: Progress) -> Bools:
    separable = np.zeros(len(y), dtype=bool)
    # A sample comes first, because it is quick and usually settles the matter.
    sampled = len(y) > 2 * SAMPLE_POINTS
    while not separable.all():
        rest = np.flatnonzero(~separable)[:: len(y) // SAMPLE_POINTS if sampled else 1]
        points = whitened(x[:, rest], terms, progress)
        points *= np.where(y[rest], 1, -1)
        cleared = cleared_of(Margins.of(points), 0.5, progress)
        # Points that pin down every weight and overlap leave no boundary for the others either.
        # This also undoes an earlier round that took a high power of a thin overlap for zero.
        if not cleared.any() and len(points) > terms.count:
            return np.zeros(len(y), dtype=bool)
        if sampled:
            sampled = False
        elif cleared.any():
            separable[rest[cleared]] = True
        else:
            break
    return separable


def _round_cloud(x: Floats, terms: Terms) -> Floats:
    """x moved, stretched and perhaps turned into a round cloud, whose powers stay distinct."""
    centred, numeric = Centring.of(x, terms).apply(x), terms.numeric_columns
    # Turning keeps the same boundaries only if the terms are all the products up to a degree.
    if terms.degree == 1 or len(numeric) < 2 or terms.interactions or terms.yes_no:
        return centred
    cloud = centred[numeric]
    reach = 1 + np.linalg.norm(cloud, axis=0)
    about_mean = cloud - cloud.mean(axis=1, keepdims=True)
    turned = np.linalg.eigh(about_mean @ about_mean.T).eigenvectors.T @ cloud
    turned -= np.sort(turned, axis=1)[:, [turned.shape[1] // 2]]
    turned[np.abs(turned) < 1e-12 * reach] = 0  # What was equal stays so.
    turned[(np.abs(turned) < ON_THE_BOUNDARY * reach).all(axis=1)] = 0
    centred[numeric] = turned
    return Centring.of(centred, terms).apply(centred)


def whitened(x: Floats, terms: Terms, progress: Progress) -> Floats:
    """Orthonormal rows that span the same boundaries as the terms."""
    x, terms = terms.unshaped(x)
    blocks = unit_points(_round_cloud(x, terms), terms)
    lengths, directions = principal_axes(blocks, terms.count + 1, progress)
    real = lengths > FLAT * lengths[0]
    whiten = directions[real] / lengths[real, None]
    return np.hstack([whiten @ blocks.pop(0) for _ in range(len(blocks))])


def cleared_of(points: Margins, shortest: float, progress: Progress) -> Bools:
    """The points strictly on their side of a boundary that has none on the wrong side.

    Classes overlap exactly when positive weights exist that make the signed points sum to zero
    (Stiemke's lemma). Lawson and Hanson's non-negative least squares seeks weights of at least 1.
    The sum that remains is 0, or is itself such a boundary. One below `shortest` counts as 0: for
    orthonormal points, a boundary has length at least 1.
    """
    chosen: Ints = np.zeros(0, dtype=np.int64)
    extra: Floats = np.zeros(0)
    for _ in range(100 * len(points.total)):
        progress(0.0)
        remainder = points.total + points.columns(chosen) @ extra
        size = np.sqrt(remainder.dot(remainder))
        if size < shortest:
            break
        margins = points.along(remainder / size)
        margins[chosen] = 0
        worst = int(margins.argmin())
        if margins[worst] >= -ON_THE_BOUNDARY:
            return margins > ON_THE_BOUNDARY
        before = chosen
        chosen, extra = np.append(chosen, worst), np.append(extra, 0.0)
        while len(chosen):
            best = np.linalg.lstsq(points.columns(chosen), -points.total, rcond=1e-14)[0]
            if (best > 0).all():
                extra = np.asarray(best, dtype=np.float64)
                break
            # Go toward the unconstrained answer until a weight reaches zero, and drop that one.
            shares = np.where(best > 0, np.inf, extra) / np.maximum(extra - best, 1e-300)
            first = shares.argmin()
            extra = np.delete(extra + shares[first] * (best - extra), first)
            chosen = np.delete(chosen, first)
        if np.array_equal(chosen, before):
            break  # Rounding has turned the new point away, and would do so in every round.
    return np.zeros(len(points.along(points.total)), dtype=bool)
