"""Changing the rule that gives a table's rows their classes, such as mpg > 22.75."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.column import Column
from engine.maths.rules import OPPOSITE, Rule
from engine.messages import InputError, tells_nothing, tr
from engine.problem.problem import Problem
from engine.problem.rules import read_rule, rows_meeting, rule_text


def has_label_rule(problem: Problem) -> bool:
    """One on a column of numbers, which the dataset keeps for this."""
    if problem.dataset.original.label_values is not None and problem.class_count == 2:
        with suppress(InputError):  # It is text, which may come from a file.
            return bool(label_rule(problem))
    return False


def label_rule(problem: Problem) -> tuple[Rule, list[Column]]:
    """With the one column that it is about."""
    text = problem.dataset.names.labelling.rule
    columns = [Column(text.rsplit(" ", 2)[0])]
    return read_rule(text, columns), columns


def with_label_rule(problem: Problem, rule: Rule) -> Problem:
    """Points that were added by hand keep their class, and swapped classes stay swapped."""
    dataset, names, table = problem.dataset, problem.dataset.names, problem.points.table.contents
    values, (old_rule, columns) = dataset.original.label_values, label_rule(problem)
    assert values is not None
    if rule == old_rule:
        return problem
    if problem.settings.holdout_table:
        raise InputError(
            tr(
                "The test file got its classes by the old rule. "
                "Remove it first, under Hold-out set."
            )
        )
    text, meets = rule_text(rule, columns), rows_meeting(rule, values[None], columns)
    if meets.all():
        raise tells_nothing(text)
    classes = rule_text(rule._replace(relation=OPPOSITE[rule.relation]), columns), text
    if names.classes[0] == names.labelling.rule:
        classes, meets = classes[::-1], ~meets
    rows = np.flatnonzero((table.y[: len(meets)] != meets) & table.alive[: len(meets)])
    names = replace(
        names, label=text, classes=classes, labelling=names.labelling._replace(rule=text)
    )
    relabelled = dataset.written(rows, table.x[:, rows], meets[rows])
    return problem.with_dataset(replace(relabelled, names=names))
