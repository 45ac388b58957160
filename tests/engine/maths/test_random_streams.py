"""NumPy may change its random streams between versions. These fail if it does."""

import numpy as np

from engine.analysis.refitting.folds import fold_of_each
from engine.analysis.refitting.resampling import resampled_rows
from engine.files.loading import example_workspace
from tests.engine.support import overlapping


def test_a_saved_run_replays_with_the_same_hold_out_set_and_batches():
    problem = overlapping(batch=5, seed=3, holdout=0.1)
    assert np.flatnonzero(problem.split.held_out).tolist() == [12, 16, 28, 38, 46, 55, 58]
    batch = problem.settings.method.batch(problem.objective.design, 25)
    assert batch.tolist() == [19, 5, 8, 13, 24]


def test_a_saved_seed_gives_the_same_folds_and_resamples():
    assert fold_of_each(np.arange(10) >= 5, 5, 3).tolist() == [3, 4, 0, 1, 2, 2, 3, 1, 0, 4]
    assert resampled_rows(8, 3, 1).tolist() == [0, 1, 2, 3, 5, 5, 5, 6]


def test_a_class_sees_the_same_example_on_every_laptop():
    x = example_workspace("moons").run.problem.points.x
    assert x[:, [0, 1, -1]].tolist() == [[2.52, 1.55, 3.59], [-2.13, -0.77, 0.62]]
