"""From the file's settings and view to the app's: a step's first scene, and "Show me"."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from engine.lessons.format.data import Datasets, first_columns, with_points
from engine.lessons.format.schema import ColumnName, Demonstration, Step, StepSettings, StepView
from engine.messages import InputError, not_one_of, tr
from engine.problem.forms import read_form
from engine.problem.problem import Problem
from engine.problem.rules import read_rule, rows_meeting
from engine.problem.settings import SecondTable, setting_out_of_range
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace


def opening_scene(step: Step, data: Datasets, language: str = "en") -> Workspace:
    problem = with_settings(data.problem(step.data, language), step.settings)
    model = None if step.weights is None else problem.typed_model(step.weights)
    view = view_of(step.view, problem)
    view = view.changed(panel="code") if step.task and step.task.code else view
    return Workspace(Run.start(problem, model), view)


def demonstrated(scene: Workspace, show: Demonstration) -> Workspace:
    """With the demonstration's changes made, and its training still to come."""
    problem = with_points(scene.run.problem, show.add) if show.add else scene.run.problem
    problem = with_settings(problem, show.settings)
    model = scene.run.model if show.weights is None else problem.typed_model(show.weights)
    return Workspace(Run.start(problem, model), scene.view)


def view_of(given: StepView, problem: Problem) -> View:
    """A key that `View` names or holds otherwise is translated here."""
    translated: dict[str, Any] = {
        "data_axes": _columns(problem, *given.data_axes),
        "curves_by": None if given.curves_by is None else _columns(problem, given.curves_by)[0],
        "values": tuple(_cell(problem, *pair) for pair in given.values),
    }
    return View.of(**structs.asdict(given) | translated)


def with_settings(problem: Problem, given: StepSettings) -> Problem:
    changes: dict[str, Any] = {
        name: value for name, value in structs.asdict(given).items() if value is not None
    }
    if given.features is not None:
        changes["features"] = _features(problem, given.features)
    if given.categories is not None:
        changes["categories"] = _columns(problem, *given.categories)
    if given.interactions is not None:
        changes["interactions"] = tuple(_columns(problem, *pair) for pair in given.interactions)
    if given.references is not None:
        changes["references"] = tuple(_cell(problem, *pair) for pair in given.references)
    columns = problem.dataset.names.columns
    if given.holdout_rule is not None:
        changes["holdout_rule"] = read_rule(given.holdout_rule, columns)
    if given.holdout_table is not None:
        changes["holdout_table"] = _second_table(problem, *given.holdout_table)
    if given.forms is not None:
        changes["forms"] = tuple(read_form(text, columns) for text in given.forms)
    if given.where is not None:
        changes["where"] = tuple(read_rule(text, columns) for text in given.where)
        for rule in changes["where"]:
            rows_meeting(rule, problem.points.table.contents.x, columns)
    # Not `changed`: a file that raises the degree says for itself whether to standardise.
    return Problem(problem.dataset, replace(problem.settings, **changes), problem)


def _second_table(problem: Problem, name: str, first: int, last: int) -> SecondTable:
    if not 1 <= first <= last <= problem.dataset.size:
        raise setting_out_of_range("holdout_table", 1, problem.dataset.size, f"{first}–{last}")
    return SecondTable(name, first - 1, last)


def _features(problem: Problem, given: int | list[ColumnName]) -> tuple[int, ...]:
    if not isinstance(given, int):
        return _columns(problem, *given)
    most = len(problem.dataset.names.columns)
    if not 1 <= given <= most:
        raise setting_out_of_range("features", 1, most, given)
    return first_columns(problem, given)


def _columns(problem: Problem, *wanted: ColumnName) -> tuple[int, ...]:
    names = problem.dataset.names
    known: dict[ColumnName, int] = {index + 1: index for index in range(len(names.columns))}
    if names.from_table:  # The names of axes differ between languages.
        known = {column.name: index for index, column in enumerate(names.columns)} | known
    for name in wanted:
        if name not in known:
            raise not_one_of(str(name)[:40], map(str, known))
    return tuple(known[name] for name in wanted)


def _cell(problem: Problem, name: ColumnName, value: str | float) -> tuple[int, float]:
    """A column of text takes the name of a level, and any other a number."""
    (index,) = _columns(problem, name)
    levels = problem.dataset.names.columns[index].levels
    if isinstance(value, str) and value in levels:
        return index, float(levels.index(value))
    if isinstance(value, str) or levels:
        raise InputError(tr("“{name}” has no such level.").format(name=name))
    return index, value
