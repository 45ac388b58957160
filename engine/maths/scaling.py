"""Standardising: each term to mean 0 and deviation 1, and weights there and back."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.shortcuts import each_block

# Below this spread a term's variance underflows, so it counts as constant.
SMALLEST_SPREAD = 1e-140


@dataclass(frozen=True, eq=False)
class Scaling:
    """The link between the data's units and the space that descent moves in, where θ lives."""

    mean: Floats
    deviation: Floats
    varies: Bools

    @staticmethod
    def none(terms: int) -> "Scaling":
        return Scaling(np.zeros(terms), np.ones(terms), np.ones(terms, dtype=bool))

    @staticmethod
    def standard(blocks: list[Floats]) -> "Scaling":
        """For these expanded points."""
        terms = [block[:-1] for block in blocks]
        count = sum(block.shape[1] for block in terms)
        lows, highs, sums, squares = np.array(each_block(_summary, terms)).transpose(1, 0, 2)
        low = lows.min(axis=0)
        varies = highs.max(axis=0) - low > SMALLEST_SPREAD
        mean = np.where(varies, sums.sum(axis=0) / count, low)
        # The spread within the blocks, plus the spread between them.
        sizes = np.array([[block.shape[1]] for block in terms])
        variance = (squares + sizes * np.square(sums / sizes - mean)).sum(axis=0) / count
        return Scaling(mean, np.where(varies, np.sqrt(variance), 1.0), varies)

    def apply(self, expanded: Floats) -> None:
        """Scale expanded points in place. A constant term becomes 0."""
        expanded[:-1] -= self.mean[:, None]
        expanded[:-1] /= self.deviation[:, None]
        expanded[:-1][~self.varies] = 0

    def to_theta(self, parameters: Floats) -> Floats:
        """From data units. Takes one model, or a row for each of many."""
        w, b = self._parts(parameters)
        shift = (w * self.mean).sum(axis=-1, keepdims=True)
        theta = np.concatenate([w * self.deviation * self.varies, b + shift], axis=-1)
        return theta.reshape(parameters.shape)

    def to_parameters(self, theta: Floats) -> Floats:
        """To data units. Takes one θ, or a row for each of many."""
        with np.errstate(over="ignore", invalid="ignore"):
            scaled, b = self._parts(theta)
            w = scaled / self.deviation
            shift = (w * self.mean).sum(axis=-1, keepdims=True)
            parameters = np.concatenate([w, b - shift], axis=-1).reshape(theta.shape)
        # Close to a blow-up, a finite θ can be out of range in the data's units.
        return parameters if np.isfinite(parameters).all() else np.nan_to_num(parameters)

    def to_data_gradient(self, gradient: Floats) -> Floats:
        """∂J/∂w and ∂J/∂b from ∂J/∂θ, by the chain rule."""
        by_w, by_b = self._parts(gradient)
        with np.errstate(over="ignore"):  # the last step before a blow-up
            return np.hstack([by_w * self.deviation + by_b * self.mean, by_b]).ravel()

    def _parts(self, parameters: Floats) -> tuple[Floats, Floats]:
        """w and b, with a row for each model, or for each class of each."""
        rows = parameters.reshape(-1, len(self.mean) + 1)
        return rows[:, :-1], rows[:, -1:]


def _summary(block: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Each term's least, greatest, sum, and sum of squares about its mean."""
    total = block.sum(axis=1)
    centred = block - total[:, None] / block.shape[1]
    return block.min(axis=1), block.max(axis=1), total, np.vecdot(centred, centred)
