"""The tables that `fit` prints. The coefficients are laid out as R's summary of a glm is."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from engine.analysis.nesting import against_null
from engine.analysis.prediction import Predictions
from engine.analysis.summary import Summary
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.wording import NO_VALUE, number, probability_name
from engine.wording.coefficients import CELL_TEXT, deviance, figure, ratio_test, two_places
from engine.wording.flaws import flaw_in_brief, flaw_notes, power_caveat

STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
MOST_PREDICTIONS = 20


def coefficient_lines(summary: Summary) -> list[str]:
    table, terms = summary.table, summary.model.terms
    cells = {key: [_plain(CELL_TEXT[key](v)) for v in table[key].tolist()] for key in table}
    for key in ("estimate", "se"):
        cells[key] = [_plain(figure(value, 6)) for value in table[key].tolist()]
    stars = [next((mark for limit, mark in STARS if p < limit), "") for p in table["p"]]
    columns = [
        ["", *(shortened(name, 60) for name in terms.names), tr("(Intercept)")],
        [tr("Estimate"), *cells["estimate"]],
        [tr("Std. Error"), *cells["se"]],
        [tr("z value"), *cells["z"]],
        ["Pr(>|z|)", *cells["p"]],
        ["", *(mark.ljust(3) for mark in stars)],
        [tr("Odds ratio"), *cells["odds_ratio"]],
        ["OR 2.5 %", *cells["odds_low"]],
        ["OR 97.5 %", *cells["odds_high"]],
    ]
    header, *rows = _aligned(columns)
    for row, flaw in summary.flaws.items():
        name = columns[0][row + 1]
        gap = " " * (max(map(_width, columns[0])) - _width(name))
        rows[row] = f"{name}{gap}  {flaw_in_brief(flaw, terms)}"
    *weights, intercept = rows
    deviances = (
        (tr("    Null deviance: {value} on {degrees} degrees of freedom"), summary.null_deviance),
        (tr("Residual deviance: {value} on {degrees} degrees of freedom"), summary.deviance),
    )
    over = ""
    if summary.groups:
        over = " " + tr("(over the {count:,} points, not the rows)").format(count=summary.count)
    likelihoods = tr("Log-likelihood: {value} (null model: {null})").format(
        value=two_places(summary.log_likelihood), null=two_places(summary.null_log_likelihood)
    )
    totals = [
        *(line.format(value=deviance(value), degrees=df) for line, (value, df) in deviances),
        f"AIC: {two_places(summary.aic)}{over}",
        likelihoods + over,
        tr("Against the null model: {test}").format(test=ratio_test(against_null(summary))),
    ]
    return [
        tr("Coefficients in the limit:")
        if summary.separated
        else tr("Coefficients at the optimum:"),
        header,
        intercept,
        *weights,
        "---",
        tr("Signif. codes:") + "  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
        "",
        *map(_plain, totals),
    ]


def coefficient_notes(summary: Summary) -> list[str]:
    terms = summary.model.terms
    return flaw_notes(summary) + ([power_caveat(terms, terms.entangled)] if terms.entangled else [])


def prediction_lines(predictions: Predictions, names: Names) -> list[str]:
    count = len(predictions.z)
    shown = slice(MOST_PREDICTIONS)
    figures = {probability_name(names): predictions.probability}
    if predictions.interval:
        figures["2.5 %"], figures["97.5 %"] = predictions.interval
    zero, one = (shortened(name, 30) or str(label) for label, name in enumerate(names.classes))
    classes = np.where(predictions.is_one[shown], one, zero)
    columns = [
        [tr("row"), *map(str, range(1, count + 1)[shown])],
        *([name, *(_plain(number(v)) for v in each[shown])] for name, each in figures.items()),
        [tr("predicted"), *np.where(predictions.is_known[shown], classes, NO_VALUE).tolist()],
        ["", *(tr("outside the data") * bool(far) for far in predictions.is_outside[shown])],
    ]
    lines = _aligned(columns)
    if count > MOST_PREDICTIONS:
        lines.append(
            tr("… of {count:,} rows. --predictions F.csv writes them all.").format(count=count)
        )
    return lines


def _plain(text: str) -> str:
    """With a minus sign that other programs read."""
    return text.replace("−", "-")


def _aligned(columns: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    padded = []
    for index, column in enumerate(columns):
        width = max(map(_width, column))
        gaps = (" " * (width - _width(cell)) for cell in column)
        pairs = zip(gaps, column, strict=True)
        padded.append([gap + cell if index else cell + gap for gap, cell in pairs])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _width(text: str) -> int:
    """A terminal gives a Chinese character two places."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
