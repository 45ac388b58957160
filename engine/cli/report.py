"""What `fit` prints."""

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from engine.advice import Advice
from engine.analysis.refitting.folds import CrossValidation
from engine.analysis.scoring.prediction import Predictions
from engine.analysis.solving.separation import separable_points
from engine.analysis.statistics.class_summaries import Summaries
from engine.analysis.statistics.summary import Summary
from engine.cli.checks import Checks
from engine.cli.tables import agreement_lines, prediction_lines, summary_lines, summary_notes
from engine.files.loading import Loaded
from engine.messages import listing, tr
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot
from engine.wording.equations import equation
from engine.wording.folds import folds_name, holdout_counts
from engine.wording.names import describe_setting, feature_names, input_names
from engine.wording.numbers import NO_VALUE, percent

if TYPE_CHECKING:
    from engine.files.testing import Agreement

OPTIONS = {"optimizer": "--optimizer", "loss": "--loss", "lam": "--lambda", "alpha": "--alpha"}


@dataclass(frozen=True)
class FitResult:
    loaded: Loaded
    snapshot: Snapshot
    summaries: Summaries  # empty unless they were asked for
    checks: Checks | None  # with the summaries
    is_solved: bool  # with no descent to tell of
    remarks: tuple[str, ...]  # on the run and the predictions
    predictions: Predictions | None = None
    agreement: "Agreement | None" = None  # of the predictions with that table's labels
    validation: CrossValidation | None = None


def as_json(outcome: FitResult) -> str:
    snapshot, summaries = outcome.snapshot, outcome.summaries
    evaluation, names = snapshot.evaluation, snapshot.problem.dataset.names
    assert evaluation is not None
    by_class = snapshot.problem.objective.design.by_class
    weights, gradient = by_class(snapshot.model.parameters), by_class(evaluation.gradient)
    result: dict[str, object] = {
        "w": weights[..., :-1].tolist(),
        "b": weights[..., -1].tolist(),
        "cost": evaluation.cost,
        "dj_dw": gradient[..., :-1].tolist(),
        "dj_db": gradient[..., -1].tolist(),
        "steps": snapshot.step,
        "accuracy": evaluation.confusion.accuracy,
        "baseline_accuracy": evaluation.confusion.baseline,
        "rows_used": len(snapshot.problem.points),
        "rows_dropped": outcome.loaded.rows_dropped,
        "status": snapshot.run.ending or "stopped",
        "alpha": snapshot.problem.settings.alpha,
        "features": feature_names(snapshot.problem.terms),
        "terms": snapshot.problem.terms.names,
        "classes": names.class_words,
    }
    if evaluation.holdout_confusion:
        result |= {
            "holdout_cost": evaluation.holdout_cost,
            "holdout_accuracy": evaluation.holdout_confusion.accuracy,
        }
    if outcome.validation:
        result |= {"cv_cost": outcome.validation.cost, "cv_accuracy": outcome.validation.accuracy}
    if outcome.agreement:
        result["predicted_accuracy"] = outcome.agreement.accuracy
        result["predicted_matrix"] = outcome.agreement.matrix.tolist()
    if summaries:
        table = _summary_json(summaries)
        result["summary"] = table | outcome.checks.as_json() if table and outcome.checks else table
    if outcome.predictions:
        result["predicted"] = outcome.predictions.probability.T.tolist()  # NaN is written as null.
    # As ASCII, which reads the same in whatever encoding Windows assumes for a pipe.
    text = msgspec.json.encode(result).decode()
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)


def _summary_json(summaries: Summaries) -> dict[str, object] | None:
    """With more than two classes, each list becomes one for each comparison."""
    whole = next((each for each in summaries if isinstance(each, Summary)), None)
    if whole is None:
        return None
    if len(summaries) == 1:
        return {**{name: values.tolist() for name, values in whole.table.items()}, **whole.totals}
    blank = np.full(len(whole.estimate), np.nan)
    result: dict[str, object] = {
        name: [
            (each.table[name] if isinstance(each, Summary) else blank).tolist()
            for each in summaries
        ]
        for name in whole.table
    }
    result["reference"] = whole.comparison.against
    return result if whole.comparison.against is None else {**result, **whole.totals}


def notes_beside_json(outcome: FitResult) -> list[str]:
    why = summary_notes(outcome.summaries, outcome.snapshot.problem)
    why += outcome.checks.notes_beside_json() if outcome.checks else []
    return [*outcome.loaded.notes, *why, *outcome.remarks]


def as_text(outcome: FitResult) -> str:
    snapshot, summaries = outcome.snapshot, outcome.summaries
    paragraphs = [_heading(outcome)]
    if outcome.is_solved:
        paragraphs.append([equation(snapshot.model, snapshot.problem, 6), *_scores(snapshot)])
    else:
        paragraphs += [_progress(snapshot), [*_result(snapshot), *_scores(snapshot)]]
    if outcome.validation:
        paragraphs[-1].append(_cross_validated(outcome.validation))
    paragraphs += [
        summary_lines(summaries, snapshot.problem),
        summary_notes(summaries, snapshot.problem),
        *(outcome.checks.paragraphs() if outcome.checks else ()),
    ]
    if outcome.predictions:
        paragraphs.append(prediction_lines(outcome.predictions, snapshot.problem.dataset.names))
    if outcome.agreement:
        paragraphs.append(agreement_lines(outcome.agreement))
    paragraphs.append(list(outcome.remarks))
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def with_options(advice: Advice) -> str:
    """The advice, and what to type to follow it."""
    changes = advice.changes
    words = [f"{option} {changes[name]}" for name, option in OPTIONS.items() if name in changes]
    words += ["--standardize"] * ("standardize" in changes)
    if not words:
        return advice.text
    return tr("{advice} Try {options}.").format(advice=advice.text, options=" ".join(words))


def is_partly_separated(run: Run) -> bool:
    return run.ending == "separable" and not separable_points(run.problem).all()


def _heading(outcome: FitResult) -> list[str]:
    problem = outcome.snapshot.problem
    names, settings = problem.dataset.names, problem.settings
    first = tr(
        "{count:,} points; features: {features}; class 1 is {label} = {one}, class 0 is {zero}"
    )
    if problem.class_count > 2:
        first = tr("{count:,} points; features: {features}; {label} has the classes {classes}")
    elif names.labelling.rule:
        first = tr("{count:,} points; features: {features}; class 1 is {one}, class 0 is {zero}")
    usual = ["loss", "optimizer", "alpha", "standardize"]
    unusual = settings.differences(Settings(features=settings.features))
    shown = ["multiclass"] if problem.class_count > 2 else []
    shown += [] if outcome.is_solved else usual
    shown += [name for name in unusual if name not in ("multiclass", *usual)]
    lines = [
        first.format(
            count=len(problem.points),
            features=", ".join(input_names(problem.terms)),
            label=names.label or "y",
            one=names.classes[1] or 1,
            zero=names.classes[0] or 0,
            classes=listing(names.class_words),
        ),
        holdout_counts(problem) if problem.split.rule or problem.split.table else "",
        *outcome.loaded.notes,
        ", ".join(describe_setting(problem, name) for name in shown),
    ]
    return [line for line in lines if line]


def _progress(snapshot: Snapshot) -> list[str]:
    run = snapshot.run
    first, width = run.segments[-1].step, len(f"{run.step:,}")
    steps = sorted({first + (run.step - first) * tenth // 10 for tenth in range(1, 11)})
    line = tr("step {step}   cost {cost:.10g}")
    return [line.format(step=f"{step:>{width},}", cost=run.state_at(step).cost) for step in steps]


def _result(snapshot: Snapshot) -> list[str]:
    problem, model, step = snapshot.problem, snapshot.model, snapshot.step
    ending = {
        "converged": tr("Converged after {steps}."),
        "separable": tr("Separable after {steps}: there is no finite optimum. --lambda gives one."),
        "diverged": tr("Diverged: the weights blew up after {steps}. Lower --alpha."),
        None: tr("Stopped after {steps}, before converging."),
    }[snapshot.run.ending]
    if is_partly_separated(snapshot.run):
        ending = tr("Partly separable: after {steps} some weights still grow, but P has settled.")
    steps = tr("1 step") if step == 1 else tr("{count:,} steps").format(count=step)
    values = zip(problem.parameter_names, model.parameters.tolist(), strict=True)
    return [
        ending.format(steps=steps),
        equation(model, problem, 6),
        *(f"  {name} = {value!r}" for name, value in values),
    ]


def _cross_validated(found: CrossValidation) -> str:
    return tr("cross-validated cost {cost}, accuracy {accuracy} ({folds})").format(
        cost=NO_VALUE if found.cost is None else f"{found.cost:.10g}",
        accuracy=percent(found.accuracy),
        folds=folds_name(found),
    )


def _scores(snapshot: Snapshot) -> list[str]:
    evaluation = snapshot.evaluation
    assert evaluation is not None
    lines = (
        tr("cost {cost:.10g}, accuracy {accuracy} (always guessing: {baseline})"),
        tr("hold-out cost {cost:.10g}, accuracy {accuracy} (always guessing: {baseline})"),
    )
    costs = evaluation.cost, evaluation.holdout_cost
    confusions = evaluation.confusion, evaluation.holdout_confusion
    return [
        line.format(cost=cost, accuracy=percent(counts.accuracy), baseline=percent(counts.baseline))
        for line, cost, counts in zip(lines, costs, confusions, strict=True)
        if counts
    ]
