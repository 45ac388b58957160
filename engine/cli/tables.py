"""The tables that `fit` prints. The coefficients are laid out as R's summary of a glm is."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis.scoring.prediction import Predictions
from engine.analysis.statistics.class_summaries import Summaries
from engine.analysis.statistics.nesting import against_null
from engine.analysis.statistics.summary import Summary
from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.wording.checks import fit_figures
from engine.wording.classes import comparison_name
from engine.wording.coefficients import (
    CELL_TEXT,
    deviance,
    figure,
    ratio_test,
    two_places,
    why_no_summary,
)
from engine.wording.equations import probability_name
from engine.wording.flaws import flaw_in_brief, flaw_notes, power_caveat
from engine.wording.numbers import NO_VALUE, number

if TYPE_CHECKING:
    from engine.files.testing import Agreement

STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
MOST_PREDICTIONS = 20


def summary_lines(summaries: Summaries, problem: Problem) -> list[str]:
    """A table for each comparison. Against the rest, each is a model with totals of its own."""
    tables = [each for each in summaries if isinstance(each, Summary)]
    if not tables:
        return []
    is_limit = any(each.separated for each in tables)
    lines = [tr("Coefficients in the limit:") if is_limit else tr("Coefficients at the optimum:")]
    for each in tables:
        if len(summaries) > 1:
            lines += ["", comparison_name(problem.dataset.names, each.comparison)]
        lines += _coefficient_lines(each)
        if each is tables[-1]:
            lines += [
                "---",
                tr("Signif. codes:") + "  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
            ]
        if each is tables[-1] or not problem.is_softmax:
            lines += ["", *_total_lines(each)]
    return lines


def _coefficient_lines(summary: Summary) -> list[str]:
    table, terms = summary.table, summary.model.terms
    cells = {key: [plain(CELL_TEXT[key](v)) for v in table[key].tolist()] for key in table}
    for key in ("estimate", "se"):
        cells[key] = [plain(figure(value, 6)) for value in table[key].tolist()]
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
    header, *rows = aligned(columns)
    for row, flaw in summary.flaws.items():
        name = columns[0][row + 1]
        gap = " " * (max(map(_width, columns[0])) - _width(name))
        rows[row] = f"{name}{gap}  {flaw_in_brief(flaw, terms)}"
    *weights, intercept = rows
    return [header, intercept, *weights]


def _total_lines(summary: Summary) -> list[str]:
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
        fit_figures(summary) + over,
        tr("Against the null model: {test}").format(test=ratio_test(against_null(summary))),
    ]
    return list(map(plain, totals))


def summary_notes(summaries: Summaries, problem: Problem) -> list[str]:
    """One that holds for only some of the comparisons names them."""
    terms, whose = problem.terms, defaultdict(list)
    for each in summaries:
        notes = flaw_notes(each) if isinstance(each, Summary) else [why_no_summary(each, terms)]
        if isinstance(each, Summary) and terms.entangled:
            notes.append(power_caveat(terms, terms.entangled))
        for note in notes:
            whose[note].append(comparison_name(problem.dataset.names, each.comparison))
    return [
        note if len(names) == len(summaries) else f"{', '.join(names)}: {note}"
        for note, names in whose.items()
    ]


def prediction_lines(predictions: Predictions, names: Names) -> list[str]:
    count = len(predictions.label)
    shown = slice(MOST_PREDICTIONS)
    labels = [1] if len(names.classes) == 2 else range(len(names.classes))
    rows = np.atleast_2d(predictions.probability)
    figures = [(probability_name(names, n), row) for n, row in zip(labels, rows, strict=True)]
    if predictions.interval:
        figures += zip(("2.5 %", "97.5 %"), predictions.interval, strict=True)
    classes = np.take([shortened(name, 30) for name in names.class_words], predictions.label[shown])
    columns = [
        [tr("row"), *map(str, range(1, count + 1)[shown])],
        *([name, *(plain(number(v)) for v in each[shown])] for name, each in figures),
        [tr("predicted"), *np.where(predictions.is_known[shown], classes, NO_VALUE).tolist()],
        ["", *(tr("outside the data") * bool(far) for far in predictions.is_outside[shown])],
    ]
    lines = aligned(columns)
    if count > MOST_PREDICTIONS:
        lines.append(
            tr("… of {count:,} rows. --predictions F.csv writes them all.").format(count=count)
        )
    return lines


def agreement_lines(agreement: "Agreement") -> list[str]:
    names = [shortened(name, 30) for name in agreement.classes]
    columns = [["", *(tr("actual {name}").format(name=name) for name in names)]]
    for name, counts in zip(names, agreement.matrix.T.tolist(), strict=True):
        columns.append([tr("predicted {name}").format(name=name), *map(str, counts)])
    return [agreement.sentence, *aligned(columns)]


def plain(text: str) -> str:
    """With a minus sign that other programs read."""
    return text.replace("−", "-")


def aligned(columns: Sequence[Sequence[str]]) -> list[str]:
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
