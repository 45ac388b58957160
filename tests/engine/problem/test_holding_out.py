"""A hold-out set that is chosen by a rule."""

import numpy as np
import pytest
from pytest import approx

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.scene import opening_scene
from engine.maths.rules import Rule
from engine.messages import InputError
from engine.problem.examples import load_example
from engine.problem.holding_out import with_share, with_test_rule, with_test_table
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace
from tests.engine.support import passengers

DEAR = Rule(3, ">", 60.0)


def test_the_scaling_and_alpha_are_those_of_the_training_points():
    whole = passengers(features=(0, 3)).with_safe_alpha()
    problem = with_test_rule(whole, DEAR)
    x = whole.points.x[[0, 3]][:, whole.points.x[3] <= 60]
    assert problem.objective.design.scaling.mean == approx(x.mean(axis=1))
    assert problem.settings.alpha == approx(4 / np.linalg.eigvalsh(np.corrcoef(x))[-1])
    assert with_test_rule(whole.changed(alpha=0.3), DEAR).settings.alpha == 0.3


@pytest.mark.parametrize(
    "hold_out_anew",
    [
        lambda problem: with_share(problem, 0.0),
        lambda problem: with_test_table(problem, "test.csv", np.ones((4, 1)), np.ones(1)),
    ],
)
def test_a_typed_alpha_stays_when_no_point_was_left_to_train(hold_out_anew):
    problem = with_test_rule(passengers(features=(0, 3), alpha=0.3), DEAR)
    dear_count = np.count_nonzero(problem.points.x[3] > 60)
    emptied = problem.with_removed(np.flatnonzero(problem.points.x[3] <= 60))
    assert emptied.split.class_counts == (0, 0)
    changed = hold_out_anew(emptied)
    assert changed.settings.alpha == 0.3 and sum(changed.split.class_counts) == dear_count


def test_a_point_changes_sides_with_its_value():
    problem = with_test_rule(passengers(holdout=0.2), DEAR)
    for fare in (70.0, 10.0):
        moved = problem.with_moved(0, np.array([30, 0, 1, fare]), 1)
        assert moved.split.held_out[0] == (fare > 60)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (Rule(3, ">", 1000.0), "No row has fare > 1000"),
        (Rule(3, ">", 0.0), "Every row has fare > 0"),
        (Rule(2, "=", 3.0), "Only held-out points would have deck = 3"),
    ],
)
def test_a_rule_that_leaves_nothing_to_learn_or_test_is_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        with_test_rule(passengers(), rule)


def test_a_level_cannot_come_from_the_held_out_points_later():
    problem = with_test_rule(passengers(features=(0,)), Rule(2, "=", 3.0))
    with pytest.raises(InputError, match="deck = 3"):
        problem.changed(features=(0, 2))


@pytest.mark.parametrize(
    "start", [lambda: passengers(features=(0,)), lambda: load_example("xor")[0]]
)
def test_it_is_saved_and_captured(start, tmp_path):
    run = Run.start(with_test_rule(start(), Rule(1, "=", float(start().points.x[1, 0]))))
    save(Workspace(run), tmp_path / "work.logitlab")
    step, data = captured(run.problem, run.model, View())
    for again in (
        open_saved(tmp_path / "work.logitlab"),
        opening_scene(step, Datasets({"": data})),
    ):
        assert again.run.problem.settings == run.problem.settings
        assert again.run.problem.split.held_out.tolist() == run.problem.split.held_out.tolist()
