"""The same models in kinder units, for data that defeats standardising.

Standardised, the powers of a year are all but the same column, and one far outlier squeezes the
other points onto one spot. Moving each feature to its median before it is expanded avoids both.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.features import Terms, identity
from engine.maths.scaling import SMALLEST_SPREAD
from engine.maths.shortcuts import block_slices
from engine.messages import Progress, no_progress

SAMPLE_POINTS = 4_000
# A direction this much shorter than the longest is only rounding.
FLAT = 1e-11


@dataclass(frozen=True, eq=False)
class Centring:
    """A middle and a spread for each column. Those of a category are 0 and 1."""

    middle: Floats
    spread: Floats

    @staticmethod
    def of(x: Floats, terms: Terms) -> "Centring":
        """A shaped column is left alone. To centre its forms, pass what `unshaped` gives."""
        middle, spread = np.zeros(len(x)), np.ones(len(x))
        for column in terms.numeric_columns:
            if terms.feature(column).shapes:
                continue
            sample = np.sort(x[column, :: 1 + x.shape[1] // SAMPLE_POINTS])
            middle[column] = sample[len(sample) // 2]
            distances = np.abs(sample - middle[column])
            if not distances.any():  # The sample can miss a rare value.
                distances = np.abs(x[column] - middle[column])
            distances = np.sort(distances[distances > SMALLEST_SPREAD])
            spread[column] = distances[len(distances) // 2] if len(distances) else np.inf
        return Centring(middle, spread)

    def apply(self, x: Floats) -> Floats:
        # A sixth power of a value at this limit can still be squared.
        return np.clip((x - self.middle[:, None]) / self.spread[:, None], -1e25, 1e25)

    def to_data_units(self, terms: Terms) -> Floats:
        """The matrix that takes a model of the centred columns to one of the data's own."""
        positions = terms.positions | {(): terms.count}
        matrix = np.zeros((terms.count + 1, terms.count + 1))
        for term, source in positions.items():
            # Multiply out each (x − middle) / spread, taking either its x or its constant.
            for takes_x in product((True, False), repeat=len(term)):
                weight = 1.0
                for (column, *_), is_taken in zip(term, takes_x, strict=True):
                    weight *= (1 if is_taken else -self.middle[column]) / self.spread[column]
                taken = (factor for factor, is_taken in zip(term, takes_x, strict=True) if is_taken)
                matrix[positions[identity(tuple(taken))], source] += weight
        return matrix


def unit_points(centred: Floats, terms: Terms) -> list[Floats]:
    """Blocks of expanded points, each point of length 1 so that no outlier drowns the others."""
    parts = block_slices(centred.shape[1], terms.count + 1)
    blocks = [terms.expand(centred[:, part]) for part in parts]
    for block in blocks:
        block /= np.linalg.norm(block, axis=0)
    return blocks


def principal_axes(
    blocks: Iterable[Floats], size: int, progress: Progress = no_progress
) -> tuple[Floats, Floats]:
    """The singular values of the blocks side by side, falling, and a direction in each row."""
    # A QR triangle spans what its blocks do, so one small SVD serves them all.
    triangle = np.zeros((size, size))
    for block in blocks:
        progress(0.0)
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block.T]), mode="r"))
    _, lengths, directions = np.linalg.svd(triangle)
    return lengths, directions


def idle_directions(x: Floats, terms: Terms, progress: Progress = no_progress) -> Floats:
    """A row for each way to change the centred weights that changes no point's score."""
    x, terms = terms.unshaped(x)

    def of(points: Floats) -> Floats:
        blocks = unit_points(Centring.of(points, terms).apply(points), terms)
        lengths, directions = principal_axes(blocks, terms.count + 1, progress)
        return directions.compress(lengths <= FLAT * lengths[0], axis=0)

    # If a sample pins down every weight, so do all the points.
    stride = 1 + x.shape[1] // SAMPLE_POINTS
    idle = of(x[:, ::stride])
    return of(x) if len(idle) and stride > 1 else idle


def undetermined_terms(x: Floats, terms: Terms, progress: Progress = no_progress) -> list[int]:
    """The terms whose weights these points leave open: constant ones, and ones that repeat."""
    if not x.shape[1]:
        return list(range(terms.count))
    shares = np.linalg.norm(idle_directions(x, terms, progress)[:, :-1], axis=0)
    return [int(term) for term in np.flatnonzero(shares > 1e-6)]
