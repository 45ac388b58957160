"""A label's rule that is changed gives what reading the table with that rule gives."""

import numpy as np
import pytest

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.maths.rules import Rule
from engine.messages import InputError
from engine.problem.holding_out import with_test_table
from engine.problem.importing import problem_from_table
from engine.problem.relabelling import has_label_rule, with_label_rule
from engine.runs.run import Run
from engine.tables import ColumnChoice, parse_text, select
from engine.view import View
from engine.workspace import Workspace

CARS = "weight,miles a gallon,cars\n1,40,2\n2,,1\n3,25,1\n4,20,3\n5,28,1\n6,-10,1\n"
RULE = Rule(0, "≤", 25.0)


def read(rule):
    choice = ColumnChoice(y=f"miles a gallon {rule}", x=("weight",), count="cars")
    return problem_from_table(select(parse_text(CARS), choice))


def test_also_after_saving(tmp_path):
    save(Workspace(Run.start(read("> -2.5")), View()), tmp_path / "a.logitlab")
    changed = with_label_rule(open_saved(tmp_path / "a.logitlab").run.problem, RULE)
    assert changed.points.y.tolist() == [0, 0, 1, 1, 1, 1, 0, 1]
    assert changed.dataset.names == read("<= 25").dataset.names and has_label_rule(changed)


def test_edits_and_a_swap_are_kept():
    problem = read("> 22").with_removed(np.array([2])).with_added(np.array([[7.0]]), 0)
    changed = with_label_rule(problem.with_dataset(problem.dataset.with_classes_swapped()), RULE)
    assert changed.dataset.names.classes == ("miles a gallon ≤ 25", "miles a gallon > 25")
    assert changed.points.y.tolist() == [1, 1, 0, 0, 0, 1, 0, 1]


def test_refusals():
    problem = read("> 22")
    with pytest.raises(InputError, match="Every row"):
        with_label_rule(problem, Rule(0, "<", 99.0))
    with pytest.raises(InputError, match="test file"):
        with_label_rule(with_test_table(problem, "t", np.ones((1, 1)), np.ones(1)), RULE)
