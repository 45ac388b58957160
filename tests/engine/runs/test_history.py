"""Any step comes back exactly, however the run was paced, and history stays bounded."""

import numpy as np
import pytest
from pytest import approx

from engine.runs import training
from engine.runs.snapshot import take_snapshot
from engine.runs.trace import MOST_ROWS, Trace
from engine.runs.training import train
from tests.engine.support import CONVERGED, METHODS, bits, overlapping, start


@pytest.fixture(params=METHODS, ids=str)
def problem(request):
    optimizer, batch = request.param
    return overlapping(optimizer=optimizer, batch=batch, standardize=True, holdout=0.2, lam=0.1)


def test_chunks_and_deadlines_change_nothing(problem):
    whole = train(start(problem), 300)
    chunked = start(problem)
    for steps in (1, 1, 0, 37, 100, 2, 159):
        chunked = train(chunked, steps)
    hurried = start(problem)
    while hurried.step < 300:
        hurried = train(hurried, 300 - hurried.step, seconds=0)
    assert bits(whole.head) == bits(chunked.head) == bits(hurried.head)
    assert whole.recent_costs == chunked.recent_costs == hurried.recent_costs


def test_replay_and_forks_are_exact_across_edits(problem):
    run, seen = start(problem), {}
    for edit in (problem, problem.changed(alpha=0.03), problem.changed(degree=2)):
        run = run.edited(edit)
        for steps in (1, 150, 70):
            run = train(run, steps)
            seen[run.step] = bits(run.head)
    for step in (1, 151, 222, 372, 443, 593):
        assert bits(run.state_at(step)) == seen[step]
    assert bits(train(run.forked(300), 72).head) == seen[372]
    assert bits(train(run.forked(221), 1).head) == seen[222]
    assert take_snapshot(run, 151).problem == problem


def test_a_run_converges_at_the_same_step_at_any_pace():
    whole = train(start(overlapping(alpha=1.0)), 10_000, CONVERGED)
    stepped = start(whole.problem)
    while not stepped.ending:
        stepped = train(stepped, 7, CONVERGED)
    assert bits(stepped.head) == bits(whole.head)


def test_a_fork_at_the_start_forgets_the_old_curve():
    run = train(start(overlapping(), 1, 1, 1), 20).forked(0)
    run = train(run.edited(run.problem.changed(lam=50.0)), 3)
    assert run.trace.steps.tolist() == [0, 1, 2, 3]


def test_an_edit_goes_on_from_the_same_function():
    run = train(start(overlapping()), 40)
    edited = run.edited(run.problem.changed(degree=3))
    assert edited.problem.settings.standardize
    assert take_snapshot(edited).evaluation.cost == approx(run.head.cost, rel=1e-13)


def test_paused_edits_leave_one_segment_and_lose_no_weights():
    run = edited = train(start(overlapping(degree=2)), 40)
    for changes in (
        {"degree": 1},
        {"features": (0,)},
        {"features": (0, 1), "degree": 2, "alpha": 0.2},
    ):
        edited = edited.edited(edited.problem.changed(**changes))
    assert len(edited.segments) == 2
    assert edited.model.parameters.tolist() == run.model.parameters.tolist()


def test_momentum_survives_a_new_alpha_but_not_a_model_set_by_hand():
    run = train(start(overlapping(optimizer="momentum")), 5)
    assert run.edited(run.problem.changed(alpha=0.2)).state_at(5).memory["v"].all()
    assert (
        not run.edited(run.problem, run.problem.typed_model([1, 2, 3]))
        .state_at(5)
        .memory["v"]
        .any()
    )


def test_checkpoints_thin_out_and_still_replay(monkeypatch):
    monkeypatch.setattr(training, "MOST_CHECKPOINTS", 8)
    early = train(start(overlapping(alpha=1e-4)), 12_345)
    run = train(early, 30_000)
    assert len(run.checkpoints) <= 8
    assert max(map(run.steps_to_replay, range(0, run.step, 97))) < run.step / 3
    assert bits(run.state_at(12_345)) == bits(early.head)


def test_one_long_call_holds_only_a_piece_of_its_steps(monkeypatch):
    held, trace_rows = [], training._trace_rows

    def counting(run, last_step, thetas, costs):
        held.append(len(thetas))
        return trace_rows(run, last_step, thetas, costs)

    monkeypatch.setattr(training, "PIECE_STEPS", 100)
    monkeypatch.setattr(training, "_trace_rows", counting)
    assert train(start(overlapping()), 1_000).step == 1_000
    assert max(held) <= 101


def test_the_trace_stays_bounded_and_keeps_a_spike():
    trace = Trace.empty()
    for first in range(0, 10**7, 10**5):
        steps = np.arange(first, first + 10**5, 50, dtype=float)
        costs = np.where(steps == 1_234_550, 9, 1 / (1 + steps))
        trace = trace.extended(np.column_stack([steps, costs, costs]), 0)
        assert len(trace.rows) <= MOST_ROWS
    assert trace.steps[trace.costs.argmax()] == 1_234_550
    assert trace.steps[[0, -1]].tolist() == [0, 10**7 - 50]


def test_the_trace_holds_true_steps():
    run = train(start(overlapping(holdout=0.3, standardize=True)), 3_000)
    for step, cost, holdout_cost, *parameters in run.trace.rows[::40]:
        snapshot = take_snapshot(run, int(step))
        assert cost == snapshot.evaluation.cost
        assert [holdout_cost, *parameters] == approx(
            [snapshot.evaluation.holdout_cost, *snapshot.model.parameters]
        )
