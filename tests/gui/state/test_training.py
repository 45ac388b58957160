import re
import threading

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from sklearn.linear_model import LogisticRegression

from engine.runs.run import Run
from engine.runs.training import train
from gui.state import turn
from gui.state.pace import FrameClock, Pace
from tests.gui.user import RIGHT, wait_until


def play_until(user, step):
    user.key("Space")
    wait_until(lambda: user.session.step >= step)


def test_the_state_line_says_what_to_add(user):
    state = user.bench.status.state
    assert "both classes" in state.text()
    user.click(1, 1)
    user.key("Space")
    assert state.text() == "Right-click to add points of Class 1."
    assert user.session.step == 0
    user.click(-1, -1, RIGHT)
    wait_until(lambda: user.session.step > 0)
    assert state.text() == "Training…"


def test_space_animates_and_space_freezes(user):
    user.example("Overlapping blobs")
    play_until(user, 5)
    user.key("Space")
    frozen = user.session.step
    user.settle()
    assert user.session.step == frozen
    assert user.bench.timeline.field.text() == str(frozen)


def test_training_runs_off_the_gui_thread(user, monkeypatch):
    threads, real = set(), turn.train_together
    monkeypatch.setattr(
        turn, "train_together", lambda *a: threads.add(threading.get_ident()) or real(*a)
    )
    user.example("Overlapping blobs")
    user.train(10)
    assert threads and threading.get_ident() not in threads


def test_playing_pausing_and_single_steps_agree_to_the_bit(user):
    user.example("Overlapping blobs")
    user.key("Right", "Right", "Right")
    user.settle()
    assert user.session.step == 3
    user.slide(user.bench.toolbar.speed, 0.5)
    play_until(user, 30)
    user.key("Space")
    user.train(5_000 - user.session.step)
    at_once = train(Run.start(user.session.problem), 5_000)
    assert user.session.snapshot.model.parameters.tolist() == at_once.model.parameters.tolist()


def test_the_six_points_reach_the_published_weights(user):
    user.example("Six points on a line")
    sidebar = user.unfold()
    user.type(sidebar.optimizer.stop_at, "8,185")
    user.slide(user.bench.toolbar.speed, 1)
    user.key("4", "Space")
    user.settle()
    assert user.session.step == 8_185
    assert "σ(4.78564·x −\xa011.77040)" in user.bench.readout.equation
    assert user.bench.status.state.text() == "Stopped at the chosen step."


def test_converged_means_idle_until_an_edit(user):
    user.example("Overlapping blobs")
    user.train()
    assert user.bench.status.state.text().startswith("Converged")
    assert not any(timer.isActive() for timer in user.window.driver.findChildren(QTimer))
    settled_at = user.session.step
    user.click(3, 3)
    user.settle()
    assert user.session.step > settled_at
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(user.points.x.T, user.points.y)
    assert user.session.snapshot.model.w == pytest.approx(reference.coef_[0], rel=1e-4)
    user.key("Space")
    paused_at = user.session.step
    user.click(-3, -3, RIGHT)
    user.settle()
    assert user.session.step == paused_at


def test_the_boundary_follows_within_a_drag(user):
    user.example("An outlier")
    user.train()
    seen = []

    def until_it_moves():
        step = user.session.step
        wait_until(lambda: user.session.snapshot.step > step)
        seen.append(user.session.snapshot.model.b)

    user.drag((4.4, -0.2), (4, 1), (3, 3), (0, 4), each=until_it_moves)
    assert len(set(seen)) == 3


def test_dragging_alpha_is_live_and_one_undo(user):
    user.example("Overlapping blobs")
    play_until(user, 1)
    alphas = []
    user.slide(
        user.bench.sidebar.rate.slider,
        *(0.4, 0.3, 1 / 6),
        each=lambda: user.frame() or alphas.append(user.session.run.problem.settings.alpha),
    )
    assert alphas == pytest.approx([0.0063, 0.001], rel=0.08)
    user.key("Ctrl+Z")
    assert user.session.problem.settings.alpha == 0.1


@pytest.mark.parametrize("text", ["-1", "0", "abc", "nan", "1e999"])
def test_a_bad_alpha_changes_nothing(user, text):
    field = user.bench.sidebar.rate.field
    user.type(field, text)
    assert (user.session.problem.settings.alpha, field.text()) == (0.1, "0.1")
    assert re.search("above 0|not a number", user.bench.notice_bar.message.text())


def test_a_blow_up_stops_says_why_and_its_fix_works(user):
    user.example("Overlapping blobs")
    sidebar = user.unfold()
    user.type(sidebar.model.lam, "500")
    user.type(sidebar.rate.field, "1")
    user.train()
    assert "blew up" in user.bench.status.advice.text()
    assert np.isfinite(user.session.snapshot.evaluation.cost)
    user.press(user.bench.status.fix)
    user.settle()
    assert user.session.run.ending == "converged"


def test_an_error_in_the_worker_reaches_the_user(user, monkeypatch):
    user.example("Overlapping blobs")
    monkeypatch.setattr(turn, "train_together", lambda *_: 1 / 0)
    user.key("Space")
    user.settle()
    assert "ZeroDivisionError" in user.bench.notice_bar.message.text()
    assert not user.session.playing and len(user.points) == 80


def test_scrubbing_shows_the_past_exactly_and_playing_forks(user):
    user.example("Overlapping blobs")
    user.train(100)
    first_problem = user.session.problem
    user.click(4, 4)
    user.type(user.bench.sidebar.rate.field, "0.5")
    user.train(100)
    assert user.session.run.edit_steps(1) == [100]

    user.type(user.bench.timeline.field, "61")
    user.key("Left")
    expected = train(Run.start(first_problem), 60).model.parameters.tolist()
    assert user.session.snapshot.model.parameters.tolist() == expected
    assert (len(user.points), user.bench.sidebar.rate.field.text()) == (80, "0.1")
    user.slide(user.bench.timeline.slider, 0.25)
    assert user.session.step == 50

    user.train(10)
    assert (user.session.run.step, len(user.points)) == (60, 80)
    user.key("Ctrl+Z")
    assert user.session.run.step == 200


def test_reset_goes_back_to_the_start_of_the_run(user):
    user.example("Squared error: a confidently wrong start")
    user.train(20)
    user.key("R")
    assert user.session.step == 0
    assert user.session.snapshot.model.parameters.tolist() == [-8, 20]


def test_a_higher_degree_ticks_standardise_in_the_same_undo(user):
    sidebar = user.unfold()
    user.choose(sidebar.model.degree, "3")
    assert sidebar.rate.standardize.isChecked()
    user.key("Ctrl+Z")
    assert (sidebar.model.degree.value, sidebar.rate.standardize.isChecked()) == (1, False)


def test_controls_that_do_not_apply_are_disabled(user):
    sidebar = user.unfold()
    user.choose(sidebar.optimizer.optimizer, "Newton")
    assert not sidebar.rate.slider.isEnabled() and not sidebar.optimizer.batch.isEnabled()


def test_a_race_keeps_its_runs_on_one_step_and_keeps_pins(user):
    user.example("Overlapping blobs")
    user.train(7)
    user.key("K")
    user.session.set_view(stop_at=300)
    user.menu("Train", "Race", "Learning rates")
    user.settle()
    pinned, *racers = user.session.pins
    assert pinned.run.step == 7
    assert [pin.run.problem.settings.alpha for pin in racers] == pytest.approx([0.01, 1, 50])
    for pin in racers:
        assert pin.run.head.cost == train(Run.start(pin.run.problem), 300).head.cost
    user.menu("Train", "Race", "The two losses")
    assert len(user.session.pins) == 2


def test_a_slow_pace_makes_its_steps_on_time():
    pace = Pace()
    pace.start(0.0)
    assert sum(pace.take(1, frame / 64) for frame in range(64 * 3)) == 3
    assert pace.take(1_000, 60.0) in (100, 101)  # Of a long stall, a tenth of a second is made up.


def test_a_frame_waits_for_a_turn_that_began_after_a_slow_paint():
    clock = FrameClock()
    clock.begin_frame(100.0)
    deadline = clock.turn_deadline(100.05)
    assert clock.patience(deadline) > 0
    assert clock.patience(deadline + 1 / 60) < 0
