"""From a file or example, and the options given with it, to a workspace."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from engine.analysis.viewing.pictures import picture_side
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.examples import examples, load_example
from engine.problem.holding_out import with_test_rule, without_holdout
from engine.problem.importing import problem_from_table
from engine.problem.problem import Problem
from engine.problem.rules import read_rule
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace

if TYPE_CHECKING:
    from engine.tables import ColumnChoice, Layout, Selection

SAVED_SUFFIX = ".logitlab"
CODE_SUFFIXES = (".py", ".ipynb")
LESSON_SUFFIX = ".toml"
HAND_IN_SUFFIX = ".handin"


@dataclass(frozen=True)
class Request:
    """What to open and how to set it up. None leaves a thing to the file or the default."""

    file: Path | None = None
    example: str | None = None
    layout: "Layout | None" = None
    choice: "ColumnChoice | None" = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # by their names in Settings
    test_file: Path | None = None
    test_rule: str | None = None
    start: tuple[float, ...] | None = None  # w1, …, b in the data's units
    steps: int | None = None
    speed: float | Literal["auto", "max"] | None = None
    play: bool = False


@dataclass(frozen=True)
class Loaded:
    workspace: Workspace
    rows_dropped: int = 0
    notes: tuple[str, ...] = ()


def is_saved_file(path: Path) -> bool:
    return path.suffix.lower() == SAVED_SUFFIX


def example_workspace(name: str, choice: "ColumnChoice | None" = None) -> Workspace:
    problem, start = load_example(name, choice)
    on_canvas = len(problem.settings.features) == 2 and not problem.dataset.names.from_table
    view = View() if on_canvas else _first_view(problem)
    return Workspace(Run.start(problem, start), view.changed(data_axes=examples()[name].axes))


def _first_view(problem: Problem) -> View:
    view = View.of(data_range=None)
    return view.changed(panel="pictures") if picture_side(problem.terms) else view


def from_table(selection: "Selection") -> Loaded:
    problem = problem_from_table(selection)
    workspace = Workspace(Run.start(problem), _first_view(problem))
    return Loaded(workspace, selection.rows_dropped, selection.notes)


def table_options(request: Request) -> tuple["Layout", "ColumnChoice"]:
    from engine.tables import ColumnChoice, Layout

    return request.layout or Layout(), request.choice or ColumnChoice()


def load(request: Request, progress: Progress = no_progress) -> Loaded:
    path = request.file
    if path and not is_saved_file(path):
        from engine.tables import read_table, select

        layout, choice = table_options(request)
        table = read_table(path, layout, progress)
        return as_requested(from_table(select(table, choice)), request, progress)
    if path:
        from engine.files.opening import open_saved

        workspace = open_saved(path, progress)
    elif request.example:
        workspace = example_workspace(request.example, request.choice)
    else:
        workspace = Workspace(Run.start(Problem.blank()))
    return as_requested(Loaded(workspace), request, progress)


def as_requested(loaded: Loaded, request: Request, progress: Progress = no_progress) -> Loaded:
    workspace, run = loaded.workspace, loaded.workspace.run
    problem = without_holdout(run.problem) if "holdout" in request.settings else run.problem
    problem = problem.changed(**request.settings)
    if request.test_rule is not None:
        rule = read_rule(request.test_rule, problem.dataset.names.columns)
        problem = with_test_rule(problem, rule)
    if request.test_file:
        from engine.files.testing import with_test_file

        problem, dropped, notes = with_test_file(
            problem, request.test_file, request.layout, progress
        )
        loaded = Loaded(workspace, loaded.rows_dropped + dropped, (*loaded.notes, *notes))
    if "alpha" in request.settings:
        problem = problem.changed(alpha=request.settings["alpha"])
    if request.settings.get("batch") and not problem.settings.first_order:
        raise InputError(tr("Newton's method uses every point, so --batch does not apply to it."))
    if "threshold" in request.settings and problem.class_count > 2:
        raise InputError(
            tr("Of three or more classes the likeliest wins, so --threshold does not apply.")
        )
    was_saved = request.file and is_saved_file(request.file)
    if problem.dataset.names.from_table and not was_saved and "alpha" not in request.settings:
        problem = problem.with_safe_alpha()
    if request.start is None:
        run = run.edited(problem)
    else:
        run = Run.start(problem, problem.typed_model(request.start))
    if run is not workspace.run:
        workspace = replace(workspace, run=run, cursor=None)
    view = workspace.view
    if request.steps is not None:
        view = view.changed(stop_at=run.step + request.steps)
    if request.speed is not None:
        view = view.changed(speed=request.speed)
    return replace(loaded, workspace=replace(workspace, view=view))
