"""Edits against a plain list, and the hold-out set."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.messages import InputError
from engine.problem.problem import Problem
from engine.runs.training import train
from tests.engine.support import bits, cloud, overlapping, problem_of, start

EDITS = st.tuples(st.sampled_from("aamru"), st.integers(0, 99), st.booleans())


def listed(problem):
    return list(zip(*problem.points.x.tolist(), problem.points.y.tolist(), strict=True))


def held_rows(problem):
    return set(problem.points.rows[problem.split.held_out].tolist())


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(EDITS, min_size=10, max_size=70))
def test_every_version_matches_a_plain_list(edits):
    versions = [(Problem.blank(), [])]
    for turn, (kind, number, label) in enumerate(edits):
        problem, points = versions[-1]
        index = number % max(len(points), 1)
        if kind == "a" or not points:
            new = [(turn, n, label) for n in range(1 + number % 3)]
            versions.append((problem.with_added(np.array(new, float).T[:2], label), points + new))
        elif kind == "m":
            moved = [*points[:index], (turn, -1, label), *points[index + 1 :]]
            versions.append((problem.with_moved(index, np.array([turn, -1.0]), label), moved))
        elif kind == "r":
            gone = np.arange(index, min(index + 2, len(points)))
            versions.append((problem.with_removed(gone), points[:index] + points[index + 2 :]))
        else:
            versions.append(versions[number % len(versions)])  # undo
    for problem, points in versions:
        assert listed(problem) == points
        assert len(problem.dataset.lineage()) <= 8


def test_a_point_keeps_its_row_when_others_go():
    points = overlapping().with_removed(np.array([0, 3])).points
    assert [points.index_of(row) for row in (0, 1, 4, 60)] == [None, 0, 2, None]


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e25])
def test_impossible_coordinates_are_refused(value):
    with pytest.raises(InputError, match="Coordinates"):
        Problem.blank().with_added(np.array([[0.0], [value]]), True)


@pytest.mark.parametrize("share", [1e-300, 0.1, 0.25, 0.3, 0.5, 0.9])
def test_the_hold_out_set_is_a_share_of_each_class(share):
    x, y = cloud(500)
    held = problem_of(x, y, holdout=share).split.held_out
    for members in (y, ~y):
        assert abs(held[members].sum() - share * members.sum()) <= 1
    assert problem_of([1, 2], [0, 1], holdout=share).split.trainable


def test_only_the_seed_reshuffles_the_hold_out_set():
    problem = overlapping(holdout=0.3)
    before = held_rows(problem)
    for n in range(20):
        problem = problem.with_added(np.full((2, 1), float(n)), n % 3 == 0)
    problem = problem.with_moved(5, np.zeros(2), problem.points.y[5]).with_removed(
        np.array([0, 1, 2])
    )
    for version in (problem, problem.changed(features=(1,))):
        assert held_rows(version) & set(range(60)) == before - {0, 1, 2}
    assert held_rows(overlapping(holdout=0.3, seed=1)) != before


def test_held_points_affect_neither_training_nor_standardising():
    x, y = cloud()
    problem = problem_of(x, y, holdout=0.3, standardize=True, degree=2)
    held = problem.split.held_out
    wild = problem_of(np.where(held, 1e3, x), y, holdout=0.3, standardize=True, degree=2)
    without = problem_of(x[:, ~held], y[~held], standardize=True, degree=2)
    runs = [train(start(each.with_safe_alpha()), 50) for each in (problem, wild, without)]
    assert len({(bits(run.head), run.model.parameters.tobytes()) for run in runs}) == 1
    z = runs[0].model.scores(x[:, held])
    expected = np.logaddexp(0, np.where(y[held], -z, z)).mean()
    assert runs[0].trace.holdout_costs[-1] == pytest.approx(expected)
