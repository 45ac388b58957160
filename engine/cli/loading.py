"""From a file or example, and the options given with it, to a workspace."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.arguments import SEPARATORS, given_settings
from engine.maths.model import typed_model
from engine.messages import InputError, Progress, no_progress
from engine.problem.examples import load_example
from engine.problem.importing import problem_from_table
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.workspace import View, Workspace

if TYPE_CHECKING:
    from engine.tables import Choice, Layout, Selection

SAVED_SUFFIX = ".logitlab"
TABLE_OPTIONS = (
    *("x", "y", "positive", "negative"),
    *("sheet", "encoding", "separator", "decimal", "header"),
)


@dataclass(frozen=True)
class Loaded:
    workspace: Workspace
    rows_dropped: int = 0
    notes: tuple[str, ...] = ()


def is_saved_file(path: Path) -> bool:
    return path.suffix.lower() == SAVED_SUFFIX


def example_workspace(name: str) -> Workspace:
    problem, start = load_example(name)
    on_canvas = problem.settings.features == 2 and not problem.dataset.names.label
    return Workspace(Run.start(problem, start), View() if on_canvas else View(data_range=None))


def from_table(selection: "Selection") -> Loaded:
    workspace = Workspace(Run.start(problem_from_table(selection)), View(data_range=None))
    return Loaded(workspace, selection.rows_dropped, selection.notes)


def table_options(options: Namespace) -> tuple["Layout", "Choice"]:
    from engine.tables import Choice, Layout

    separator = SEPARATORS.get(options.separator, options.separator)
    return (
        Layout(options.sheet, separator, options.header, options.encoding, options.decimal),
        Choice(tuple(options.x), options.y, options.positive, options.negative),
    )


def load(options: Namespace, progress: Progress = no_progress) -> Loaded:
    path: Path | None = options.file
    if path and not is_saved_file(path):
        from engine.tables import read_table, select

        layout, choice = table_options(options)
        return with_options(from_table(select(read_table(path, layout, progress), choice)), options)
    for name in TABLE_OPTIONS:
        if getattr(options, name) not in (None, []):
            raise InputError(f"--{name} applies only to a table.")
    if path:
        from engine.files.opening import open_saved

        workspace = open_saved(path, progress)
    elif options.example:
        workspace = example_workspace(options.example)
    else:
        workspace = Workspace(Run.start(Problem.blank()))
    return with_options(Loaded(workspace), options)


def with_options(loaded: Loaded, options: Namespace) -> Loaded:
    workspace, run = loaded.workspace, loaded.workspace.run
    problem = run.problem.changed(**given_settings(options))
    if options.batch and not problem.settings.first_order:
        raise InputError("Newton's method uses every point, so --batch does not apply to it.")
    is_table = bool(problem.dataset.names.label) and not (
        options.file and is_saved_file(options.file)
    )
    if is_table and options.alpha is None:
        problem = problem.with_safe_alpha()
    if options.init is None:
        run = run.edited(problem)
    else:
        run = Run.start(problem, typed_model(options.init, *problem.settings.terms))
    if run is not workspace.run:
        workspace = replace(workspace, run=run, cursor=None)
    view = workspace.view
    if options.steps is not None:
        view = replace(view, stop_at=run.step + options.steps)
    if getattr(options, "speed", None) is not None:
        view = replace(view, speed=options.speed)
    return replace(loaded, workspace=replace(workspace, view=view))
