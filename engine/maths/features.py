"""Polynomial terms, and standardising them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.maths.arrays import Bools, Floats

# Below this spread a term's variance underflows, so it counts as constant.
SMALLEST_SPREAD = 1e-140


@cache
def exponents(features: int, degree: int) -> tuple[tuple[int, int], ...]:
    """The powers of x₁ and x₂ in each term, by degree: x₁, x₂, x₁², x₁x₂, x₂², …"""
    return tuple(
        (total - second, second)
        for total in range(1, degree + 1)
        for second in range(total + 1 if features == 2 else 1)
    )


def expand(x: Floats, features: int, degree: int) -> Floats:
    """A row for each term and a last row of ones for b; a column for each point."""
    powers = exponents(features, degree)
    terms = np.ones((len(powers) + 1, x.shape[1]))
    row_of = {power: row for row, power in enumerate(powers)} | {(0, 0): -1}
    for row, (first, second) in enumerate(powers):
        lower, factor = ((first - 1, second), 0) if first else ((0, second - 1), 1)
        np.multiply(terms[row_of[lower]], x[factor], out=terms[row])
    return terms


def term_names(features: int, degree: int) -> list[str]:
    """x₁, x₂, x₁², x₁x₂, …"""
    symbols = ("x₁", "x₂") if features == 2 else ("x", "")
    raised = ["", "", *"²³⁴⁵⁶"]
    return [
        "".join(symbol + raised[n] for symbol, n in zip(symbols, power, strict=True) if n)
        for power in exponents(features, degree)
    ]


def parameter_names(features: int, degree: int) -> list[str]:
    """w₁, w₂, …, b."""
    count = len(exponents(features, degree))
    lowered = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    weights = [f"w{n + 1}".translate(lowered) for n in range(count)] if count > 1 else ["w"]
    return [*weights, "b"]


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
        """Mean 0 and deviation 1 for each term of these expanded points."""
        terms = [block[:-1] for block in blocks]
        count = sum(block.shape[1] for block in terms)
        low = np.min([block.min(axis=1) for block in terms], axis=0)
        varies = np.max([block.max(axis=1) for block in terms], axis=0) - low > SMALLEST_SPREAD
        mean = np.where(varies, sum(block.sum(axis=1) for block in terms) / count, low)
        squares = sum(np.square(block - mean[:, None]).sum(axis=1) for block in terms)
        return Scaling(mean, np.where(varies, np.sqrt(squares / count), 1.0), varies)

    def apply(self, expanded: Floats) -> None:
        """Scale expanded points in place. A constant term becomes 0."""
        expanded[:-1] -= self.mean[:, None]
        expanded[:-1] /= self.deviation[:, None]
        expanded[:-1][~self.varies] = 0

    def to_theta(self, parameters: Floats) -> Floats:
        """From data units. Takes one model, or a row for each of many."""
        w, b = parameters[..., :-1], parameters[..., -1:]
        shift = (w * self.mean).sum(axis=-1, keepdims=True)
        return np.concatenate([w * self.deviation * self.varies, b + shift], axis=-1)

    def to_parameters(self, theta: Floats) -> Floats:
        """To data units. Takes one θ, or a row for each of many."""
        with np.errstate(over="ignore", invalid="ignore"):
            w = theta[..., :-1] / self.deviation
            shift = (w * self.mean).sum(axis=-1, keepdims=True)
            parameters = np.concatenate([w, theta[..., -1:] - shift], axis=-1)
        # Close to a blow-up, a finite θ can be out of range in the data's units.
        return parameters if np.isfinite(parameters).all() else np.nan_to_num(parameters)

    def to_data_gradient(self, gradient: Floats) -> Floats:
        """∂J/∂w and ∂J/∂b from ∂J/∂θ, by the chain rule."""
        by_w, by_b = gradient[:-1], gradient[-1]
        with np.errstate(over="ignore"):  # the last step before a blow-up
            return np.append(by_w * self.deviation + by_b * self.mean, by_b)
