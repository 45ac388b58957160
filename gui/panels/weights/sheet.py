"""What the coefficient table says at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analysis.nesting import ModelComparison, NotNested, RatioTest, against_null, compare
from engine.analysis.summary import NoSummary, Summary
from engine.maths.arrays import Floats
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.runs.comparing import Pin
from engine.wording import NO_VALUE
from engine.wording.checks import fit_figures
from engine.wording.coefficients import (
    CELL_TEXT,
    comparison_in_words,
    deviance,
    figure,
    ratio_test,
    two_places,
    why_no_summary,
)
from engine.wording.effects import effect_in_words
from engine.wording.flaws import flaw_in_brief
from gui.look import theme
from gui.plots.axis import round_up
from gui.state.analyses import Analyses
from gui.state.session import Session

Cells = dict[str, tuple[str, ...]]  # by column
# A number is never cut, so a narrow panel leaves out whole columns, from the end of these lists.
PLAIN = ("name", "now", "estimate", "odds_ratio", "odds_interval", "bar")
WITH_STATISTICS = ("name", "now", "estimate", "odds_ratio", "bar", "p", "se", "z")
STATISTICS = ("se", "z", "p", "interval")


class Bar(NamedTuple):
    """Places from −1 to 1, with a weight of 0 in the middle."""

    now: float
    estimate: float | None = None
    low: float | None = None
    high: float | None = None


class Remark(NamedTuple):
    text: str
    colour: str | None = None  # of the pinned run that it is about


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    cells: Cells
    bars: tuple[Bar, ...]
    chosen: int
    sentence: str
    warning: str  # stands in place of the errors
    remarks: tuple[Remark, ...]  # the most telling first
    flaws: dict[int, str]  # by row; each stands in place of the optimum's numbers
    by_need: tuple[str, ...]  # the columns; any others show only where there is room to spare


def titles() -> dict[str, str]:
    return {
        "name": tr("term"),
        "now": tr("now"),
        "bar": tr("weight, 95%"),
        "estimate": tr("optimum"),
        "interval": tr("weight, 95%"),
        "se": tr("std. error"),
        "z": "z",
        "p": "p",
        "odds_ratio": tr("odds ratio"),
        "odds_interval": tr("odds ratio, 95%"),
        "chi2": "χ²",
        "df": tr("df"),
        "chi2_p": "p",
        "aic": tr("AIC without it"),
    }


def tips() -> dict[str, str]:
    return {
        "now": tr("The weight at the step on show. Training moves it towards the optimum."),
        "bar": tr(
            "The weights that the data cannot rule out. A bar that crosses the line at 0 is grey. "
            "Bars are drawn per standard deviation of their term, so that they can be compared."
        ),
        "estimate": tr("The weight with the least cost, wherever training has got to."),
        "se": tr("How much the optimum would vary from one sample to the next."),
        "z": tr("The optimum divided by its standard error."),
        "p": tr("How often chance alone would give a z so far from 0, if the true weight were 0."),
        "odds_ratio": tr(
            "e to the power of the optimum: what 1 more of the term does to the odds."
        ),
        "odds_interval": tr("e to the power of each end of the weight's interval."),
        "chi2": tr(
            "How much the deviance rises without it: twice the log-likelihood that is lost."
        ),
        "df": tr("Degrees of freedom: how many weights go with it."),
        "chi2_p": tr("How often chance alone would give so large a χ², if it had no effect."),
        "aic": tr("That of the model without it. Lower is better."),
    }


class SheetMaker:
    """Keeps what belongs to the optimum, which outlasts many steps."""

    def __init__(self, session: Session, analyses: Analyses) -> None:
        self._session, self._analyses = session, analyses
        self.summary: Summary | NoSummary | None = None
        self._key: object = None
        self._cells: Cells = {}
        self._sentence = ""
        self._reach = np.ones(0)  # the weight at the right end of each bar's room

    def sheet(self) -> Sheet:
        problem, model = self._session.snapshot.problem, self._session.snapshot.model
        summary = self.summary = self._summary(problem)
        chosen = min(max(self._session.view.weights.weights_row, 0), model.terms.count)
        if (key := (summary, model.terms, chosen)) != self._key:
            self._key, self._cells = key, _optimum_cells(summary, model.terms.count + 1)
            self._sentence = effect_in_words(problem, summary, chosen) if summary else ""
        flaws = summary.flaws if isinstance(summary, Summary) else {}
        statistics = self._session.view.weights.statistics
        cells = {
            key: each for key, each in self._cells.items() if statistics or key not in STATISTICS
        }
        return Sheet(
            (*(shortened(name, 200) for name in model.terms.names), tr("b (intercept)")),
            {"now": tuple(map(figure, model.parameters.tolist()))} | cells,
            self._bars(summary),
            chosen,
            self._sentence,
            why_no_summary(summary, model.terms) if isinstance(summary, NoSummary) else "",
            self.remarks(problem, summary) if statistics and isinstance(summary, Summary) else (),
            {row: flaw_in_brief(flaw, model.terms) for row, flaw in flaws.items()},
            WITH_STATISTICS if statistics else PLAIN,
        )

    def _summary(self, problem: Problem) -> Summary | NoSummary | None:
        """During a drag the last one stands in, but not for long."""
        summary, is_fresh = self._analyses.summary(problem)
        return summary if is_fresh or not self._analyses.summaries.is_late else None

    def _bars(self, summary: Summary | NoSummary | None) -> tuple[Bar, ...]:
        now = self._session.snapshot.model.parameters
        table = summary.table if summary else {}
        ends = [table[key] for key in ("estimate", "low", "high") if key in table]
        if not (summary and len(summary.deviations)):
            return ()
        # The terms share a scale. The intercept is no effect, and has its own.
        units = np.append(summary.deviations, 1.0)
        with np.errstate(over="ignore", invalid="ignore"):
            effects = np.nan_to_num(np.array([now, *ends]) * units)
        sizes = np.abs(effects[1:] if ends else effects).max(axis=0)
        self._fit_reach(np.array([sizes[:-1].max(), sizes[-1]]))
        reach = np.repeat(self._reach, [len(now) - 1, 1])
        return tuple(Bar(*places) for places in (effects.clip(-reach, reach) / reach).T.tolist())

    def _fit_reach(self, sizes: Floats) -> None:
        """It stays as it is while it can, so that a bar which narrows is seen to."""
        rounded = np.array([round_up(max(size, 0.5), (1, 1.5, 2, 3, 5, 7)) for size in sizes])
        reach = self._reach if len(self._reach) else rounded
        self._reach = np.where((sizes > reach) | (rounded < reach / 3), rounded, reach)

    def remarks(self, problem: Problem, summary: Summary) -> tuple[Remark, ...]:
        totals = tr("{count:,} points   log-likelihood {fitted}   null {null}   AIC {aic}").format(
            count=summary.count,
            fitted=two_places(summary.log_likelihood),
            null=two_places(summary.null_log_likelihood),
            aic=two_places(summary.aic),
        )
        null = tr("Against the null model: {test}").format(test=ratio_test(against_null(summary)))
        pins, others = self._against_pins(problem), _figures(fit_figures(summary))
        return _figures(totals), *pins, *_over_rows(summary), others, Remark(null)

    def _against_pins(self, problem: Problem) -> list[Remark]:
        pins = self._session.pins
        if not pins:
            return []
        others, job = [pin.run.problem for pin in pins], self._analyses.ratio_tests
        key = (problem.cost_key(), [other.cost_key() for other in others])
        tests = job.ask(key, lambda progress: [compare(problem, each, progress) for each in others])
        found: Sequence[ModelComparison | None] = [None] * len(pins)
        if tests and job.key == key:
            found = tests
        # The newest pin that gives a test comes first.
        pairs = reversed(list(zip(pins, found, strict=True)))
        ordered = sorted(pairs, key=lambda pair: not isinstance(pair[1], RatioTest | NotNested))
        return [_against(pin, test) for pin, test in ordered]


def _figures(text: str) -> Remark:
    """A line may break between them, but not inside one."""
    return Remark("   ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in text.split("   ")))


def _over_rows(summary: Summary) -> list[Remark]:
    if not summary.groups:
        return []
    text, (value, degrees) = tr("{rows:,} rows: deviance {value} on {degrees} df"), summary.deviance
    rows = len(summary.groups.trials)
    return [Remark(text.format(rows=rows, value=deviance(value), degrees=degrees))]


def _against(pin: Pin, test: ModelComparison | None) -> Remark:
    said = comparison_in_words(test) if test else "…"
    model = shortened(" + ".join(pin.run.problem.terms.names), 28)
    text = tr("Against pinned {run}: {test}").format(run=model, test=said)
    return Remark(text, theme.current().pins[pin.colour])


def _optimum_cells(summary: Summary | NoSummary | None, rows: int) -> Cells:
    """While the optimum is awaited its columns stand empty, so that the table does not jump."""
    if summary is None:
        awaited = ("estimate", "se", "z", "p", "odds_ratio", "odds_interval")
        return dict.fromkeys(awaited, (NO_VALUE,) * rows)
    cells = {key: tuple(map(CELL_TEXT[key], each.tolist())) for key, each in summary.table.items()}
    if isinstance(summary, Summary):
        for kind in ("", "odds_"):
            ends = zip(cells[f"{kind}low"], cells[f"{kind}high"], strict=True)
            span = tr("{low} to {high}")
            cells[f"{kind}interval"] = tuple(
                NO_VALUE if low == NO_VALUE else span.format(low=low, high=high)
                for low, high in ends
            )
    return cells
