"""What happens when the user acts while the worker is in the middle of a turn."""

import traceback
from functools import partial

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from engine.files.loading import example_workspace
from engine.messages import no_progress
from engine.runs.run import Run
from engine.runs.training import train
from engine.workspace import Workspace
from gui.state import driver as driver_module
from gui.state import turn
from gui.state.analyses import Analyses
from gui.state.driver import Driver
from gui.state.session import Session
from tests.gui.stand_ins import Gate
from tests.gui.tables import table_of
from tests.gui.user import wait_until


class Rig:
    """A driver with no window, whose first turn of training waits at a gate."""

    def __init__(self, monkeypatch):
        self.session = Session(example_workspace("overlap"))
        self.driver = Driver(self.session, self.session)
        self.start, self.gate = self.session.problem, Gate()
        real = turn.train_together

        def train_together(*arguments):
            self.gate.hold(no_progress)
            return real(*arguments)

        monkeypatch.setattr(turn, "train_together", train_together)

    def play_into_a_turn(self, stop_at=40):
        self.session.set_view(speed="max", stop_at=stop_at)
        self.session.play()
        wait_until(self.gate.reached.is_set)

    def finish(self):
        self.gate.open()
        wait_until(lambda: self.driver.settled)
        assert self.session.snapshot.run is self.session.run
        assert self.session.snapshot.step == self.session.step


@pytest.fixture(params=["beside painting", "between frames"])
def rig(qtbot, monkeypatch, request):
    if request.param == "beside painting":
        monkeypatch.setattr(driver_module, "LARGE_WORK", 0)
    rig = Rig(monkeypatch)
    yield rig
    rig.gate.open()
    rig.driver.stop()


def weights(run):
    return run.model.parameters.tolist()


def test_an_undisturbed_run_stops_exactly_where_it_was_told(rig):
    rig.play_into_a_turn(stop_at=3_000)
    rig.finish()
    assert weights(rig.session.run) == weights(train(Run.start(rig.start), 3_000))
    assert not rig.session.playing


@pytest.mark.parametrize("command", [Session.pause, Session.reset])
def test_stopping_drops_the_turn(rig, command):
    rig.play_into_a_turn()
    command(rig.session)
    rig.finish()
    assert rig.session.step == 0


def test_other_work_gets_none_of_the_old_steps(rig):
    rig.play_into_a_turn()
    rig.session.replace_work(example_workspace("moons"))
    rig.finish()
    assert rig.session.step == 0 and rig.session.snapshot.problem != rig.start


def test_an_edit_keeps_the_turn_under_the_old_problem(rig):
    rig.play_into_a_turn()
    rig.session.change(alpha=0.5)
    rig.finish()
    first, second = rig.session.run.segments
    assert (first.problem(), second.settings.alpha) == (rig.start, 0.5)
    before_edit = train(Run.start(rig.start), second.step)
    expected = train(before_edit.edited(second.problem()), 40 - second.step)
    assert second.step > 0 and weights(rig.session.run) == weights(expected)


def test_weights_set_by_hand_are_not_overwritten(rig):
    by_hand = train(Run.start(rig.start), 500)
    rig.play_into_a_turn()
    rig.session.pointer.grab_model()
    rig.session.set_model(by_hand.model)
    rig.finish()
    assert (rig.session.step, weights(rig.session.run)) == (0, weights(by_hand))


def test_a_pin_made_in_mid_turn_stays(rig):
    rig.play_into_a_turn()
    rig.session.pin()
    rig.finish()
    assert ([pin.run.step for pin in rig.session.pins], rig.session.step) == ([0], 40)


def test_single_steps_asked_for_in_mid_turn_are_all_made(rig):
    rig.session.step_forward()
    wait_until(rig.gate.reached.is_set)
    for _ in range(4):
        rig.session.step_forward()
    rig.finish()
    assert rig.session.step == 5


def test_pausing_and_playing_in_mid_turn_makes_each_step_once(rig):
    rig.play_into_a_turn()
    rig.session.pause()
    rig.session.play()
    rig.finish()
    assert weights(rig.session.run) == weights(train(Run.start(rig.start), 40))


def test_the_last_of_many_scrubs_is_the_one_on_show(rig):
    rig.play_into_a_turn(stop_at=400)
    rig.finish()
    for step in (300, 17, 250, 123):
        rig.session.seek(step)
    rig.finish()
    expected = weights(train(Run.start(rig.start), 123))
    assert rig.session.snapshot.model.parameters.tolist() == expected


def test_nothing_arrives_after_the_driver_has_stopped(rig):
    rig.play_into_a_turn()
    rig.gate.open()
    rig.driver.stop()
    frames = []
    rig.driver.frame.connect(lambda: frames.append(1))
    rig.driver.touch()
    QApplication.processEvents()
    assert (rig.session.step, frames) == (0, [])


def test_no_queued_slot_runs_inside_a_frame(user):
    """An error in one would be held while the plots paint, which can crash PySide."""
    callers = []

    def slot():
        callers.extend(frame.name for frame in traceback.extract_stack())

    user.window.driver.frame.connect(lambda: QTimer.singleShot(0, slot), Qt.SingleShotConnection)
    user.frame()
    wait_until(lambda: callers)
    assert "_paint" not in callers


def test_advice_waits_for_the_step_that_was_scrubbed_to(qtbot, monkeypatch):
    monkeypatch.setattr(driver_module, "LARGE_WORK", 0)
    monkeypatch.setattr(driver_module, "Analyses", partial(Analyses, threaded=False))
    with_constant = table_of([[1, 2, 3, 4], [7, 7, 7, 7]], [0, 1, 0, 1])
    session = Session(Workspace(train(Run.start(with_constant), 5)))
    driver = Driver(session, session)
    session.change(features=(0,))
    wait_until(lambda: driver.settled)
    session.seek(0)
    wait_until(lambda: driver.settled)
    driver.stop()
    assert session.snapshot.problem == with_constant and session.advice is None
