"""What the coefficient table says at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.analysis.solving.separation import Apart
from engine.analysis.statistics.class_summaries import Summaries, comparisons
from engine.analysis.statistics.nesting import (
    ModelComparison,
    NotNested,
    RatioTest,
    against_null,
    compare,
)
from engine.analysis.statistics.summary import Comparison, NoSummary, Summary
from engine.maths.arrays import Floats
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.runs.comparing import Pin
from engine.wording.checks import fit_figures
from engine.wording.classes import comparison_name, why_no_optimum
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
from engine.wording.names import class_headings, class_name
from engine.wording.numbers import NO_VALUE
from gui.look import theme
from gui.plots.axis import round_up
from gui.state.analyses import Analyses
from gui.state.following import followed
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
    classes: tuple[int, ...] = ()  # of more than two: whose rows they are, in equal parts
    against: str = ""  # whom those are compared with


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
        self._key: object = None
        self._cells: Cells = {}
        self._names: tuple[str, ...] = ()
        self._flaws: dict[int, str] = {}
        self._said: tuple[object, str, str] = (None, "", "")
        self._reach = np.ones(0)  # the weight at the right end of each bar's room

    def sheet(self) -> Sheet:
        """With more than two classes, the rows of each comparison follow those of the last."""
        problem, model = self._session.snapshot.problem, self._session.snapshot.model
        pairs, size = comparisons(problem), model.terms.count + 1
        found = self._summaries(problem)
        if (key := (found, model.terms, pairs, problem.dataset.names)) != self._key:
            self._key, self._names = key, _row_names(problem, pairs)
            parts: Sequence[Summary | NoSummary | None] = found if found else [None] * len(pairs)
            self._cells = _joined([_optimum_cells(each, size) for each in parts])
            self._flaws = {
                part * size + row: flaw_in_brief(flaw, model.terms)
                for part, each in enumerate(found or ())
                for row, flaw in (each.flaws if isinstance(each, Summary) else {}).items()
            }
        label, term = followed(self._session)
        part = next((n for n, pair in enumerate(pairs) if pair.label == label), 0)
        summary = found[part] if found else None
        if (about := (key, part, term)) != self._said[0]:
            sentence = effect_in_words(problem, summary, term) if summary else ""
            warning = _warning(problem, summary) if isinstance(summary, NoSummary) else ""
            self._said = about, sentence, warning
        statistics = self._session.view.weights.statistics
        cells = {
            key: each for key, each in self._cells.items() if statistics or key not in STATISTICS
        }
        now = np.array([pair.of(model).parameters for pair in pairs])
        return Sheet(
            self._names,
            {"now": tuple(map(figure, now.ravel().tolist()))} | cells,
            self._bars(now, found),
            part * size + term,
            *self._said[1:],
            self.remarks(problem, summary) if statistics and isinstance(summary, Summary) else (),
            self._flaws,
            WITH_STATISTICS if statistics else PLAIN,
            tuple(pair.label for pair in pairs) if len(pairs) > 1 else (),
            against_whom(problem),
        )

    def _summaries(self, problem: Problem) -> Summaries | None:
        """During a drag the last ones stand in, but not for long."""
        found, is_fresh = self._analyses.each_summary(problem)
        return found if is_fresh or not self._analyses.summaries.is_late else None

    def _bars(self, now: Floats, found: Summaries | None) -> tuple[Bar, ...]:
        """`now` has a row for each comparison."""
        deviations = next((each.deviations for each in found or () if len(each.deviations)), None)
        if found is None or deviations is None:
            return ()
        # The terms share a scale. The intercept is no effect, and has its own.
        units, effects = np.append(deviations, 1.0), []
        for weights, table in zip(now, (each.table for each in found), strict=True):
            ends = [table[key] for key in ("estimate", "low", "high") if key in table]
            with np.errstate(over="ignore", invalid="ignore"):
                effects.append(np.nan_to_num(np.array([weights, *ends]) * units))
        optima = [each[1:] for each in effects if len(each) > 1]
        sizes = np.abs(np.vstack(optima or effects)).max(axis=0)
        self._fit_reach(np.array([sizes[:-1].max(), sizes[-1]]))
        reach = np.repeat(self._reach, [len(units) - 1, 1])
        places = ((each.clip(-reach, reach) / reach).T.tolist() for each in effects)
        return tuple(Bar(*each) for each in chain.from_iterable(places))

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
        if summary.comparison.against is None:  # Each class then has a model of its own.
            totals = f"{comparison_name(problem.dataset.names, summary.comparison)}:   {totals}"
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


def against_whom(problem: Problem) -> str:
    if not problem.is_softmax:
        return tr("against the rest") if problem.class_count > 2 else ""
    reference = class_name(problem.dataset.names, problem.settings.reference_class)
    return tr("against {levels}").format(levels=shortened(reference, 30))


def _row_names(problem: Problem, pairs: list[Comparison]) -> tuple[str, ...]:
    terms = [shortened(name, 200) for name in problem.terms.names]
    if len(pairs) == 1:
        return *terms, tr("b (intercept)")
    headings = class_headings(problem.dataset.names, 20)
    classes = (headings[pair.label] for pair in pairs)
    return tuple(f"{name} · {term}" for name in classes for term in [*terms, "b"])


def _warning(problem: Problem, summary: NoSummary) -> str:
    names, empty = problem.dataset.names, problem.split.empty_classes
    if problem.class_count == 2 or summary.reason == "penalty":
        return why_no_summary(summary, problem.terms)
    if summary.reason in ("empty-class", "untrainable"):
        needs = tr("Estimates need training points of every class.")
        return f"{needs} {why_no_optimum(names, Apart(empty, (), None))}"
    return f"{comparison_name(names, summary.comparison)}. {why_no_summary(summary, problem.terms)}"


def _joined(parts: list[Cells]) -> Cells:
    """One beneath another. Some may have columns that others lack."""
    keys = dict.fromkeys(chain.from_iterable(parts))
    gap = (NO_VALUE,) * max((len(column) for part in parts for column in part.values()), default=0)
    return {key: tuple(chain.from_iterable(part.get(key, gap) for part in parts)) for key in keys}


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
