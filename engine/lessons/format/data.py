"""A lesson's points and tables, and the examples that it can name, as problems."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.column import Column
from engine.labelling import Labelling
from engine.lessons.format.schema import ClassPoints, Data
from engine.lessons.format.text import in_language
from engine.limits import MAX_LEVELS
from engine.messages import InputError, not_one_of, tr
from engine.problem.dataset import Dataset, Names
from engine.problem.examples import examples
from engine.problem.importing import problem_from_table
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.tables import ColumnChoice, parse_text, select, without_advice
from engine.tables.cells.classes import find_spelling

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
            problem = _own_problem(data)
            self._cells[name] = problem.dataset.size * len(problem.dataset.names.columns)
            if problem.dataset.size > MOST_TABLE_POINTS or sum(self._cells.values()) > MOST_CELLS:
                message = tr("A lesson may have {points:,} points in a table, and {cells:,} cells.")
                raise InputError(message.format(points=MOST_TABLE_POINTS, cells=MOST_CELLS))
            return _named(problem, data, language)
        if not name:
            return Problem.blank()
        return _example(name, *self.own)


def with_points(problem: Problem, data: ClassPoints) -> Problem:
    """The first points decide the number of features."""
    kinds = {isinstance(point, tuple) for points in data.points.values() for point in points}
    if len(kinds) > 1:
        raise InputError(tr("Points must be all single numbers or all pairs."))
    if not problem.dataset.size and kinds == {False}:
        problem = problem.changed(features=(0,))
    columns = first_columns(problem, 2)
    for label, points in data.points.items():
        while problem.class_count <= label:
            problem = problem.with_class_added()
        pairs = np.array([each if isinstance(each, tuple) else (each, 0.0) for each in points])
        x = np.full((len(problem.dataset.names.columns), len(points)), np.nan)
        x[list(columns)] = pairs.T[: len(columns)]
        problem = problem.with_added(x, label)
    return problem


def first_columns(problem: Problem, count: int) -> tuple[int, ...]:
    """The features in use, then the other columns."""
    every = range(len(problem.dataset.names.columns))
    return tuple(dict.fromkeys((*problem.settings.features, *every)))[:count]


def _example(name: str, *others: str) -> Problem:
    known = examples()
    if name not in known:
        raise not_one_of(name[:40], [*others, *known])
    return known[name].build()


def _own_problem(data: Data) -> Problem:
    if data.example:
        return _example(data.example)
    if data.columns:
        return _from_rows(data)
    return _from_table(data) if data.table else with_points(Problem.blank(), data)


def _check_keys(data: Data) -> None:
    if data.example and (data.columns or data.table or data.points or data.axes):
        raise InputError(tr("Data from an example has no table, rows or points of its own."))
    if data.columns:
        if data.table or data.points or data.axes or data.positive or data.count:
            raise InputError(tr("Data with columns has rows, and no table or points."))
        return
    for key in ("rows", "removed", "drawn"):
        if getattr(data, key):
            raise InputError(tr("“{key}” needs “{kind}”.").format(key=key, kind="columns"))
    if data.table and (data.points or data.axes):
        raise InputError(tr("Data is either a table, or points with their axes."))
    for key in ("y", "positive", "count"):
        if getattr(data, key) and not data.table:
            raise InputError(tr("“{key}” needs “{kind}”.").format(key=key, kind="table"))


def _from_table(data: Data) -> Problem:
    choice = ColumnChoice(
        all_classes=len(data.classes or ()) > 2,
        y=data.y or None,
        positive=data.positive or None,
        count=data.count or None,
    )
    try:
        table = parse_text(data.table)
        # A lesson has nobody to ask whether another column is a likelier label than the last.
        for last in [c for c in table.columns if c.candidate and c.name != data.count][-1:]:
            fits = not data.positive or find_spelling(last.classes, data.positive, last.decimal)
            if not data.y and len(last.classes) == 2 and fits:
                choice = replace(choice, y=str(table.columns.index(last) + 1))
        return problem_from_table(select(table, choice))
    except InputError as error:
        # The advice is about options of the command line.
        raise InputError(without_advice(error.text)) from error


def _from_rows(data: Data) -> Problem:
    """Nothing is guessed here, so a captured scene comes back exactly."""
    columns = tuple(Column(c.name, tuple(c.levels), c.unit, c.decimal) for c in data.columns)
    classes = ("",) * len(data.classes or Names().classes)
    rows = [line.split() for line in data.rows.splitlines() if line.strip()]
    try:
        *x, y = np.array(rows, dtype=np.float64).reshape(len(rows), len(columns) + 1).T
        if not (np.isin(y, range(len(classes))).all() and all(map(Column.holds, columns, x))):
            raise ValueError
        if not all(1 <= number <= len(y) for number in data.removed):
            raise ValueError
    except ValueError as error:
        message = tr(
            "Each row needs a number or a level's number for each column, then its class: 0, 1, …"
        )
        raise InputError(message) from error
    cells, labels = np.array(x), y.astype(np.uint8)
    names = Names(columns, data.y, classes, from_table=not data.drawn)
    names = replace(names, missing=tuple(data.missing), label_position=data.label_position)
    if data.labelling:
        names = replace(names, labelling=Labelling(*data.labelling))
    dataset = Dataset.of(cells, labels, names)
    if data.removed:
        gone = np.unique(data.removed) - 1
        dataset = dataset.written(gone, cells[:, gone], labels[gone], alive=False)
    # One feature that is sure to give a term, until a step names its own.
    counts = [len(np.unique(values[~np.isnan(values)])) for values in x]
    usable = (n for n, each in enumerate(columns) if not each.levels or 1 < counts[n] <= MAX_LEVELS)
    return Problem(dataset, Settings(features=(next(usable, 0),)))


def _named(problem: Problem, data: Data, language: str) -> Problem:
    names = _translated(problem.dataset.names, data, language)
    axes = [Column(in_language(axis, language)[:LONGEST_NAME]) for axis in data.axes]
    names = replace(
        names, columns=(*axes, *names.columns[len(axes) :]), credit=data.credit or names.credit
    )
    if not data.yes_no and problem.points.has_yes_no():
        names = replace(names, squares_yes_no=True)
    if data.classes:
        if len(data.classes) < len(names.classes):
            raise InputError(
                tr("The data has {count} classes to name.").format(count=len(names.classes))
            )
        classes = tuple(in_language(name, language)[:LONGEST_NAME] for name in data.classes)
        names = replace(names, classes=classes)
    return problem.with_dataset(replace(problem.dataset, names=names))


def _translated(names: Names, data: Data, language: str) -> Names:
    def shown(name: str) -> str:
        return (
            in_language(data.names[name], language)[:LONGEST_NAME] if name in data.names else name
        )

    columns = (
        replace(each, name=shown(each.name), levels=tuple(map(shown, each.levels)))
        for each in names.columns
    )
    return replace(names, columns=tuple(columns), label=shown(names.label))
