"""Why a row of the coefficient table has no estimate."""

import math
from typing import Literal, NamedTuple

import numpy as np

from engine.analysis.solving.repeats import Repeats
from engine.maths.arrays import Bools
from engine.problem.problem import Problem


class Flaw(NamedTuple):
    kind: Literal["one-class", "separated", "repeats", "constant", "absent"]
    others: tuple[int, ...] = ()  # the terms that it repeats

    @property
    def is_infinite(self) -> bool:
        """Otherwise the term is left out, and counts for no degree of freedom."""
        return self.kind in ("one-class", "separated")


def find_flaws(problem: Problem, everywhere: Repeats, in_overlap: Repeats) -> dict[int, Flaw]:
    """By parameter. The repeats are those on all training points, and on the unseparated ones."""
    flaws, b = {}, problem.terms.count
    for term in everywhere.spare:
        tied = everywhere.tied_to(term)
        if others := tuple(each for each in tied if each not in (term, b)):
            flaws[term] = Flaw("repeats", others)
        else:
            is_level = any(factor.level is not None for factor in problem.terms.products[term])
            flaws[term] = Flaw("absent" if is_level and b not in tied else "constant")
    # The points that overlap hold down all the weights but those that grow for ever.
    growing = (in_overlap.tied_to(term) for term in in_overlap.spare if term not in flaws)
    for each in set().union(*growing):
        is_one_class = each < b and _has_one_class(problem, _occurs(problem, each))
        flaws[each] = Flaw("one-class" if is_one_class else "separated")
    return dict(sorted(flaws.items()))


def one_class_reference(problem: Problem) -> str:
    """Such as "town=A". Every other level is measured against it, and so has no finite weight."""
    for each in problem.terms.inputs:
        if each.reference is not None:
            levels = each.form.of(problem.split.training_column(each.column))
            if _has_one_class(problem, levels == each.reference):
                return each.name_at(each.reference)
    return ""


def _occurs(problem: Problem, term: int) -> Bools:
    x, _ = problem.split.training
    factors = (factor.of(x[factor.column]) != 0 for factor in problem.terms.products[term])
    return np.asarray(math.prod(factors), dtype=bool)


def _has_one_class(problem: Problem, chosen: Bools) -> bool:
    _, y = problem.split.training
    return len(np.unique(y[chosen])) == 1
