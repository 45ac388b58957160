"""The design matrix X, with a row for each parameter and a column for each point, and y."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.features import Terms
from engine.maths.losses import Labels
from engine.maths.scaling import Scaling
from engine.maths.shortcuts import block_slices, each_block
from engine.maths.softmax import OneHot


class Block(NamedTuple):
    """Some of the points. The last row of X is all ones, so that θ·X is w·x + b."""

    X: Floats
    y: Labels


def row_products(left: Floats, right: Floats) -> Floats:
    """left @ right.T, at which BLAS is three times slower than dot products when rows are few."""
    products: Floats = np.vecdot(left[:, None], right) if len(left) <= 6 else left @ right.T
    return products


def labels_of(y: Codes, classes: int) -> Labels:
    return Labels(y == 1) if classes == 2 else OneHot(y, classes)


def _parts(count: int, size: int, classes: int) -> list[slice]:
    """With more classes, the scores and what follows from them take room in the cache too."""
    return block_slices(count, size if classes == 2 else size + 6 * classes)


class Design:
    def __init__(self, stack: Floats, y: Codes, scaling: Scaling, classes: int) -> None:
        """`stack` holds X cut into blocks of equal width, of which the last need not be full."""
        self._stack, self.y, self.scaling = stack, y, scaling
        self.count, self.size, self.classes = len(y), stack.shape[1], classes
        self.parts = _parts(self.count, self.size, classes)
        self.blocks = [
            Block(X[:, : len(y[part])], labels_of(y[part], classes))
            for X, part in zip(stack, self.parts, strict=True)
        ]
        self._shuffle: tuple[tuple[int, int], Ints] | None = None

    @staticmethod
    def build(
        x: Floats,
        y: Codes,
        terms: Terms,
        scale: bool | Scaling,
        rows: Ints | None = None,
        classes: int = 2,
    ) -> "Design":
        """Of these rows of the table, or of all.

        `scale` says whether to standardise, or is the scaling of other points to reuse.
        """

        def expanded(part: slice, X: Floats) -> None:
            terms.expand(x[:, part] if rows is None else x.take(rows[part], axis=1), out=X)

        y = y if rows is None else y[rows]
        design = Design._filled(y, classes, Scaling.none(terms.count), expanded)
        matrices = [X for X, _ in design.blocks]
        if scale is True and matrices:
            scale = Scaling.standard(matrices)
        if isinstance(scale, Scaling):
            each_block(scale.apply, matrices)
            design.scaling = scale
        return design

    @staticmethod
    def _filled(
        y: Codes, classes: int, scaling: Scaling, fill: Callable[[slice, Floats], None]
    ) -> "Design":
        size = len(scaling.mean) + 1
        parts = _parts(len(y), size, classes)
        stack = np.empty((len(parts), size, parts[0].stop if parts else 0))
        design = Design(stack, y, scaling, classes)
        each_block(lambda n: fill(parts[n], design.blocks[n].X), range(len(parts)))
        return design

    def scores(self, theta: Floats) -> Floats:
        """z for every point; with more than two classes, a row for each."""
        weights = self.by_class(theta)
        return np.concatenate([weights.dot(X) for X, _ in self.blocks], axis=-1)

    def by_class(self, theta: Floats) -> Floats:
        """θ in the shape that gives the scores when multiplied by X."""
        return theta if self.classes == 2 else theta.reshape(self.classes, self.size)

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
        return Block(self._stack[blocks, :, places].T, labels_of(self.y[points], self.classes))

    def sample(self, most: int) -> "Design":
        """At most `most` points, the same ones each time."""
        if self.count <= most:
            return self
        chosen = np.sort(np.random.default_rng(0).choice(self.count, most, replace=False))

        def copied(part: slice, X: Floats) -> None:
            X[:] = self.picked(chosen[part]).X

        return Design._filled(self.y[chosen], self.classes, self.scaling, copied)
