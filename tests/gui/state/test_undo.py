"""Undo and redo, on the session alone."""

import numpy as np
import pytest

from engine.files.loading import example_workspace
from engine.runs.training import train
from gui.state import undo
from gui.state.session import Session


@pytest.fixture
def session(qapp):
    return Session(example_workspace("overlap"))


def add_point(session, gesture=None):
    session.edit_points(session.problem.with_added(np.ones((2, 1)), True), gesture)


def make_steps(session, count):
    session.accept_training(train(session.run, count), session.pins)


def state(session):
    pins = [(pin.run.problem, pin.run.step) for pin in session.pins]
    return session.problem, session.step, session.run.model.parameters.tolist(), pins


def set_weights(session):
    other = train(session.run, 3).model
    session.set_model(other)


def edit_in_the_past(session):
    session.seek(2)
    add_point(session)


@pytest.mark.parametrize(
    "command",
    [
        add_point,
        set_weights,
        edit_in_the_past,
        lambda session: session.change(alpha=0.5),
        lambda session: session.change(degree=3),
        lambda session: session.race("alpha"),
        lambda session: session.replace_work(example_workspace("moons")),
        Session.clear,
        Session.reset,
        Session.pin,
    ],
)
def test_each_command_is_undone_and_redone_exactly(session, command):
    make_steps(session, 5)
    before = state(session)
    command(session)
    after = state(session)
    assert after != before
    session.undo()
    session.seek(5)
    assert state(session) == before and not session.can_undo
    session.redo()
    assert state(session) == after and not session.can_redo


def test_undoing_an_edit_keeps_the_steps_made_since(session):
    add_point(session)
    make_steps(session, 7)
    session.undo()
    assert (len(session.problem.points), session.step) == (80, 7)


def test_one_gesture_is_one_undo(session):
    for gesture in (object(), object()):
        for _ in range(3):
            add_point(session, gesture)
    session.undo()
    assert len(session.problem.points) == 83


def test_an_edit_after_undo_ends_redo(session):
    add_point(session)
    session.undo()
    session.change(alpha=0.5)
    assert not session.can_redo


def test_looking_and_choosing_tools_are_not_undone(session):
    add_point(session)
    session.set_view(log_cost=True)
    session.pointer.choose("brush", True)
    session.undo()
    assert session.view.cost.log_cost and session.pointer.tool == "brush" and not session.can_undo


def test_only_the_oldest_edits_are_forgotten(session, monkeypatch):
    monkeypatch.setattr(undo, "MOST_UNDOS", 3)
    for _ in range(5):
        add_point(session)
    while session.can_undo:
        session.undo()
    assert len(session.problem.points) == 82


def test_undo_brings_back_the_very_work_that_was_replaced(session):
    first, left = session.work_id, []
    session.replaced.connect(left.append)
    session.clear()
    session.replace_work(example_workspace("six-points"))
    assert session.work_id is not first
    session.undo()
    assert session.work_id is first
    assert [len(each.run.problem.points) for each in left] == [0, 6]


@pytest.mark.parametrize("field", ["run", "pins", "cursor", "view", "snapshot", "playing"])
def test_the_session_changes_only_through_its_methods(session, field):
    with pytest.raises(AttributeError):
        setattr(session, field, None)
