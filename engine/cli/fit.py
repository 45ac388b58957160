"""`logitlab fit`: train without a window."""

import os
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.advice import advise
from engine.analysis.refitting.folds import cross_validate, fold_count
from engine.analysis.solving.diagnosis import diagnose
from engine.analysis.solving.separation import has_optimum, separable_points
from engine.analysis.statistics.class_summaries import solved_model, summarise_each
from engine.cli.arguments import request_from
from engine.cli.checks import Checks
from engine.cli.console import progress_line, remark, show
from engine.cli.report import (
    FitResult,
    as_json,
    as_text,
    is_partly_separated,
    notes_beside_json,
    with_options,
)
from engine.files.loading import Loaded, is_saved_file, load
from engine.messages import InputError, Progress, tr
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot, take_snapshot
from engine.runs.training import NEVER, Stop, train
from engine.wording.folds import fold_notes
from engine.workspace import Workspace

if TYPE_CHECKING:
    from engine.tables import Cases

MOST_STEPS = 1_000_000
# Newton's method is done within dozens of steps, or stuck for good.
MOST_NEWTON_STEPS = 1_000
WHEN_DONE = Stop(converged=True, separated=True)
# A run that has touched so many numbers, in about half a second, is worth a look for advice.
LONG_RUN = 5e7
# Any of these shows that the descent itself is wanted, and not only where it ends.
DESCENT_OPTIONS = ("steps", "optimizer", "alpha", "batch", "init", "history", "plot", "script")
# (workspace, path, panel, progress). Drawing needs Qt, which the engine must not load.
DrawPlot = Callable[[Workspace, Path, str, Progress], None]


def run_fit(options: Namespace, draw_plot: DrawPlot) -> int:
    _check_outputs(options)
    loaded, cases = _read(options)
    problem = loaded.workspace.run.problem
    folds = fold_count(problem, options.folds) if options.folds else None
    with progress_line(tr("fitting")) as progress:
        outcome = _fitted(options, loaded, progress)
        if cases:
            outcome = _with_predictions(outcome, cases, progress)
    if folds:
        with progress_line(tr("cross-validating")) as progress:
            found = cross_validate(outcome.snapshot.problem, folds, progress)
        outcome = replace(outcome, validation=found, remarks=(*outcome.remarks, *fold_notes(found)))
    for note in notes_beside_json(outcome) if options.json else ():
        remark(note)

    status = int(outcome.snapshot.run.ending == "diverged")
    for write in _outputs(options, outcome, cases, draw_plot):
        try:
            with progress_line(tr("writing")) as progress:
                write(progress)
        except InputError as error:  # One failure must not cost the other outputs.
            remark(str(error))
            status = 2
    return status


def _fitted(options: Namespace, loaded: Loaded, progress: Progress) -> FitResult:
    run, solved, hints = loaded.workspace.run, None, []

    def hint(text: str) -> None:
        if text not in hints:
            hints.append(text)
            remark(text)

    summaries = summarise_each(run.problem, progress) if options.summary else []
    checks = Checks.of(run.problem, progress) if summaries else None
    if not _wants_descent(options) and (summaries or _crawls_to_a_limit(run.problem, progress)):
        solved = solved_model(run.problem, summaries) if summaries else None
        run = Run.start(run.problem.changed(optimizer="newton"), solved)
    run = replace(run, ending="converged") if solved else fit(run, options.steps, progress, hint)
    snapshot = take_snapshot(run)
    # Without a table of coefficients, only the advice names a level seen in one class.
    is_unnamed = not summaries or run.problem.class_count > 2
    wants_advice = not run.ending or (is_unnamed and is_partly_separated(run))
    advice = _advice(snapshot, progress) if wants_advice else None
    remarks = (advice,) if advice and advice not in hints else ()
    return FitResult(loaded, snapshot, summaries, checks, bool(solved), remarks)


def _with_predictions(outcome: FitResult, cases: "Cases", progress: Progress) -> FitResult:
    from engine.files import predicting, testing

    problem, model = outcome.snapshot.problem, outcome.snapshot.model
    predictions = predicting.score(problem, model, cases, progress)
    agreement, notes = testing.agreement(problem.dataset.names, cases, predictions)
    remarks = (*outcome.remarks, *predicting.remarks(predictions), *cases.notes, *notes)
    return replace(outcome, predictions=predictions, agreement=agreement, remarks=remarks)


def fit(
    run: Run, steps: int | None, progress: Progress, hint: Callable[[str], None] = remark
) -> Run:
    """Exactly `steps` more steps, or with None until converged or separable."""
    most = MOST_STEPS if run.problem.settings.first_order else MOST_NEWTON_STEPS
    first, total = run.step, most if steps is None else steps
    run, next_look = replace(run, ending=None), LONG_RUN / run.problem.step_cost
    while run.step < first + total and not run.ending:
        progress((run.step - first) / total)
        if steps is None and run.step - first >= next_look:
            next_look *= 2
            if advice := _advice(take_snapshot(run), progress):
                hint(advice)
        run = train(run, first + total - run.step, WHEN_DONE if steps is None else NEVER, 0.1)
    if run.ending:
        return run
    problem = run.problem
    return replace(
        run, ending=WHEN_DONE.reached(problem, problem.objective, run.state_at(run.step))
    )


def _advice(snapshot: Snapshot, progress: Progress) -> str | None:
    problem = snapshot.problem
    diagnosis = problem.kept("diagnosis", lambda: diagnose(problem, progress))
    advice = advise(snapshot, diagnosis)
    return with_options(advice) if advice else None


def _crawls_to_a_limit(problem: Problem, progress: Progress) -> bool:
    """Where only some points are separated, descent needs ten times the steps for each digit."""
    if problem.settings.loss != "cross-entropy" or has_optimum(problem, progress):
        return False
    return not separable_points(problem).all()


def _wants_descent(options: Namespace) -> bool:
    is_saved = options.file and is_saved_file(options.file)
    return bool(is_saved) or any(getattr(options, name) is not None for name in DESCENT_OPTIONS)


def _read(options: Namespace) -> tuple[Loaded, "Cases | None"]:
    """Both tables come before training, so that a missing column wastes no run."""
    request = request_from(options)
    with progress_line(tr("reading")) as progress:
        loaded = load(request, progress)
        problem = loaded.workspace.run.problem
        if not problem.split.trainable:
            raise InputError(tr("Training needs points of both classes."))
        if options.predict is None:
            return loaded, None
        from engine.files.predicting import read_cases_for

        return loaded, read_cases_for(problem, options.predict, request.layout, progress)


def _outputs(
    options: Namespace, outcome: FitResult, cases: "Cases | None", draw_plot: DrawPlot
) -> list[Callable[[Progress], None]]:
    snapshot = outcome.snapshot
    outputs: list[Callable[[Progress], None]] = [
        lambda _: show(as_json(outcome) if options.json else as_text(outcome))
    ]
    if options.history:
        from engine.files.spreadsheets import write_history

        outputs.append(partial(write_history, snapshot.run, options.history))
    if options.predictions and cases and outcome.predictions:
        from engine.files.predicting import write_predictions

        scored = (snapshot.problem, cases, outcome.predictions)
        outputs.append(partial(write_predictions, *scored, options.predictions))
    elif options.predictions:
        from engine.files.spreadsheets import write_points

        outputs.append(partial(write_points, snapshot, options.predictions))
    if options.script:
        from engine.files.script.writing import write_script

        outputs.append(partial(write_script, snapshot, options.script))
    if options.plot:
        result = replace(outcome.loaded.workspace, run=snapshot.run, cursor=None)
        outputs.append(partial(draw_plot, result, options.plot, options.panel))
    return outputs


def _check_outputs(options: Namespace) -> None:
    """Before training, so that a long run is not wasted on a mistyped name."""
    if options.plot and options.plot.suffix.lower() not in (".png", ".svg", ".gif"):
        raise InputError(tr("The name after --plot must end in .png, .svg or .gif."))
    # Unlike Path's methods, these do not raise on a name that is too long or a loop of links.
    real, is_folder = os.path.realpath, os.path.isdir
    taken = {real(path) for path in (options.file, options.predict, options.test) if path}
    for path in filter(None, (options.history, options.predictions, options.script, options.plot)):
        if real(path) in taken:
            message = tr("“{name}” is already the input or another output; use another name.")
        elif not is_folder(path.parent):
            message = tr("Could not write “{name}”: there is no folder “{folder}”.")
        elif is_folder(path):
            message = tr("Could not write “{name}”: it is a folder.")
        else:
            taken.add(real(path))
            continue
        raise InputError(message.format(name=path, folder=path.parent))
