"""The design matrix X, with a row for each parameter and a column for each point, and y."""

from collections.abc import Callable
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
    def __init__(self, stack: Floats, y: Bools, scaling: Scaling) -> None:
        """`stack` holds X cut into blocks of equal width, of which the last need not be full."""
        self._stack, self.y, self.scaling = stack, y, scaling
        self.count, self.size = len(y), stack.shape[1]
        labels = (Labels(y[part]) for part in block_slices(self.count, self.size))
        self.blocks = [Block(X[:, : len(y.is_one)], y) for X, y in zip(stack, labels, strict=True)]
        self._shuffle: tuple[tuple[int, int], Ints] | None = None

    @staticmethod
    def build(
        x: Floats, y: Bools, terms: Terms, scale: bool | Scaling, rows: Ints | None = None
    ) -> "Design":
        """Of these rows of the table, or of all.

        `scale` says whether to standardise, or is the scaling of other points to reuse.
        """

        def expanded(part: slice, X: Floats) -> None:
            terms.expand(x[:, part] if rows is None else x.take(rows[part], axis=1), out=X)

        design = Design._filled(y if rows is None else y[rows], Scaling.none(terms.count), expanded)
        matrices = [X for X, _ in design.blocks]
        if scale is True and matrices:
            scale = Scaling.standard(matrices)
        if isinstance(scale, Scaling):
            each_block(scale.apply, matrices)
            design.scaling = scale
        return design

    @staticmethod
    def _filled(y: Bools, scaling: Scaling, fill: Callable[[slice, Floats], None]) -> "Design":
        size = len(scaling.mean) + 1
        parts = block_slices(len(y), size)
        design = Design(np.empty((len(parts), size, parts[0].stop if parts else 0)), y, scaling)
        each_block(lambda n: fill(parts[n], design.blocks[n].X), range(len(parts)))
        return design

    def scores(self, theta: Floats) -> Floats:
        """z for every point."""
        return np.concatenate([theta.dot(X) for X, _ in self.blocks])

    @cached_property
    def gram(self) -> Floats:
        """X·Xᵀ / m."""
        products = each_block(lambda block: row_products(block.X, block.X), self.blocks)
        gram: Floats = np.sum(products, axis=0) / self.count
        return gram

    @cached_property
    def lengths(self) -> Floats:
        """Of each row of X. No entry is larger."""
        squares = each_block(lambda block: np.vecdot(block.X, block.X), self.blocks)
        lengths: Floats = np.sqrt(np.sum(squares, axis=0))
        return lengths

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
        blocks, places = np.divmod(points, self._stack.shape[2])
        return Block(self._stack[blocks, :, places].T, Labels(self.y[points]))

    def sample(self, most: int) -> "Design":
        """At most `most` points, the same ones each time."""
        if self.count <= most:
            return self
        chosen = np.sort(np.random.default_rng(0).choice(self.count, most, replace=False))

        def copied(part: slice, X: Floats) -> None:
            X[:] = self.picked(chosen[part]).X

        return Design._filled(self.y[chosen], self.scaling, copied)
