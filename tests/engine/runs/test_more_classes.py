"""A class comes or goes in mid-training, and the run is saved and replayed."""

import csv
import runpy

import numpy as np
import pytest
from pytest import approx

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.files.script.writing import write_script
from engine.files.spreadsheets import write_history
from engine.messages import InputError
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.workspace import Workspace
from tests.engine.support import bits, classes_cloud, overlapping, passengers, with_classes

KINDS = ["softmax", "one-vs-rest"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_class_leaves_the_boundary_and_the_hold_out_set(kind):
    two = train(Run.start(overlapping(multiclass=kind, holdout=0.3)), 30)
    three = two.edited(two.problem.with_class_added())
    between = three.model.between(0, 1).parameters
    assert between == approx(two.model.parameters * (1 if kind == "softmax" else 2))
    assert not three.model.rows[2].any() and three.problem.split.trainable
    assert np.array_equal(three.problem.split.held_out, two.problem.split.held_out)
    back = three.without_class(2)
    assert back.model.parameters == approx(two.model.parameters)
    assert not back.segments[-1].by_hand


def test_the_classes_after_a_lost_one_move_down_with_their_weights():
    x, y = classes_cloud(classes=4)
    four = train(Run.start(with_classes(x, y, reference_class=3)), 30)
    three = four.without_class(1)
    assert np.array_equal(three.problem.points.y, np.take([0, 0, 1, 2], y[y != 1]))
    assert three.model.between(0, 2).parameters == approx(four.model.between(0, 3).parameters)
    assert three.problem.settings.reference_class == 2


def test_switching_the_kind_and_back_while_paused_loses_nothing():
    run = train(Run.start(with_classes(*classes_cloud(), multiclass="one-vs-rest")), 30)
    softmax = run.edited(run.problem.changed(multiclass="softmax"))
    assert softmax.model.rows == approx(run.model.rows - run.model.rows.mean(axis=0))
    assert np.array_equal(softmax.edited(run.problem).model.rows, run.model.rows)


def test_what_is_past_the_limits_or_for_two_classes_is_refused():
    x, y = classes_cloud()
    for wrong, words in (
        (with_classes(x, y, classes=12).with_class_added, "12 classes"),
        (lambda: with_classes(np.tile(x, (50, 1)), y, classes=12), "1,212 weights"),
        (lambda: overlapping().without_class(0), "at least two"),
        (lambda: overlapping().with_added(x[:, :1], 2), "no class 2"),
        (lambda: with_classes(x, y, loss="squared"), "for two classes"),
        (lambda: with_classes(x, y, penalty="l1"), "for two classes"),
    ):
        with pytest.raises(InputError, match=words):
            wrong()
    assert overlapping(loss="squared").with_class_added().settings.loss == "cross-entropy"


def eventful(problem, new_points):
    """The run, and its state after each spell of training."""
    run, states = Run.start(problem), []
    for edit in (
        lambda run: run,
        lambda run: run.edited(run.problem.with_class_added()),
        lambda run: run.edited(run.problem.with_added(new_points, 2).with_class_added()),
        lambda run: run.edited(run.problem.changed(multiclass="one-vs-rest", degree=2)),
        lambda run: run.without_class(0),
        lambda run: run.edited(run.problem.changed(multiclass="softmax")),
    ):
        run = train(edit(run), 4)
        states.append(run.head)
        run = train(run, 1)
    return run, states


@pytest.mark.parametrize(
    "settings", [{"optimizer": "adam", "batch": 7, "holdout": 0.2}, {"optimizer": "newton"}]
)
def test_a_saved_run_replays_each_edit_exactly(settings, tmp_path):
    problem = passengers(**settings)
    run, states = eventful(problem, problem.points.x[:, :5])
    save(Workspace(run), tmp_path / "work.logitlab")
    opened = open_saved(tmp_path / "work.logitlab").run
    assert opened.problem.dataset.names.class_words == ["yes", "2", "3"]
    assert [bits(opened.state_at(state.step)) for state in states] == list(map(bits, states))
    assert bits(train(opened, 3).head) == bits(train(run, 3).head)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"classes":["","",""]', b'"classes":["",""]'),
        (b'"multiclass":"softmax"}', b'"multiclass":null}'),
    ],
)
def test_a_file_whose_classes_do_not_fit_together_is_refused(old, new, tmp_path):
    path = tmp_path / "work.logitlab"
    save(Workspace(train(Run.start(with_classes(*classes_cloud())), 3)), path)
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match="damaged"):
        open_saved(path)


def test_the_history_has_a_column_for_each_weight_that_there_ever_was(tmp_path):
    two = train(Run.start(overlapping()), 2)
    run = train(two.edited(two.problem.with_class_added()), 2)
    write_history(run, tmp_path / "history.csv")
    rows = list(csv.DictReader((tmp_path / "history.csv").read_text("utf-8-sig").splitlines()))
    assert list(rows[0])[:6] == ["step", "cost", "w1", "w2", "b", "w1 [0]"]
    assert (rows[1]["b [2]"], rows[4]["b"]) == ("", "")
    assert list(map(float, list(rows[4].values())[5:])) == run.model.parameters.tolist()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"optimizer": "adam", "batch": 7, "lam": 1.0, "degree": 2, "standardize": True},
        {"optimizer": "newton"},
        {"optimizer": "newton", "lam": 2.0, "standardize": True},
    ],
)
def test_the_script_repeats_the_run(kind, settings, tmp_path):
    run = train(Run.start(with_classes(*classes_cloud(), multiclass=kind, **settings)), 1)
    snapshot = take_snapshot(train(run.edited(run.problem.changed(alpha=0.05)), 3))
    write_script(snapshot, tmp_path / "run.py")
    script, x = runpy.run_path(tmp_path / "run.py"), snapshot.problem.points.x
    assert np.column_stack([script["W"], script["b"]]) == approx(snapshot.model.rows, rel=1e-9)
    assert script["cost"] == approx(snapshot.evaluation.cost, rel=1e-12)
    says = script["predict"](snapshot.model.terms.expand(x)[:-1].T)
    assert np.array_equal(says.astype(int), snapshot.model.classes(x, 0.5))
