"""The coefficient table's numbers, and why a table or a test is not given."""

import math
from collections.abc import Callable

import numpy as np

from engine.analysis.statistics.nesting import ModelComparison, NotNested, RatioTest
from engine.analysis.statistics.summary import NoSummary
from engine.maths.features import Terms
from engine.messages import listing, shortened, tr
from engine.wording.numbers import number, to_places

SMALLEST_P = 1e-300


def figure(value: float, digits: int = 4) -> str:
    """A table has no room for the 0 in e−06. An exact 0 must not look like a rounded one."""
    return number(value, digits).replace("e−0", "e−").replace("e+0", "e+") if value else "0"


def p_value(p: float) -> str:
    return "<1e−300" if p < SMALLEST_P else figure(p, 3 if p >= 1e-4 else 2)


def odds_ratio(ratio: float, digits: int = 4) -> str:
    """Near 1 it is the distance from 1 that matters, so two digits of that are kept."""
    if 0 < abs(ratio - 1) < 0.1:
        places = 1 - math.floor(math.log10(abs(ratio - 1)))
        return to_places(ratio, min(max(places, digits - (ratio > 1)), 9))
    return figure(ratio, digits)


def two_places(value: float) -> str:
    return to_places(value, 2)


def deviance(value: float) -> str:
    """That of a few grouped rows can be small, and then needs more places."""
    return to_places(value, 2 if value >= 1 else 4)


# For each column of a summary's table.
CELL_TEXT: dict[str, Callable[[float], str]] = {
    "estimate": figure,
    "se": figure,
    "z": two_places,
    "p": p_value,
    "low": figure,
    "high": figure,
    "odds_ratio": odds_ratio,
    "odds_low": odds_ratio,
    "odds_high": odds_ratio,
}


def p_is(p: float) -> str:
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def ratio_test(test: RatioTest) -> str:
    return f"χ²({test.degrees}) = {two_places(test.statistic)}, {p_is(test.p)}"


def why_no_summary(summary: NoSummary, terms: Terms) -> str:
    sentence = {
        "untrainable": tr("Estimates need training points of both classes."),
        "empty-class": tr("Estimates need training points of every class."),
        "one-vs-rest": tr("One-vs-rest has no likelihood as a whole. Softmax has."),
        "many-classes": tr("This is for two classes only."),
        "squared": tr("No standard errors: they hold for cross-entropy, not for squared error."),
        "penalty": tr(
            "No standard errors: the penalty λ pulls the weights towards 0, so intervals "
            "around them would mislead."
        ),
        "separation": tr(
            "No estimates: the classes are separated, so there is no finite weight for {names}."
        ),
        "unknown": tr(
            "No estimates: rounding hides the optimum. The values are too extreme for these terms."
        ),
    }[summary.reason]
    names = listing((terms.names[term] for term in summary.terms), most=8, longest=30)
    text = sentence.format(names=names)
    if summary.optimum and len(zeros := np.flatnonzero(summary.optimum.model.w == 0)):
        left_out = tr("Exactly 0 at the optimum, {count} of {total}: {names}.")
        names = listing((terms.names[term] for term in zeros), most=8, longest=30)
        text = f"{left_out.format(count=len(zeros), total=terms.count, names=names)} {text}"
    if summary.blames_reference:
        text += " " + tr("With another reference class, those that overlap can be compared.")
    if summary.giveaway:
        hint = tr("“{name}” alone tells them apart: leave it out if it restates the label.")
        text += " " + hint.format(name=shortened(summary.giveaway, 30))
    return text


def comparison_in_words(found: ModelComparison) -> str:
    """Against another model."""
    if isinstance(found, RatioTest):
        return ratio_test(found)
    if isinstance(found, NotNested):
        text = tr("not nested; its AIC is {other} and this model's is {own}. Lower is better")
        return text.format(other=two_places(found.other_aic), own=two_places(found.aic))
    return {
        "other-rows": tr("no test, since it has other rows"),
        "no-summary": tr("no test, since it has no maximum-likelihood fit"),
        "same-model": tr("the same model; add or remove a term to test it"),
    }[found]
