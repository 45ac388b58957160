"""From a table's chosen columns to a problem."""

from typing import TYPE_CHECKING

from engine.problem.dataset import Column, Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings

if TYPE_CHECKING:
    from engine.tables import Selection


def problem_from_table(selection: "Selection") -> Problem:
    """Real columns come in any units, so a table starts standardised, with α = 1 / L."""
    columns = tuple(map(Column, selection.feature_names))
    zero, one = selection.class_names
    names = Names(columns, selection.label_name, (zero, one), from_table=True)
    settings = Settings(features=tuple(range(len(columns))), standardize=True)
    return Problem(Dataset.of(selection.x, selection.y, names), settings).with_safe_alpha()
