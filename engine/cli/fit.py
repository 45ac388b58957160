"""`logitlab fit`: train without a window."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from engine.cli.arguments import request_from
from engine.cli.report import as_json, as_text
from engine.files.loading import load
from engine.messages import InputError, Progress
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import NEVER, Stop, train
from engine.workspace import Workspace

MOST_STEPS = 1_000_000
# Newton's method is done within dozens of steps, or stuck for good.
MOST_NEWTON_STEPS = 1_000
WHEN_DONE = Stop(converged=True, separated=True)
# (workspace, path, panel, progress). Drawing needs Qt, which the engine must not load.
DrawPlot = Callable[[Workspace, Path, str, Progress], None]


def run_fit(options: Namespace, draw_plot: DrawPlot) -> int:
    _check_outputs(options)
    with _progress_line("reading") as progress:
        loaded = load(request_from(options), progress)
    if not loaded.workspace.run.problem.split.trainable:
        raise InputError("Training needs points of both classes.")
    with _progress_line("training") as progress:
        run = fit(loaded.workspace.run, options.steps, progress)
    snapshot = take_snapshot(run)
    if options.json:
        for note in loaded.notes:
            print(f"logitlab: {note}", file=sys.stderr)
    print(as_json(snapshot, loaded) if options.json else as_text(snapshot, loaded), flush=True)

    with _progress_line("writing") as progress:
        if options.history or options.predictions or options.script:
            from engine.files import script, spreadsheets

            if options.history:
                spreadsheets.write_history(run, options.history, progress)
            if options.predictions:
                spreadsheets.write_points(snapshot, options.predictions, progress)
            if options.script:
                script.write_script(snapshot, options.script, progress)
        if options.plot:
            result = replace(loaded.workspace, run=run, cursor=None)
            draw_plot(result, options.plot, options.panel, progress)
    return int(run.ending == "diverged")


def fit(run: Run, steps: int | None, progress: Progress) -> Run:
    """Exactly `steps` more steps, or with None until converged or separable."""
    most = MOST_STEPS if run.problem.settings.first_order else MOST_NEWTON_STEPS
    first, total = run.step, most if steps is None else steps
    run = replace(run, ending=None)
    while run.step < first + total and not run.ending:
        progress((run.step - first) / total)
        run = train(run, first + total - run.step, WHEN_DONE if steps is None else NEVER, 0.1)
    problem, state = run.problem, run.state_at(run.step)
    return replace(run, ending=run.ending or WHEN_DONE.reached(problem, problem.objective, state))


def _check_outputs(options: Namespace) -> None:
    """Before training, so that a long run is not wasted on a mistyped name."""
    if options.plot and options.plot.suffix.lower() not in (".png", ".svg", ".gif"):
        raise InputError("The name after --plot must end in .png, .svg or .gif.")
    taken = {options.file.resolve()} if options.file else set()
    for path in filter(None, (options.history, options.predictions, options.script, options.plot)):
        if path.resolve() in taken:
            raise InputError(f"“{path}” is already the input or another output; use another name.")
        if not path.parent.is_dir():
            raise InputError(f"Could not write “{path}”: there is no folder “{path.parent}”.")
        if path.is_dir():
            raise InputError(f"Could not write “{path}”: it is a folder.")
        taken.add(path.resolve())


@contextmanager
def _progress_line(doing: str) -> Iterator[Progress]:
    """Shows on a terminal once a job has taken half a second, and is wiped after."""
    due, shown = perf_counter() + 0.5, ""

    def report(share: float) -> None:
        nonlocal due, shown
        if perf_counter() > due and sys.stderr.isatty():
            due, shown = perf_counter() + 0.1, f"{doing} {share:4.0%} (Ctrl+C stops)"
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
