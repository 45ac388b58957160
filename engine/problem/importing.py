"""From a table's chosen columns to a problem."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.column import Column
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.problem.shaping import counts_of

if TYPE_CHECKING:
    from engine.tables import Selection


def problem_from_table(selection: "Selection", credit: str = "") -> Problem:
    """Real columns come in any units, so a table starts standardised, with α = 1 / L."""
    columns = map(Column, selection.names, selection.levels, selection.units, selection.decimals)
    names = Names(
        tuple(columns),
        selection.label_name,
        selection.class_names,
        credit,
        from_table=True,
        missing=selection.missing,
        label_position=selection.label_position,
        labelling=selection.labelling,
    )
    settings = Settings(
        features=selection.features,
        categories=selection.categories,
        references=selection.references,
        interactions=selection.interactions,
        forms=selection.forms,
        where=selection.where,
        standardize=True,
        reference_class=selection.reference_class,
    )
    dataset = Dataset.of(selection.x, selection.y, names, selection.table_rows)
    dataset = replace(dataset, label_values=selection.label_values)
    problem = Problem(replace(dataset, lines=selection.lines.astype(np.int32)), settings)
    for column, form in selection.forms:
        counts_of(problem, column, form)
    return problem.with_safe_alpha()
