"""The L1 penalty in the window."""

import re

import numpy as np
import pytest
from pytest import approx

from engine.maths.model import Model
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from gui.panels.points.update import update_lines
from gui.state.following import Followed
from tests.gui.tables import begin, correlated


def test_switching_in_mid_run_takes_weights_to_0_and_can_be_undone(user):
    begin(user, correlated(5, lam=3), panel="weights")
    user.train()
    assert (
        user.session.snapshot.model.w.all()
        and "Exactly 0" not in user.part("weights").sheet.warning
    )
    user.choose(user.unfold().model.penalty, "L1")
    user.train()
    sheet, zeros = (
        user.part("weights").sheet,
        np.flatnonzero(user.session.snapshot.model.w == 0).tolist(),
    )
    assert user.session.run.ending == "converged" and 0 < len(zeros) < 5
    for column in ("now", "estimate"):
        assert [row for row, text in enumerate(sheet.cells[column]) if text == "0"] == zeros
    assert f"{len(zeros)} of 5" in sheet.warning
    assert len(re.findall(r"[(\s]0·", user.bench.readout.equation)) == len(zeros)
    user.session.undo()
    user.train()
    assert user.session.problem.settings.penalty == "l2" and user.session.snapshot.model.w.all()


def test_adam_gives_way_to_l1_with_a_word_and_is_then_refused(user):
    begin(user, correlated(2, lam=3, optimizer="adam"))
    sidebar = user.unfold()
    user.choose(sidebar.model.penalty, "L1")
    assert "now plain descent" in user.window.notices.current.text
    user.choose(sidebar.optimizer.optimizer, "Adam")
    assert user.window.notices.current.tone == "error" and sidebar.optimizer.optimizer.value == "gd"
    user.session.undo()
    settings = user.session.problem.settings
    assert (settings.penalty, settings.optimizer) == ("l2", "adam")


def test_the_lambda_page_follows_the_kind_of_penalty_and_names_who_leaves(user):
    begin(user, correlated(3), panel="lambda")
    plot = user.part("lambda", 1)
    assert plot.curve.weights.all()
    user.choose(user.unfold().model.penalty, "L1")
    assert plot.curve is None or plot.curve.penalty == "l1"
    user.settle()
    last = np.flatnonzero(plot.curve.weights.any(axis=1))[-1]
    (term,) = np.flatnonzero(plot.curve.weights[last])
    said = plot.describe(plot.curve, last + 1)
    assert said == ["3 of 3 weights are 0", f"Leaving here: column {term + 1}"]


def test_creases_lie_where_a_weight_is_0_but_not_b(user):
    begin(user, correlated(1, lam=3, penalty="l1"), panel="landscape")
    creases = user.part("landscape").current.creases((-1, 2, -3, 4))[:-1]
    assert not creases[:, 0].any() and creases[[0, -1], 1].tolist() == [-3, 4]


@pytest.mark.parametrize("start", [2.0, -3.0, 0.0])
def test_the_shrinking_step_can_be_redone_by_hand(start):
    problem = correlated(1, lam=30, penalty="l1", standardize=False).changed(alpha=0.5)
    run = Run.start(problem, Model(np.array([start, 0.0]), problem.terms))
    snapshot = take_snapshot(run)
    lines = update_lines(snapshot, snapshot.evaluation, Followed(label=0, term=0))
    *_, stepped, rate, result = (text for _, text in lines)

    def last_number(text):
        return float(text.split()[-1].replace("−", "-"))

    assert rate == "αλ/m = 0.5 × 30 / 60 = 0.25000"
    middle = last_number(stepped)
    by_hand = np.sign(middle) * max(abs(middle) - 0.25, 0)
    assert [last_number(result), train(run, 1).model.w[0]] == approx([by_hand] * 2, rel=1e-4, abs=0)
    assert ("stops at 0" in result) == (start == 0)
