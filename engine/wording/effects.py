"""One weight of the optimum in a sentence."""

import math

import numpy as np

from engine.analysis.statistics.summary import Comparison, NoSummary, Summary, odds
from engine.maths.features import Factor, Input, Terms
from engine.maths.model import sigmoid
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.wording.classes import comparison_name
from engine.wording.coefficients import odds_ratio
from engine.wording.flaws import flaw_in_full, sharing_note
from engine.wording.numbers import number

SAMPLE_POINTS = 2_000
LONGEST_NAME = 30
STEEP = math.log(100)  # Past an odds ratio of 100, a smaller step says more.
PLAIN_YES = ("", "1", "yes", "y", "true", "是", "有")


def effect_in_words(problem: Problem, summary: Summary | NoSummary, row: int) -> str:
    """`row` counts as w, then b. Empty where there is no optimum to speak of."""
    table, terms = summary.table, problem.terms
    event = _event(problem.dataset.names, summary.comparison)
    if not table:
        return ""
    if isinstance(summary, Summary) and row in summary.flaws:
        return flaw_in_full(summary, row)
    if row == terms.count:
        b = table["estimate"][-1:]
        sentence = tr(
            "Where every term is 0, the odds of {event} are {odds}: a probability of {probability}."
        )
        return sentence.format(
            event=event, odds=number(odds(b)[0], 3), probability=number(sigmoid(b)[0], 3)
        )
    term = terms.products[row]
    # With a penalty, a constant term is not among the flaws.
    if summary.deviations[row] == 0 and all(factor.level is None for factor in term):
        name = shortened(terms.names[row], LONGEST_NAME)
        return tr("Every point has the same {names}.").format(names=name)
    if problem.settings.lam and table["estimate"][row] == 0:
        sentence = tr("The weight of {name} is exactly 0, so the model does without it.")
        return sentence.format(name=shortened(terms.names[row], LONGEST_NAME))
    if row in terms.entangled:
        sentence = tr(
            "The weight of {name} means little alone, since other terms change whenever it does. "
            "The data plot shows their joint effect."
        )
        return sentence.format(name=shortened(terms.names[row], LONGEST_NAME))
    steps = [natural_step(problem, factor) for factor in term]
    if len(term) == 1 and steps[0] >= 10 and abs(table["estimate"][row]) * steps[0] > STEEP:
        steps[0] /= 10
    ends = [table[key][row] for key in ("estimate", "low", "high") if key in table]
    ratio, *interval = (odds_ratio(each, 3) for each in odds(np.array(ends) * math.prod(steps)))
    if interval:
        low, high = interval
        ratio = tr("{ratio} (95%: {low} to {high})").format(ratio=ratio, low=low, high=high)
    changes = [_change(problem, factor, step) for factor, step in zip(term, steps, strict=True)]
    where = _partners_at_zero(terms, term[0].column)
    if len(term) == 2:
        sentence = tr("{change} multiplies by {ratio} the odds ratio for {other}.")
    elif where:
        sentence = tr("Where {where}, {change} multiplies the odds of {event} by {ratio}.")
    elif len(terms.features) > 1:
        sentence = tr(
            "{change} multiplies the odds of {event} by {ratio}, other features being equal."
        )
    else:
        sentence = tr("{change} multiplies the odds of {event} by {ratio}.")
    text = sentence.format(
        change=changes[-1], other=changes[0], event=event, ratio=ratio, where=where
    )
    if isinstance(summary, Summary):
        text = f"{text} {sharing_note(summary, row)}".strip()
    return text[0].upper() + text[1:]


def natural_step(problem: Problem, factor: Factor) -> float:
    """A power of ten that is a fair change for this feature: 100 of a balance, 1 of a count."""
    if factor.level is not None:
        return 1.0
    if factor.form.kind == "log":
        return math.log(1.1)
    values = factor.of(problem.points.x[factor.column, :: 1 + len(problem.points) // SAMPLE_POINTS])
    spread = float(values.std()) if len(values) else 0.0
    middle = float(np.ptp(np.quantile(values, [0.25, 0.75]))) if spread else 0.0
    if 0 < 20 * middle < spread:  # A far outlier says nothing of a fair change.
        spread = middle
    # A spread of 0.9 is nearer to 1 than to 0.1.
    step = 10.0 ** math.floor(math.log10(2 * spread)) if spread else 1.0
    return max(step, 1.0) if (values == values.round()).all() else step


def _event(names: Names, comparison: Comparison) -> str:
    if len(names.classes) > 2:
        return comparison_name(names, comparison)
    label, positive = (shortened(name, LONGEST_NAME) for name in (names.label, names.classes[1]))
    if label in ("", "y") or names.labelling.rule:
        return positive if positive.casefold() not in PLAIN_YES else tr("class 1")
    return label if positive.casefold() in PLAIN_YES else f"{label} = {positive}"


def _change(problem: Problem, factor: Factor, step: float) -> str:
    feature, shaped = problem.terms.feature(factor.column), problem.terms.input_of(factor)
    name, form = shortened(shaped.name, LONGEST_NAME), factor.form
    if form.kind == "log":
        return tr("each 10% more of {name}").format(name=shortened(feature.name, LONGEST_NAME))
    if form.is_rule:
        return tr("having {rule} rather than not").format(rule=name)
    if form.kind == "bands":
        band, other = (shortened(shaped.name_at(at)) for at in (factor.level, shaped.reference))
        return tr("having {band} rather than {other}").format(band=band, other=other)
    change = tr("having {name} = {level} rather than {reference}")
    if factor.level is None and problem.points.is_yes_no(factor.column):
        return change.format(name=name, level=1, reference=0)
    if factor.level is None or feature.reference is None:
        size = f"{step:,.0f}" if 1 <= step < 1e10 else f"{step:g}".replace("-", "−")
        return tr("each extra {step} of {name}").format(step=size, name=name)
    level, reference = (
        shortened(feature.level_name(value), LONGEST_NAME)
        for value in (factor.level, feature.reference)
    )
    return change.format(name=name, level=level, reference=reference)


def _partners_at_zero(terms: Terms, column: int) -> str:
    """A weight speaks alone only where the interactions of its feature vanish."""
    conditions: list[str] = []
    for pair in terms.interactions:
        if column in pair:
            conditions += map(_at_zero, terms.feature(pair[1 - pair.index(column)]).inputs)
    return ", ".join(conditions)


def _at_zero(other: Input) -> str:
    if other.form.kind == "bands":
        return shortened(other.name_at(other.reference))
    name = shortened(other.name, LONGEST_NAME)
    value = "0" if other.reference is None else dict(other.levels)[other.reference]
    return f"[{name}] = 0" if other.form.is_rule else f"{name} = {shortened(value, LONGEST_NAME)}"
