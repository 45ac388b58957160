"""Numbers, equations and settings as people read them."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from engine.analysis.pointwise import power_of_ten
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import InputError, tr
from engine.messages import shortened as shortened
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.runs.run import Run

NO_VALUE = "–"
UNBROKEN = "\N{NO-BREAK SPACE}"


def parse_number(text: str, whole: bool = False) -> float:
    """Takes a true minus sign, full-width digits and a decimal comma too."""
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("。", ".")
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", plain)
    try:
        value = float(plain.replace(",", "" if grouped else "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(tr("“{text}” is not a number.").format(text=text))
    if whole and not value.is_integer():
        raise InputError(tr("“{text}” is not a whole number.").format(text=text))
    return int(value) if whole else value


def number(value: float | None, digits: int = 4) -> str:
    """`digits` significant digits, trailing zeros kept so that a live number keeps its width."""
    if value is None or math.isnan(value):
        return NO_VALUE
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return f"{value + 0.0:#.{digits}g}".replace(".e", "e").rstrip(".").replace("-", "−")


def decimals(value: float | None, places: int = 5) -> str:
    """Fixed decimal places, unless those would hide the number or run long."""
    if value is not None and (value == 0 or 10 ** (2 - places) <= abs(value) < 1e4):
        return f"{value + 0.0:.{places}f}".replace("-", "−")
    return number(value, 3)


def short(value: float) -> str:
    """For a setting: no trailing zeros."""
    return f"{value + 0.0:.4g}".replace("-", "−")


def percent(share: float | None) -> str:
    """Only a perfect score reads 100%."""
    if share is None:
        return NO_VALUE
    tenths = round(100 * share, 1)
    return f"{min(tenths, 99.9) if share < 1 else tenths:g}%"


def from_logarithm(natural_log: float) -> str:
    """e^natural_log, however small."""
    if natural_log > -9:
        return number(math.exp(natural_log))
    if not natural_log > -1e12:
        return f"exp({number(natural_log)})"
    mantissa, exponent = power_of_ten(natural_log)
    raised = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{mantissa:.3f} × 10{raised}"


def _five_characters(value: float) -> str:
    if value == 0 or 0.001 <= value < 0.9995:
        return f"{value:.3f}"
    return (
        number(value)
        if 0.01 <= value < 9_999
        else f"{value:.0e}".replace("-0", "−").replace("+0", "")
    )


def equation(model: Model, digits: int | None = None) -> str:
    """Without `digits`, each weight keeps its width as it changes. Lines break between terms."""
    show: Callable[[float], str] = decimals if len(model.w) <= 5 else _five_characters
    show = partial(number, digits=digits) if digits else show
    # b multiplies nothing, so a b this small is 0 to every digit on show.
    b = model.b if digits or abs(model.b) >= 5e-6 else 0.0
    names = [f"·{name}" for name in model.terms.names]
    terms = [
        f"{'−' if value < 0 else '+'}{UNBROKEN}{show(abs(value))}{name}"
        for value, name in zip([*model.w.tolist(), b], [*names, ""], strict=True)
    ]
    terms[0] = terms[0].replace(UNBROKEN, "").removeprefix("+")
    return f"P(y=1) = σ({' '.join(terms)})"


def feature_names(terms: Terms) -> list[str]:
    return [feature.name for feature in terms.features]


def class_name(names: Names, label: int) -> str:
    name = names.classes[label]
    if name in ("", str(label)):
        return tr("Class {label}").format(label=label)
    return f"{label}: {name}"


def loss_titles() -> dict[str, str]:
    return {"cross-entropy": tr("Cross-entropy"), "squared": tr("Squared error")}


def optimizer_titles() -> dict[str, str]:
    return {name: tr(optimizer.title) for name, optimizer in OPTIMIZERS.items()}


def describe_setting(problem: Problem, name: str) -> str:
    settings, terms = problem.settings, problem.terms
    categories = [feature for feature in terms.features if feature.is_category]
    references = [
        f"{each.name}={level.name}"
        for each in categories
        for level in each.levels
        if level.value == each.reference
    ]
    crossed = ["×".join(terms.feature(n).name for n in pair) for pair in terms.interactions]
    return {
        "alpha": f"α = {short(settings.alpha)}",
        "lam": f"λ = {short(settings.lam)}",
        "standardize": tr("standardised") if settings.standardize else tr("not standardised"),
        "features": shortened(" + ".join(feature_names(terms)), 60),
        "categories": tr("categories: {names}").format(
            names=", ".join(each.name for each in categories) or NO_VALUE
        ),
        "references": tr("against {levels}").format(levels=", ".join(references) or NO_VALUE),
        "interactions": ", ".join(crossed) or tr("no interaction"),
        "degree": tr("degree {degree}").format(degree=settings.degree),
        "loss": loss_titles()[settings.loss],
        "optimizer": optimizer_titles()[settings.optimizer],
        "batch": tr("batch of {size}").format(size=settings.batch)
        if settings.batch
        else tr("full batch"),
        "holdout": tr("{share} held out").format(share=percent(settings.holdout)),
        "seed": tr("seed {seed}").format(seed=settings.seed),
        "threshold": tr("threshold {value}").format(value=short(settings.threshold)),
    }[name]


def run_names(runs: list[Run]) -> list[str]:
    """Name each by the settings, points or start in which the runs differ."""
    problems = [run.problem for run in runs]
    first = problems[0].settings
    differing = dict.fromkeys(name for p in problems for name in first.differences(p.settings))
    datasets = list(dict.fromkeys(problem.dataset for problem in problems))
    starts = [run.segments[0].inherited.parameters for run in runs]
    start_keys = [tuple(start) if start.any() else () for start in starts]
    distinct_starts = list(dict.fromkeys(start_keys))
    names = []
    for run, start in zip(runs, start_keys, strict=True):
        parts = [describe_setting(run.problem, name) for name in differing]
        if len(datasets) > 1:
            number = datasets.index(run.problem.dataset)
            parts.append(
                tr("other data {number}").format(number=number) if number else tr("this data")
            )
        if len(distinct_starts) > 1:
            parts.append(tr("start {number}").format(number=distinct_starts.index(start) + 1))
        names.append(", ".join(parts) or tr("step {step:,}").format(step=run.step))
    return names
