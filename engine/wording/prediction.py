"""One case worked out, with enough digits to redo each step by hand."""

import math
from typing import NamedTuple

from engine.analysis.scoring.prediction import Working
from engine.maths.model import Model
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.wording.equations import UNBROKEN, probability_name, score_name
from engine.wording.names import class_name
from engine.wording.numbers import number, short, to_places

PLACES = 4  # of each product, and of z


class Summand(NamedTuple):
    term: str
    weight: str
    value: str
    product: str


def summands_of(model: Model, working: Working, row: int = 0) -> list[Summand]:
    """Of one score. Each weight has the places that its product needs. b comes last."""
    products = working.products.reshape(model.rows.shape)[row]
    numbers = (model.rows[row].tolist(), working.values.tolist(), products.tolist())
    summands = []
    for name, weight, value, product in zip([*model.terms.names, "b"], *numbers, strict=True):
        size = min(abs(value), 1e300) if abs(value) > 1 else 1
        weight_text = to_places(weight, PLACES + math.ceil(math.log10(size)))
        summands.append(Summand(name, weight_text, short(value, 10), to_places(product, PLACES)))
    return summands


def chain(working: Working, names: Names) -> str:
    """From z to the class. A line breaks only at an arrow."""
    if len(working.scores) > 1:
        highest = tr("{score} is the highest").format(score=score_name(names, working.label))
        chance = probability(float(working.probabilities[working.label]))
        return f"{highest} →{UNBROKEN}{shortened(class_name(names, working.label), 30)} ({chance})"
    name = probability_name(names)
    steps = [
        f"z = {to_places(working.z, PLACES)}",
        tr("odds = exp(z) = {odds}").format(odds=number(working.odds)),
        f"{name if len(name) <= 16 else 'P(y=1)'} = {probability(working.probability)}",
        shortened(class_name(names, working.label), 30),
    ]
    return f" →{UNBROKEN}".join(step.replace(" ", UNBROKEN) for step in steps)


def probability(value: float) -> str:
    """Three digits, and more where those would round to certainty."""
    nines = -math.floor(math.log10(1 - value)) if 0.999 < value < 1 else 0
    return number(value, max(nines + 1, 3))


def interval_words(best: Working, is_reached: bool) -> str:
    """`best` is the case worked out at the optimum, to which alone the interval belongs."""
    if best.interval is None:
        return tr("No interval: the data do not pin down z for such a case.")
    low, high = map(probability, best.interval)
    if is_reached:
        return tr("95% interval: {low} to {high}.").format(low=low, high=high)
    words = tr("The optimum gives {best}, with a 95% interval of {low} to {high}.")
    return words.format(best=probability(best.probability), low=low, high=high)


def outside_words(working: Working, model: Model) -> str:
    if working.beyond_range:
        names = ", ".join(model.terms.feature(column).name for column in working.beyond_range)
        return tr("Outside the data in {names}.").format(names=shortened(names, 40))
    return tr("Outside the data: no point is like this.") if working.is_outside else ""
