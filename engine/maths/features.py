"""How columns become named terms: the x in w·x + b."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise, product
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.forms import PLAIN, Form

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SYMBOL = re.compile("x[₀-₉]+")


class Level(NamedTuple):
    value: float  # what the column holds for it
    name: str


class Shape(NamedTuple):
    form: Form
    name: str  # such as log(weight)


class Factor(NamedTuple):
    """A column's value in some form; or, with a level, 1 where it is that level and 0 elsewhere."""

    column: int
    level: float | None = None
    form: Form = PLAIN

    def of(self, values: Floats) -> Floats:
        values = self.form.of(values)
        return values if self.level is None else (values == self.level).astype(np.float64)


Term = tuple[Factor, ...]  # their product


@dataclass(frozen=True)
class Feature:
    """A column that the model uses. A category has levels, one of which is the reference."""

    column: int
    name: str
    levels: tuple[Level, ...] = ()
    reference: float | None = None
    shapes: tuple[Shape, ...] = ()  # none, for a column that enters as it is
    reference_band: int = 0

    @property
    def is_category(self) -> bool:
        return self.reference is not None

    @property
    def factors(self) -> list[Factor]:
        return [factor for each in self.inputs for factor in each.factors]

    @property
    def inputs(self) -> list["Input"]:
        """One for each of its forms."""
        inputs = []
        for form, name in self.shapes or [Shape(PLAIN, self.name)]:
            levels: tuple[Level, ...] = ()
            reference: float | None = None
            if form.kind == "bands":
                levels = tuple(map(Level._make, enumerate(self.band_names(form))))
                reference = self.reference_band
            elif form == PLAIN:
                levels, reference = self.levels, self.reference
            inputs.append(Input(self.column, form, name, levels, reference))
        return inputs

    def level_name(self, value: float) -> str:
        return dict(self.levels)[value]

    def band_names(self, form: Form) -> list[str]:
        cuts = [f"{cut:.15g}" for cut in form.numbers]
        between = [f"{low}≤{self.name}<{high}" for low, high in pairwise(cuts)]
        return [f"{self.name}<{cuts[0]}", *between, f"{self.name}≥{cuts[-1]}"]


class Input(NamedTuple):
    """A column in one form: what would be a column of its own, if made in a spreadsheet."""

    column: int
    form: Form
    name: str
    levels: tuple[Level, ...]
    reference: float | None

    @property
    def factors(self) -> list[Factor]:
        if self.reference is None:
            return [Factor(self.column, None, self.form)]
        values = (value for value, _ in self.levels if value != self.reference)
        return [Factor(self.column, value, self.form) for value in values]

    @property
    def term_names(self) -> list[str]:
        return [self.name_at(factor.level) for factor in self.factors]

    def value_in(self, level: float) -> float:
        """One that the column may hold in that level or band."""
        cuts = self.form.numbers
        return [math.nextafter(cuts[0], -math.inf), *cuts][int(level)] if cuts else level

    def name_at(self, level: float | None) -> str:
        """Such as log(weight), sex=male or 30≤age<50."""
        if level is None:
            return self.name
        name = dict(self.levels)[level]
        return name if self.form.kind else f"{self.name}={name}"


@dataclass(frozen=True)
class Terms:
    """Each feature's own terms, then the higher degrees, then the interactions."""

    features: tuple[Feature, ...]
    degree: int = 1
    interactions: tuple[tuple[int, int], ...] = ()  # pairs of columns
    yes_no: tuple[int, ...] = ()  # columns of 0 and 1, whose powers would only repeat them
    order: tuple[int, ...] = ()  # the column of each input, if one column's are not side by side

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Keys are compared on every frame, and there may be 200 features."""
        return hash((self.features, self.degree, self.interactions, self.yes_no, self.order))

    @cached_property
    def inputs(self) -> list[Input]:
        if not self.order:
            return [each for feature in self.features for each in feature.inputs]
        waiting = {feature.column: feature.inputs for feature in self.features}
        return [waiting[column].pop(0) for column in self.order]

    @cached_property
    def products(self) -> tuple[Term, ...]:
        terms: list[Term] = [(factor,) for each in self.inputs for factor in each.factors]
        numeric = self._numeric
        for degree in range(2, self.degree + 1):
            terms += filter(self._is_new, combinations_with_replacement(numeric, degree))
        for first, second in self._crossings:
            terms += product(first, second)
        return tuple(terms)

    @cached_property
    def count(self) -> int:
        """Found without listing the terms, of which there may be far too many."""
        own = sum(len(each.factors) for each in self.inputs)
        numeric, yes_no, degree = len(self._numeric), len(self._yes_no), self.degree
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
        """The terms that cannot change alone, as with age and age²."""
        has_powers = self.degree > 1 and not len(self._numeric) == len(self._yes_no) == 1
        twice = {feature.column for feature in self.features if len(feature.shapes) > 1}
        return [
            row
            for row, term in enumerate(self.products)
            if any(f.column in twice or (has_powers and f.level is None) for f in term)
        ]

    @property
    def is_shaped(self) -> bool:
        return any(feature.shapes for feature in self.features)

    def input_of(self, factor: Factor) -> Input:
        inputs = self.feature(factor.column).inputs
        return next(each for each in inputs if each.form == factor.form)

    def unshaped(self, x: Floats) -> tuple[Floats, "Terms"]:
        """The same X, from other columns that each enter as they are."""
        if not self.is_shaped:
            return x, self
        inputs = list(enumerate(self.inputs))
        features = (Feature(n, each.name, each.levels, each.reference) for n, each in inputs)
        pairs = ((self.inputs.index(a), self.inputs.index(b)) for a, b in self._crossed)
        yes_no = (n for n, each in inputs if self._yes_no.intersection(each.factors))
        columns = np.array([each.form.of(x[each.column]) for each in self.inputs])
        return columns, Terms(tuple(features), self.degree, tuple(pairs), tuple(yes_no))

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

    @cached_property
    def _numeric(self) -> list[Factor]:
        return [each.factors[0] for each in self.inputs if each.reference is None]

    @cached_property
    def _yes_no(self) -> set[Factor]:
        plain = set(map(Factor, self.yes_no))
        return {factor for factor in self._numeric if factor.form.is_rule or factor in plain}

    @property
    def _crossed(self) -> list[tuple[Input, Input]]:
        return [
            pair
            for first, second in self.interactions
            for pair in product(self.feature(first).inputs, self.feature(second).inputs)
        ]

    @property
    def _crossings(self) -> list[tuple[list[Factor], list[Factor]]]:
        """The factors on each side of the interactions that the degree does not already give."""
        return [
            (first.factors, second.factors)
            for first, second in self._crossed
            if self.degree == 1 or (first.reference, second.reference) != (None, None)
        ]

    def _is_new(self, term: Term) -> bool:
        return not any(a == b and a in self._yes_no for a, b in pairwise(term))

    def _name(self, term: Term) -> str:
        parts, are_symbols = [], True
        for factor, power in Counter(term).items():
            name = self.input_of(factor).name_at(factor.level)
            if factor.form.kind == "power" and power > 1:
                name = f"({name})"
            are_symbols &= _SYMBOL.fullmatch(name) is not None
            parts.append(name if power == 1 else name + raised(power))
        return ("" if are_symbols else "×").join(parts)


@lru_cache(maxsize=8)
def share_of_others(terms: Terms, columns: tuple[int, int], at: tuple[float, ...]) -> Floats:
    """What all but two columns put into each term, held at these values for frame after frame."""
    x = np.array(at)
    fixed = ([f.of(x[f.column]) for f in t if f.column not in columns] for t in terms.products)
    return np.array([math.prod(factors) for factors in fixed], dtype=np.float64)


def identity(term: Term) -> Term:
    """The same for a×b and b×a."""
    return tuple(sorted(term, key=lambda factor: (factor.column, factor.form)))


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def subscripted(letter: str, number: int) -> str:
    return letter + str(number).translate(_LOWERED)
