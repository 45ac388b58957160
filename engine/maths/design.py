"""The design matrix: the points' terms, laid out so that a step is quick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.features import Scaling, expand, exponents
from engine.maths.losses import signs

# A block's temporaries stay in the processor's cache.
BLOCK_POINTS = 16_384


def row_products(left: Floats, right: Floats) -> Floats:
    """left @ right.T, at which BLAS is three times slower than dot products when rows are few."""
    products: Floats = np.vecdot(left[:, None], right) if len(left) <= 6 else left @ right.T
    return products


@dataclass(frozen=True, eq=False)
class Design:
    """Blocks with a row for each parameter and a column for each point.

    Each column is multiplied by its point's sign, so `theta @ block` is u (see `losses`), and
    the last row, which would be all ones, holds the signs.
    """

    blocks: list[Floats]
    count: int
    scaling: Scaling

    @staticmethod
    def build(x: Floats, y: Bools, features: int, degree: int, scale: bool | Scaling) -> "Design":
        """`scale` says whether to standardise, or is the scaling of other points to reuse."""
        parts = [slice(start, start + BLOCK_POINTS) for start in range(0, len(y), BLOCK_POINTS)]
        blocks = [expand(x[:, part], features, degree) for part in parts]
        if isinstance(scale, Scaling):
            scaling = scale
        elif scale and blocks:
            scaling = Scaling.standard(blocks)
        else:
            scaling = Scaling.none(len(exponents(features, degree)))
        for block, part in zip(blocks, parts, strict=True):
            if scale:
                scaling.apply(block)
            block *= signs(y[part])
        return Design(blocks, len(y), scaling)

    @cached_property
    def gram(self) -> Floats:
        """AᵀA / m."""
        products = np.array([row_products(block, block) for block in self.blocks])
        gram: Floats = products.sum(axis=0) / self.count
        return gram

    @cached_property
    def largest_eigenvalue(self) -> float:
        return float(np.linalg.eigvalsh(self.gram)[-1])

    @cached_property
    def by_point(self) -> Floats:
        """A row for each point, for picking mini-batches."""
        return np.concatenate([block.T for block in self.blocks])

    def sample(self, most: int) -> "Design":
        """At most `most` points, the same ones each time."""
        if self.count <= most:
            return self
        chosen = np.sort(np.random.default_rng(0).choice(self.count, most, replace=False))
        owners, columns = np.divmod(chosen, BLOCK_POINTS)
        picked = [block[:, columns[owners == n]] for n, block in enumerate(self.blocks)]
        return Design([np.concatenate(picked, axis=1)], most, self.scaling)
