"""A lesson's points and tables, and the examples that it can name, as problems."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.lessons.schema import ClassPoints, Data
from engine.lessons.text import in_language
from engine.messages import InputError, not_one_of, tr
from engine.problem.dataset import Column
from engine.problem.examples import examples
from engine.problem.importing import problem_from_table
from engine.problem.problem import Problem

LONGEST_NAME = 80
# A count column lets a few lines stand for millions of points.
MOST_TABLE_POINTS = 50_000
MOST_CELLS = 2_000_000  # in all of a lesson's data


class Datasets:
    """Each is built once, however many steps use it."""

    def __init__(self, own: Mapping[str, Data]) -> None:
        self.own = own
        self._cells: dict[str, int] = {}
        self._built: dict[tuple[str, str], Problem] = {}

    def problem(self, name: str, language: str = "en") -> Problem:
        """From the lesson's own data of that name, or else from the example's."""
        if (name, language) not in self._built:
            self._built[name, language] = self._build(name, language)
        return self._built[name, language]

    def _build(self, name: str, language: str) -> Problem:
        if (data := self.own.get(name)) is not None:
            _check_keys(data)
            problem = _from_table(data) if data.table else with_points(Problem.blank(), data)
            self._cells[name] = problem.dataset.size * len(problem.dataset.names.columns)
            if problem.dataset.size > MOST_TABLE_POINTS or sum(self._cells.values()) > MOST_CELLS:
                message = tr("A lesson may have {points:,} points in a table, and {cells:,} cells.")
                raise InputError(message.format(points=MOST_TABLE_POINTS, cells=MOST_CELLS))
            return _named(problem, data, language)
        if not name:
            return Problem.blank()
        known = examples()
        if name not in known:
            raise not_one_of(name[:40], [*self.own, *known])
        return known[name].build()


def with_points(problem: Problem, data: ClassPoints) -> Problem:
    """The first points decide the number of features."""
    kinds = {isinstance(point, tuple) for point in (*data.class0, *data.class1)}
    if len(kinds) > 1:
        raise InputError(tr("Points must be all single numbers or all pairs."))
    if not problem.dataset.size and kinds == {False}:
        problem = problem.changed(features=(0,))
    columns = first_columns(problem, 2)
    for label, points in ((False, data.class0), (True, data.class1)):
        if points:
            pairs = np.array([each if isinstance(each, tuple) else (each, 0.0) for each in points])
            x = np.full((len(problem.dataset.names.columns), len(points)), np.nan)
            x[list(columns)] = pairs.T[: len(columns)]
            problem = problem.with_added(x, label)
    return problem


def first_columns(problem: Problem, count: int) -> tuple[int, ...]:
    """The features in use, then the other columns."""
    every = range(len(problem.dataset.names.columns))
    return tuple(dict.fromkeys((*problem.settings.features, *every)))[:count]


def _check_keys(data: Data) -> None:
    if data.table and (data.class0 or data.class1 or data.axes):
        raise InputError(tr("Data is either a table, or points with their axes."))
    for key in ("y", "positive", "count"):
        if getattr(data, key) and not data.table:
            raise InputError(tr("“{key}” needs “{kind}”.").format(key=key, kind="table"))


def _from_table(data: Data) -> Problem:
    from engine.tables import Choice, parse_text, select, without_advice

    choice = Choice(y=data.y or None, positive=data.positive or None, count=data.count or None)
    try:
        return problem_from_table(select(parse_text(data.table), choice))
    except InputError as error:
        # The advice is about options of the command line.
        raise InputError(without_advice(error.text)) from error


def _named(problem: Problem, data: Data, language: str) -> Problem:
    names = problem.dataset.names
    axes = [Column(in_language(axis, language)[:LONGEST_NAME]) for axis in data.axes]
    names = replace(names, columns=(*axes, *names.columns[len(axes) :]), credit=data.credit)
    if data.classes:
        zero, one = (in_language(name, language)[:LONGEST_NAME] for name in data.classes)
        names = replace(names, classes=(zero, one))
    return problem.with_dataset(replace(problem.dataset, names=names))
