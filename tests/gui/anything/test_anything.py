"""A state machine that does anything a user can, in any order, and checks the screen each time.

Each seed is one window's life. With an even seed the clocks are stopped, so that it replays
exactly. An odd one runs against the clock, with the threads, to meet their races: it makes the
same throws, but what they hit may differ.

LOGITLAB_ACTIONS sets how many actions it makes, and LOGITLAB_SEED the first seed.
"""

import os
import random
import sys
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, qInstallMessageHandler
from PySide6.QtGui import QPixmap

from engine.analysis.solving.optimum import find_optimum
from engine.messages import InputError
from gui.look import language
from gui.panels.weights.penalty import ShrinkagePlot
from gui.plots.canvas import Canvas
from gui.plots.plot import Plot
from tests.gui.anything import class_truths, fit_truths, truths
from tests.gui.anything.doings import Hands
from tests.gui.anything.watcher import Watcher, stop_the_clocks
from tests.gui.tables import begin, clusters, correlated, passengers

ACTIONS_PER_WINDOW = 100


@pytest.fixture
def live(new_user, monkeypatch, tmp_path_factory, pytestconfig):
    """Lives a seed through, and returns what was done with what came of it."""
    faults, drawn, draw = [], [], Canvas.text

    def on_error(kind, error, trace):
        if not isinstance(error, InputError):
            faults.append(error)
            sys.__excepthook__(kind, error, trace)

    def on_message(_kind, _context, text):
        if not any(each in text for each in pytestconfig.getini("qt_log_ignore")):
            faults.append(text)

    def check(user, steps):
        drawn.clear()
        # Qt may repaint at any time, also before the next frame. `grab` would make it forget
        # which widgets have moved, and so cause old pixels itself.
        user.window.render(QPixmap(user.window.size()))
        user.frame(steps)
        truths.the_screen_equals_a_full_repaint(user)
        assert not faults
        truths.no_text_is_broken(user, drawn)
        is_worked_out = user.allowance or user.window.driver.settled
        with np.errstate(all="ignore"):
            at_once, later = truths.AT_ONCE, truths.ONCE_WORKED_OUT + fit_truths.ONCE_WORKED_OUT
            if user.shown.problem.class_count > 2:
                at_once, later = class_truths.AT_ONCE, class_truths.ONCE_WORKED_OUT
            for truth in at_once + later * bool(is_worked_out):
                truth(user)

    def live(seed, count=ACTIONS_PER_WINDOW):
        folder, is_steady, trail = tmp_path_factory.mktemp("life"), seed % 2 == 0, []
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LOGITLAB_HOME", str(folder / "home"))
            if is_steady:
                stop_the_clocks(patch)
            hands = Hands(folder, is_steady, faults)
            hands.answer_questions(patch)
            try:
                for number in range(count):
                    chance = random.Random(f"{seed} {number}")
                    trail.append([hands.act(chance)])
                    check(hands.user, chance.choice([1, 1, 5, 30, 200]))
                    shown = hands.user.shown
                    trail[-1] += (
                        shown.step,
                        shown.model.parameters.tolist(),
                        hands.user.session.view,
                    )
            except BaseException as error:
                error.add_note(f"LOGITLAB_SEED={seed}, action {len(trail)}: {[*hands.last_few]}")
                raise
            finally:
                hands.user.leave()
                language.apply("en")
        return trail

    monkeypatch.setattr(
        Canvas, "text", lambda c, t, *a, **k: drawn.append(t) or draw(c, t, *a, **k)
    )
    monkeypatch.setattr(sys, "excepthook", on_error)
    previous = qInstallMessageHandler(on_message)
    yield live
    qInstallMessageHandler(previous)


FIRST_SEED = int(os.environ.get("LOGITLAB_SEED", 0))
WINDOWS = max(int(os.environ.get("LOGITLAB_ACTIONS", 200)) // ACTIONS_PER_WINDOW, 1)


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + WINDOWS))
def test_anything_a_user_does_leaves_a_true_screen(live, seed):
    assert len(live(seed)) == ACTIONS_PER_WINDOW


def test_a_seed_replays(live):
    assert live(2, 50) == live(2, 50)


def test_each_truth_notices_a_lie(new_user, monkeypatch):
    stop_the_clocks(monkeypatch)
    user = Watcher(True, [])
    try:
        begin(user, passengers(), panel="weights", probe=True)
        user.key("Right")
        bench, table = user.bench, user.part("weights")
        readout, cells, alpha = bench.readout, table.sheet.cells, bench.sidebar.rate.field
        cost, accuracy, *_ = readout.figures
        evaluation = user.shown.evaluation
        off = replace(evaluation, state=replace(evaluation.state, cost=evaluation.cost + 3e-6))
        tick, outcome = bench.sidebar.features.columns.item(0), bench.data_card.pages["data"].below
        for truth, owner, name, lie in [
            (truths.the_cost_is_right, readout, "figures", [(cost[0], "0.5"), accuracy]),
            (truths.the_cost_is_right, user, "shown", replace(user.shown, evaluation=off)),
            (truths.the_accuracy_is_right, readout, "figures", [cost, (accuracy[0], "12%")]),
            (
                truths.the_equation_gives_p_by_hand,
                readout,
                "equation",
                readout.equation.replace("−", "+", 1),
            ),
            (truths.the_ticks_are_the_features, tick, "checkState", lambda: None),
            (truths.no_number_is_clipped, alpha, "width", lambda: 9),
            (truths.the_probe_adds_up, outcome.outcome, "texts", ("z = 9.0", "", "")),
            (
                truths.the_weights_table_is_at_the_optimum,
                table,
                "sheet",
                replace(table.sheet, cells=cells | {"estimate": cells["now"]}),
            ),
            (lambda user: truths.no_text_is_broken(user, []), readout, "equation", "σ(nan)"),
        ]:
            truth(user)
            with monkeypatch.context() as patch, pytest.raises(AssertionError):
                patch.setattr(owner, name, lie)
                truth(user)
    finally:
        user.leave()


@pytest.fixture
def notices(user, monkeypatch):
    def notices(truth, owner, name, lie):
        truth(user)
        with monkeypatch.context() as patch, pytest.raises(AssertionError):
            patch.setattr(owner, name, lie)
            truth(user)

    return notices


def test_each_truth_of_l1_notices_a_lie(user, notices):
    begin(user, correlated(5, lam=3, penalty="l1"), panel="lambda")
    user.train(5)
    switch, (plot,) = user.unfold().model.penalty, truths.on_show(user, ShrinkagePlot)
    user.settle()
    user.shown = user.session.snapshot
    penalty_on_show = truths.the_penalty_on_show_is_the_one_in_use
    notices(penalty_on_show, type(switch), "value", "l2")
    notices(penalty_on_show, plot, "curve", replace(plot.curve, penalty="l2"))
    problem = user.shown.problem
    as_l2 = replace(user.shown, problem=problem.changed(penalty="l2"))
    notices(truths.the_cost_is_right, user, "shown", as_l2)
    truths.is_level(problem, find_optimum(problem).model)
    for other in (
        problem.changed(penalty="l2"),
        problem.changed(lam=3.01),
        problem.changed(lam=99),
    ):
        with pytest.raises(AssertionError):
            truths.is_level(problem, find_optimum(other).model)


def test_each_truth_of_the_fit_notices_a_lie(user, notices):
    begin(user, passengers(), panel="residuals", size_by_influence=True)
    plot, influence = user.part("residuals"), user.plot.influence
    off = replace(plot.found, residuals=-plot.found.residuals)
    notices(fit_truths.the_test_of_fit_counts_the_points, plot, "found", off)
    off = replace(influence, distances=1.1 * influence.distances)
    notices(fit_truths.influence_is_cooks_distance, user.plot, "influence", off)
    begin(user, passengers(), panel="tests")
    table = user.part("tests")
    cells = table.sheet.cells
    off = replace(table.sheet, cells=cells | {"chi2": cells["chi2"][::-1]})
    notices(fit_truths.each_feature_test_is_the_rise_in_deviance, table, "sheet", off)


def test_each_truth_of_more_classes_notices_a_lie(new_user, monkeypatch):
    stop_the_clocks(monkeypatch)
    user = Watcher(True, [])
    try:
        begin(user, clusters(4, standardize=False), panel="landscape", probe=True)
        user.key("Right")
        readout, landscape = user.bench.readout, user.part("landscape")
        (cost, accuracy), evaluation = readout.figures, user.shown.evaluation
        off = replace(evaluation, state=replace(evaluation.state, cost=evaluation.cost + 3e-6))
        wrong_sign = readout.equation.replace("−", "+", 1)
        moved = replace(landscape.current, path=landscape.current.path + 0.01)
        table = user.bench.data_card.pages["data"].below.each_class
        for truth, owner, name, lie in [
            (class_truths.the_cost_is_right, user, "shown", replace(user.shown, evaluation=off)),
            (class_truths.the_accuracy_is_right, readout, "figures", [cost, (accuracy[0], "1%")]),
            (class_truths.the_equations_give_p_by_hand, readout, "equation", wrong_sign),
            (
                class_truths.a_straight_boundary_is_a_tie_for_the_lead,
                user.plot.editor.boundaries,
                "line",
                lambda *_: np.eye(2),
            ),
            (class_truths.the_landscape_s_head_is_at_the_weights, landscape, "current", moved),
            (
                class_truths.nothing_for_two_classes_is_on_offer,
                user.bench.commands.swap_classes,
                "isEnabled",
                lambda: True,
            ),
            (
                class_truths.the_probe_gives_each_class_its_score,
                table,
                "columns",
                table.columns[3::-1],
            ),
        ]:
            truth(user)
            with monkeypatch.context() as patch, pytest.raises(AssertionError):
                patch.setattr(owner, name, lie)
                truth(user)
    finally:
        user.leave()


@pytest.mark.parametrize("multiclass", ["softmax", "one-vs-rest"])
def test_the_truths_of_the_classes_tables_notice_a_lie(user, notices, multiclass):
    begin(user, clusters(3, 20, lam=1, multiclass=multiclass), panel="weights")
    user.train(2)
    user.shown, table = user.session.snapshot, user.part("weights")
    cells = table.sheet.cells
    for column, other in (("now", "estimate"), ("estimate", "now")):
        off = replace(table.sheet, cells=cells | {column: cells[other]})
        notices(class_truths.the_weights_table_compares_the_classes, table, "sheet", off)
    user.session.set_view(panel="metrics")
    user.frame()
    off = {"Accuracy": 0.01}
    notices(class_truths.the_matrix_has_the_right_accuracy, user.part("metrics"), "measures", off)
    plot = user.part("metrics")
    off = replace(plot.counts, counts=plot.counts.counts[::-1])
    notices(class_truths.the_matrix_counts_each_pair_of_classes, plot, "counts", off)


@pytest.mark.parametrize("paints_while_resizing", [False, True])
def test_old_pixels_are_noticed_where_a_plot_shrank(user, monkeypatch, paints_while_resizing):
    def redraw_and_paint(plot, redraw=Plot._redraw):
        redraw(plot)
        QCoreApplication.sendPostedEvents(plot.scene(), QEvent.MetaCall)

    if paints_while_resizing:
        monkeypatch.setattr(Plot, "_redraw", redraw_and_paint)
    user.example("Palmer penguins")
    user.bench.timeline.setFixedHeight(150)
    user.settle()
    with pytest.raises(AssertionError) if paints_while_resizing else nullcontext():
        truths.the_screen_equals_a_full_repaint(user)
