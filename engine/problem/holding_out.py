"""Choosing the hold-out set. Each kind takes the place of the one before."""

from dataclasses import replace

import numpy as np

from engine.maths.arrays import Floats, Ints
from engine.maths.rules import Rule
from engine.messages import InputError, shortened, tr
from engine.problem.choosing import with_alpha_after
from engine.problem.dataset import check_size
from engine.problem.problem import Problem
from engine.problem.rules import rows_meeting, rule_text
from engine.problem.settings import SecondTable


def without_holdout(problem: Problem) -> Problem:
    """A test table's points leave with it."""
    dataset, contents = problem.dataset, problem.points.table.contents
    if table := problem.settings.holdout_table:
        rows = np.arange(table.start, table.stop)
        dataset = dataset.written(rows, contents.x[:, rows], contents.y[rows], alive=False)
    return Problem(dataset, problem.settings.without_holdout(), problem)


def with_share(problem: Problem, share: float) -> Problem:
    if share == problem.settings.holdout and (share or not problem.settings.holds_out):
        return problem
    return with_alpha_after(problem, without_holdout(problem).changed(holdout=share))


def with_test_rule(problem: Problem, rule: Rule) -> Problem:
    whole, columns = without_holdout(problem), problem.dataset.names.columns
    text = shortened(rule_text(rule, columns))
    if rows_meeting(rule, whole.points.x, columns).all():
        message = tr("Every row has {rule}, which leaves none to train on.")
        raise InputError(message.format(rule=text))
    changed = whole.changed(holdout_rule=rule)
    if whole.split.trainable and not changed.split.trainable:
        message = tr("Holding out {rule} leaves a class with no point to train on.")
        raise InputError(message.format(rule=text))
    return with_alpha_after(problem, changed)


def with_test_table(problem: Problem, name: str, x: Floats, y: Ints) -> Problem:
    """`x` has a row for each column. Points on a line lack the canvas's second, which is 0."""
    x = np.pad(x, ((0, len(problem.dataset.names.columns) - len(x)), (0, 0)))
    whole, start = without_holdout(problem), problem.dataset.size
    check_size(whole.points.table.living + len(y))
    dataset = whole.dataset.written(np.arange(start, start + len(y)), x, y.astype(np.uint8))
    settings = replace(whole.settings, holdout_table=SecondTable(name, start, dataset.size))
    return with_alpha_after(problem, Problem(dataset, settings, whole))
