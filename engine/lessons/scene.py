"""The work that a step begins with, and the work after "Show me"."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

import msgspec
import numpy as np

from engine.lessons.schema import Data, Demonstration, Points, Step
from engine.maths.arrays import Floats
from engine.messages import InputError, not_one_of, tr
from engine.problem.examples import examples
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.problem.terms import typed_model
from engine.runs.run import Run
from engine.workspace import View, Workspace

Options = TypeVar("Options", Settings, View)
BARE_VIEW = View(panel=None, data_range=None, show_optimum=False)


def starting_problem(name: str, own_data: Mapping[str, Data]) -> Problem:
    """From the lesson's own points of that name, or else from the example's."""
    if name in own_data:
        return _with_points(Problem.blank(), own_data[name])
    if not name:
        return Problem.blank()
    known = examples()
    if name not in known:
        raise not_one_of(name[:40], [*own_data, *known])
    return known[name].build()


def overridden(options: Options, changes: Mapping[str, Any]) -> Options:
    """msgspec checks the types, but would pass over a misspelt name in a dataclass."""
    values = asdict(options)
    if changes.get("features") in (1, 2):
        changes = {**changes, "features": (0, 1)[: int(changes["features"])]}
    for name in changes:
        if name not in values:
            raise not_one_of(name[:40], values)
    return msgspec.convert(values | dict(changes), type(options))


def opening_scene(step: Step, own_data: Mapping[str, Data]) -> Workspace:
    problem = starting_problem(step.data, own_data)
    problem = _with_settings(problem, step.settings)
    model = None if step.weights is None else typed_model(step.weights, problem.terms)
    return Workspace(Run.start(problem, model), overridden(BARE_VIEW, step.view))


def demonstrated(scene: Workspace, show: Demonstration) -> Workspace:
    """With the demonstration's changes made, and its training still to come."""
    problem = _with_points(scene.run.problem, show.add) if show.add else scene.run.problem
    problem = _with_settings(problem, show.settings)
    model = scene.run.model
    if show.weights is not None:
        model = typed_model(show.weights, problem.terms)
    return Workspace(Run.start(problem, model), scene.view)


def _with_settings(problem: Problem, changes: Mapping[str, Any]) -> Problem:
    return Problem(problem.dataset, overridden(problem.settings, changes), problem)


def _with_points(problem: Problem, data: Data) -> Problem:
    """The first points decide the number of features."""
    dataset = problem.dataset
    kinds = {isinstance(point, tuple) for point in (*data.class0, *data.class1)}
    if len(kinds) > 1:
        raise InputError(tr("Points must be all single numbers or all pairs."))
    if not dataset.size and kinds == {False}:
        problem = problem.changed(features=(0,))
    for label, points in ((False, data.class0), (True, data.class1)):
        if points:
            problem = problem.with_added(_columns(points), label)
    return problem


def _columns(points: Points) -> Floats:
    return np.array([each if isinstance(each, tuple) else (each, 0.0) for each in points]).T
