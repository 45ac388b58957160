"""What the tests of a model's fit and of its features say."""

import math

from engine.analysis.statistics.dropping import FeatureTests, Part
from engine.analysis.statistics.goodness import FitTest, Goodness
from engine.analysis.statistics.nesting import RatioTest
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.maths.features import Terms
from engine.messages import shortened, tr
from engine.wording.coefficients import deviance, p_is, p_value, two_places, why_no_summary
from engine.wording.numbers import NO_VALUE, to_places

SELDOM = 0.05


def why_no_checks(summary: NoSummary, terms: Terms) -> str:
    reasons = {
        "penalty": tr("This holds only for a fit without a penalty. Set λ to 0."),
        "squared": tr("This holds for cross-entropy, not for squared error."),
    }
    return reasons.get(summary.reason) or why_no_summary(summary, terms)


def fit_figures(summary: Summary) -> str:
    return tr("BIC {bic}   McFadden's R² {mcfadden}   Nagelkerke's R² {nagelkerke}").format(
        bic=two_places(summary.bic),
        mcfadden=to_places(summary.r2_mcfadden, 4),
        nagelkerke=to_places(summary.r2_nagelkerke, 4),
    )


def fit_test_result(test: FitTest) -> str:
    name = {
        "deviance": tr("Deviance"),
        "pearson": tr("Pearson's χ²"),
        "hosmer-lemeshow": "Hosmer–Lemeshow",
    }[test.kind]
    text = tr("{name} {value} on {degrees:,} df").format(
        name=name, value=deviance(test.statistic), degrees=test.degrees
    )
    return text if math.isnan(test.p) else f"{text}, {p_is(test.p)}"


def fit_test_meaning(test: FitTest, groups: int) -> str:
    return {
        "deviance": tr("How far the model falls short of fitting every row exactly."),
        "pearson": tr("The squared gaps between observed and expected counts, scaled and summed."),
        "hosmer-lemeshow": tr(
            "Sorts the points by P into {groups} groups, and compares each group's count of "
            "class 1 with the count that the model expects."
        ).format(groups=groups),
    }[test.kind]


def fit_verdict(found: Goodness) -> tuple[str, bool]:
    """And whether it is good news."""
    if found.tests[0].degrees <= 0:
        if found.cases is None:
            return tr("No test: the model gives too few different values of P."), False
        return tr("No test: with a weight for every row, the model fits by construction."), False
    if small := found.small_counts:
        text = tr("Too few to trust p: {small:,} of the {count:,} expected counts are below 5.")
        return text.format(small=small, count=found.expected.size), False
    if min(test.p for test in found.tests) < SELDOM:
        text = tr(
            "The model does not fit: chance would seldom leave such gaps. "
            "A feature, a power or an interaction may be missing."
        )
        return text, False
    return tr("The model fits, as far as this can tell: chance could leave such gaps."), True


def feature_test_cells(found: FeatureTests, test: RatioTest | None) -> tuple[str, ...]:
    """χ², its degrees of freedom, p, and the smaller model's AIC."""
    if test is None or not test.degrees:
        return (NO_VALUE,) * 4
    aic = two_places(found.aic_without(test))
    return deviance(test.statistic), str(test.degrees), p_value(test.p), aic


def why_no_feature_test(test: RatioTest | None) -> str:
    """Empty if there is a test."""
    if test is None:
        return tr("no test: rounding hides the optimum without it")
    return "" if test.degrees else tr("adds nothing: it is constant, or others repeat it")


def feature_test_in_words(part: Part, test: RatioTest | None) -> str:
    name = shortened(part.name, 30)
    if test is None or not test.degrees:
        return f"{name}: {why_no_feature_test(test)}"
    if part.takes_others:
        rise = tr("Without {name} and every term that holds it, the deviance rises by {rise}.")
    else:
        rise = tr("Without {name}, the deviance rises by {rise}.")
    if test.p < SELDOM:
        verdict = tr("Chance would seldom do that, so it adds to the rest of the model.")
    else:
        verdict = tr("Chance could do that, so these data do not show that the model needs it.")
    return f"{rise.format(name=name, rise=deviance(test.statistic))} {verdict}"
