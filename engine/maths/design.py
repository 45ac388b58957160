"""The design matrix X, with a row for each parameter and a column for each point, and y."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Bools, Floats, Ints
from engine.maths.features import Terms
from engine.maths.losses import Labels
from engine.maths.scaling import Scaling
from engine.maths.shortcuts import block_slices, each_block


class Block(NamedTuple):
    """Some of the points. The last row of X is all ones, so that θ·X is w·x + b."""

    X: Floats
    y: Labels


def row_products(left: Floats, right: Floats) -> Floats:
    """left @ right.T, at which BLAS is three times slower than dot products when rows are few."""
    products: Floats = np.vecdot(left[:, None], right) if len(left) <= 6 else left @ right.T
    return products


class Design:
    def __init__(self, blocks: list[Block], scaling: Scaling) -> None:
        self.blocks, self.scaling = blocks, scaling
        self.count = sum(X.shape[1] for X, _ in blocks)
        self.size = len(scaling.mean) + 1
        self._shuffle: tuple[tuple[int, int], Ints] | None = None

    @staticmethod
    def build(x: Floats, y: Bools, terms: Terms, scale: bool | Scaling) -> "Design":
        """`scale` says whether to standardise, or is the scaling of other points to reuse."""
        parts = block_slices(len(y), terms.count + 1)
        blocks = each_block(lambda part: Block(terms.expand(x[:, part]), Labels(y[part])), parts)
        matrices = [X for X, _ in blocks]
        if scale is True and blocks:
            scale = Scaling.standard(matrices)
        if not isinstance(scale, Scaling):
            return Design(blocks, Scaling.none(terms.count))
        each_block(scale.apply, matrices)
        return Design(blocks, scale)

    def scores(self, theta: Floats) -> Floats:
        """z for every point."""
        return np.concatenate([theta.dot(X) for X, _ in self.blocks])

    @cached_property
    def y(self) -> Bools:
        return np.concatenate([y.is_one for _, y in self.blocks])

    @cached_property
    def gram(self) -> Floats:
        """X·Xᵀ / m."""
        products = each_block(lambda block: row_products(block.X, block.X), self.blocks)
        gram: Floats = np.sum(products, axis=0) / self.count
        return gram

    @cached_property
    def largest_eigenvalue(self) -> float:
        return float(np.linalg.eigvalsh(self.gram)[-1])

    def shuffled(self, seed: int, epoch: int) -> Ints:
        """The order in which an epoch visits the points. It is kept for that epoch's steps."""
        shuffle = self._shuffle
        if shuffle is None or shuffle[0] != (seed, epoch):
            # Seeding each epoch afresh lets any step be replayed without those before it.
            order = np.random.default_rng([seed, epoch]).permutation(self.count)
            self._shuffle = shuffle = (seed, epoch), order
        return shuffle[1]

    def picked(self, points: Ints) -> Block:
        return Block(self._by_point[points].T, Labels(self.y[points]))

    def sample(self, most: int) -> "Design":
        """At most `most` points, the same ones each time."""
        if self.count <= most:
            return self
        chosen = np.sort(np.random.default_rng(0).choice(self.count, most, replace=False))
        owners, places = np.divmod(chosen, self.blocks[0].X.shape[1])
        X = np.hstack([self.blocks[n].X.take(places[owners == n], 1) for n in np.unique(owners)])
        y = self.y[chosen]
        parts = block_slices(most, self.size)
        return Design([Block(X[:, part].copy(), Labels(y[part])) for part in parts], self.scaling)

    @cached_property
    def _by_point(self) -> Floats:
        return np.concatenate([X.T for X, _ in self.blocks])
