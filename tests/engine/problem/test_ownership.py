"""A problem owns its arrays and shares those that still apply. A history keeps none."""

import gc
import weakref

import numpy as np

from engine.analysis.statistics.summarising import summarise
from engine.analysis.statistics.summary import Summary
from engine.files.loading import example_workspace
from engine.maths import shortcuts
from engine.runs.comparing import entrants
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.support import bits, cloud, overlapping, problem_of, start


def test_rivals_share_one_design_and_other_points_get_their_own():
    problem = overlapping(standardize=True)
    design = problem.objective.design
    for kind in ("alpha", "lam", "optimizer", "loss"):
        assert all(rival.objective.design is design for rival in entrants(problem, kind))
    for changes in ({"degree": 2}, {"holdout": 0.2}, {"standardize": False}, {"features": (1,)}):
        assert problem.changed(**changes).objective.design is not design


def test_a_run_keeps_only_its_newest_design():
    run, designs = start(overlapping()), []
    for turn in range(5):
        run = train(run.edited(run.problem.with_moved(0, np.full(2, turn / 10), True)), 2)
        designs.append(weakref.ref(run.problem.objective.design))
        designs.insert(
            0, weakref.ref(take_snapshot(run.without_arrays(), 1).problem.objective.design)
        )
    gc.collect()
    assert [design() is not None for design in designs] == [False] * 9 + [True]


def test_the_cost_of_a_theta_that_was_changed_in_place_is_new():
    objective, theta = overlapping().objective, np.zeros(3)
    before, _ = objective.cost_and_gradient(theta)
    theta += 1
    assert objective.cost_and_gradient(theta)[0] != before


def test_the_number_of_threads_changes_no_bit(monkeypatch):
    x, y = cloud(shortcuts.BLOCK_POINTS * shortcuts.BLOCKS_FOR_THREADS + 7)
    ends = set()
    for threads in (1, 2, 4):
        monkeypatch.setattr(shortcuts, "THREADS", threads)
        run = train(start(problem_of(x, y, standardize=True)), 2)
        ends.add(bits(train(run.edited(run.problem.changed(optimizer="newton")), 1).head))
    assert len(ends) == 1


def test_a_summary_makes_no_copy_of_the_training_points():
    problem = example_workspace("overlap").run.problem.changed(holdout=0.2)
    assert isinstance(summarise(problem), Summary)
    assert "training" not in vars(problem.split)
