"""The model as an equation, with enough digits to work out P by hand."""

import math
from functools import cache, lru_cache

import numpy as np

from engine.maths.features import Factor, Terms, subscripted
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.maths.rules import RELATIONS
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.wording.numbers import to_places

UNBROKEN = "\N{NO-BREAK SPACE}"
# σ is nowhere steeper than ¼, so z within this gives P within 0.001, with some to spare.
Z_TOLERANCE = 0.003
LONGEST_NAME = 120
MOST_SPELT_OUT = 5  # terms, in a brief equation for each class
FORMULAS = {"softmax": "Pₖ = exp(zₖ) / Σ exp(zⱼ)", "one-vs-rest": "fₖ = σ(zₖ)"}


def term_reaches(problem: Problem) -> list[float]:
    """For each term and for b's 1, a size that no point exceeds."""
    return problem.kept_for_any_cost("reaches", lambda: _reaches(problem))


def _reaches(problem: Problem) -> list[float]:
    largest = [1.0] * len(problem.dataset.names.columns)
    if len(problem.points):
        largest = np.abs(problem.points.bounds).max(axis=1).tolist()

    @cache
    def reach_of(factor: Factor) -> float:
        if not factor.form.kind:
            return largest[factor.column]
        return float(np.abs(factor.of(problem.points.x[factor.column])).max(initial=0))

    reaches = [
        math.prod(reach_of(factor) for factor in term if factor.level is None)
        for term in problem.terms.products
    ]
    return [max(reach, 1e-300) if reach else 1.0 for reach in [*reaches, 1.0]]


def weight_places(problem: Problem) -> list[int]:
    """For each weight and b, the decimal places that keep every point's z within the tolerance.

    They follow from the points alone, so a number keeps its width while it is trained.
    """
    # Rounding moves a weight by up to half its last place, and all the errors may add up.
    allowed = 2 * Z_TOLERANCE / (problem.terms.count + 1)
    if problem.is_softmax:  # P follows the difference of two scores.
        allowed /= 2
    return [math.ceil(math.log10(reach / allowed)) for reach in term_reaches(problem)]


def weight_texts(model: Model, problem: Problem, digits: int = 0) -> list[str]:
    """Each weight and then b, for the problem's points. `digits` asks for more significant ones."""
    usual = 5 if problem.parameter_count <= 6 else 3
    texts, least_places = [], weight_places(problem) * len(model.rows)
    for value, needed in zip(model.parameters.tolist(), least_places, strict=True):
        places = max(needed, usual) if abs(value) < 1e4 else needed
        if digits and value and math.isfinite(value):
            places = max(needed, digits - 1 - math.floor(math.log10(abs(value))))
        is_left_out = value == 0 and problem.settings.shrinks  # and not merely small
        texts.append("0" if is_left_out else to_places(value, places))
    return texts


def score_name(names: Names, label: int) -> str:
    """Of one of three or more classes: z₂, or z[Gentoo]."""
    name = names.class_words[label]
    return (
        subscripted("z", int(name)) if name in map(str, range(100)) else f"z[{shortened(name, 30)}]"
    )


def probability_name(names: Names, label: int = 1) -> str:
    """Such as P(y=1) or P(Survived=yes)."""
    column, name = (shortened(each, 30) for each in (names.label, names.class_words[label]))
    if names.labelling.rule:
        return f"P({name})"
    return f"P({column or 'y'}={name})"


@lru_cache(maxsize=4)
def _times_each(terms: Terms) -> list[str]:
    """What follows each weight, and b."""
    names = [shortened(name, LONGEST_NAME).replace(" ", UNBROKEN) for name in terms.names]
    return [*(f"·[{name}]" if RELATIONS.keys() & set(name) else f"·{name}" for name in names), ""]


def summands(model: Model, problem: Problem, digits: int = 0) -> list[str]:
    """The parts of z, each with its sign. No line breaks inside one."""
    weights = weight_texts(model, problem, digits)
    parts: list[str] = []
    for weight, factor in zip(weights, _times_each(model.terms), strict=True):
        sign = "−" if weight.startswith("−") else "+"
        before = f"{sign}{UNBROKEN}" if parts else sign.removeprefix("+")
        parts.append(before + weight.removeprefix("−") + factor)
    return parts


def more_terms(count: int) -> str:
    """Stands for the parts that there is no room for."""
    return tr("… {count} more").format(count=count)


def equation_parts(model: Model, problem: Problem) -> list[str]:
    """What is left out whole where room is short: z's summands, or with more classes equations."""
    if not isinstance(model, MulticlassModel):
        return summands(model, problem)
    if model.terms.count > MOST_SPELT_OUT:
        scores = tr("zₖ = wₖ·x + bₖ for each of {count} classes").format(count=model.class_count)
        return [FORMULAS[model.multiclass], scores]
    *scores_spelt_out, formula = equation(model, problem).split("\n")
    return [formula, *scores_spelt_out]


def equation_of(parts: list[str], names: Names) -> str:
    if len(names.classes) > 2:
        return ",    ".join(parts)
    return f"{probability_name(names)} = σ({' '.join(parts)})"


def equation(model: Model, problem: Problem, digits: int = 0) -> str:
    """By hand it gives P within 0.001 on each of the problem's points.

    Three or more classes have a line for each score, and then one for P.
    """
    if isinstance(model, MulticlassModel):
        lines = (
            f"{score_name(problem.dataset.names, label)} = "
            + " ".join(summands(model.of_class(label), problem, digits))
            for label in range(model.class_count)
        )
        return "\n".join([*lines, FORMULAS[model.multiclass]])
    return equation_of(summands(model, problem, digits), problem.dataset.names)
