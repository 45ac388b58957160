"""How columns become named terms: the x in w·x + b."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, pairwise, product
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Floats

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SYMBOL = re.compile("x[₀-₉]+")


class Level(NamedTuple):
    value: float  # what the column holds for it
    name: str


class Factor(NamedTuple):
    """A column's value; or, with a level, 1 where the column holds that level and 0 elsewhere."""

    column: int
    level: float | None = None

    def of(self, values: Floats) -> Floats:
        return values if self.level is None else (values == self.level).astype(np.float64)


Term = tuple[Factor, ...]  # their product


@dataclass(frozen=True)
class Feature:
    """A column that the model uses. A category has levels, one of which is the reference."""

    column: int
    name: str
    levels: tuple[Level, ...] = ()
    reference: float | None = None

    @property
    def is_category(self) -> bool:
        return self.reference is not None

    @property
    def factors(self) -> list[Factor]:
        if not self.is_category:
            return [Factor(self.column)]
        return [Factor(self.column, value) for value, _ in self.levels if value != self.reference]

    def level_name(self, value: float) -> str:
        return dict(self.levels)[value]


@dataclass(frozen=True)
class Terms:
    """Each feature's own terms, then the higher degrees, then the interactions."""

    features: tuple[Feature, ...]
    degree: int = 1
    interactions: tuple[tuple[int, int], ...] = ()  # pairs of columns
    yes_no: tuple[int, ...] = ()  # columns of 0 and 1, whose powers would only repeat them

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Keys are compared on every frame, and there may be 200 features."""
        return hash((self.features, self.degree, self.interactions, self.yes_no))

    @cached_property
    def products(self) -> tuple[Term, ...]:
        terms: list[Term] = [(factor,) for each in self.features for factor in each.factors]
        numeric = [Factor(column) for column in self.numeric_columns]
        for degree in range(2, self.degree + 1):
            terms += filter(self._is_new, combinations_with_replacement(numeric, degree))
        for first, second in self._crossings:
            terms += product(first, second)
        return tuple(terms)

    @cached_property
    def count(self) -> int:
        """Found without listing the terms, of which there may be far too many."""
        own = sum(len(feature.factors) for feature in self.features)
        numeric, yes_no, degree = len(self.numeric_columns), len(self.yes_no), self.degree
        up_to_degree = sum(
            math.comb(yes_no, taken) * math.comb(numeric - yes_no + degree - taken, degree - taken)
            for taken in range(degree + 1)
        )
        higher = up_to_degree - numeric - 1
        return own + higher + sum(len(first) * len(second) for first, second in self._crossings)

    @cached_property
    def columns(self) -> tuple[int, ...]:
        return tuple(feature.column for feature in self.features)

    @property
    def numeric_columns(self) -> list[int]:
        return [feature.column for feature in self.features if not feature.is_category]

    @cached_property
    def entangled(self) -> list[int]:
        """The terms that the degree keeps from changing alone, as with age and age²."""
        if self.degree == 1 or len(self.numeric_columns) == len(self.yes_no) == 1:
            return []
        return [n for n, term in enumerate(self.products) if any(f.level is None for f in term)]

    def feature(self, column: int) -> Feature:
        return self.features[self.columns.index(column)]

    @cached_property
    def names(self) -> list[str]:
        """Such as x₁²x₂, age², sex=male and age×sex=male."""
        return [self._name(term) for term in self.products]

    @cached_property
    def parameter_names(self) -> list[str]:
        """w₁, w₂, …, b."""
        weights = [subscripted("w", number) for number in range(1, self.count + 1)]
        return [*(["w"] if self.count == 1 else weights), "b"]

    @cached_property
    def positions(self) -> dict[Term, int]:
        """Where each term is, by its `identity`."""
        return {identity(term): row for row, term in enumerate(self.products)}

    def expand(self, x: Floats, out: Floats | None = None) -> Floats:
        """X: a row for each term and a last row of ones for b. `x` has a row for each column."""
        expanded = np.empty((self.count + 1, x.shape[1])) if out is None else out
        expanded[-1] = 1
        known: dict[Term, Floats] = {(): expanded[-1]}
        for row, term in zip(expanded, self.products, strict=False):
            last = term[-1]
            # The factors before the last always make a term that came earlier.
            np.multiply(known[term[:-1]], last.of(x[last.column]), out=row)
            known[term] = row
        return expanded

    def share_of(self, column: int, values: Floats) -> Floats:
        """What one column puts into each term. A term is the product of all columns' shares."""
        shares = np.ones((self.count, len(values)))
        for row, term in enumerate(self.products):
            for factor in term:
                if factor.column == column:
                    shares[row] *= factor.of(values)
        return shares

    @property
    def _crossings(self) -> list[tuple[list[Factor], list[Factor]]]:
        """The factors on each side of the interactions that the degree does not already give."""
        given = set(self.numeric_columns) if self.degree > 1 else set()
        return [
            (self.feature(first).factors, self.feature(second).factors)
            for first, second in self.interactions
            if not {first, second} <= given
        ]

    def _is_new(self, term: Term) -> bool:
        return not any(a == b and a.column in self.yes_no for a, b in pairwise(term))

    def _name(self, term: Term) -> str:
        parts, are_symbols = [], True
        for factor, power in Counter(term).items():
            feature = self.feature(factor.column)
            name = feature.name
            if factor.level is not None:
                name += f"={feature.level_name(factor.level)}"
            are_symbols &= _SYMBOL.fullmatch(name) is not None
            parts.append(name if power == 1 else name + raised(power))
        return ("" if are_symbols else "×").join(parts)


def identity(term: Term) -> Term:
    """The same for a×b and b×a."""
    return tuple(sorted(term, key=lambda factor: factor.column))


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def subscripted(letter: str, number: int) -> str:
    return letter + str(number).translate(_LOWERED)
