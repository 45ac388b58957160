"""Every count takes its classes from the model on show. Fractions give the answers by hand."""

from fractions import Fraction

import numpy as np
import pytest

from engine.maths.model import Model
from engine.problem.dataset import Dataset, Names
from engine.problem.examples import load_example
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot


def by_hand(parameters, x):
    *w, b = (Fraction(str(each)) for each in parameters)
    cases, inverse = np.unique(x.T, axis=0, return_inverse=True)
    z = [
        sum(each * Fraction(str(v)) for each, v in zip(w, case, strict=True)) + b for case in cases
    ]
    return (np.array(z) >= 0)[inverse]


def snapshot_of(problem, parameters):
    return take_snapshot(Run.start(problem, Model(np.array(parameters, float), problem.terms)))


def test_flowers_on_the_boundary_are_class_1():
    assert snapshot_of(load_example("iris")[0], [0, 10, -18]).evaluation.confusion.accuracy == 0.94


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "parameters", [(10, 0, -7), (1, 1, -0.8), (0.1, -0.3, 0), (1e100, 1, -0.5), (1e100, 0, -7e99)]
)
def test_counts_and_classes_are_those_by_hand(monkeypatch, parameters, standardize):
    monkeypatch.setattr("engine.maths.shortcuts.BLOCK_POINTS", 100)
    random = np.random.default_rng(0)
    x, y = random.integers(0, 10, (2, 900)) / 10, random.random(900) < 0.5
    settings = Settings(standardize=standardize, holdout=0.3)
    problem = Problem(Dataset.of(x, y, Names()), settings).with_removed(np.arange(5))
    snapshot = snapshot_of(problem, parameters)
    for (x, y), found in [
        (problem.split.training, snapshot.evaluation.confusion),
        (problem.split.holdout, snapshot.evaluation.holdout_confusion),
    ]:
        says_one = by_hand(parameters, x)
        assert (snapshot.model.classes(x, 0.5) == says_one).all()
        assert found.true_positives == np.sum(says_one & y)
        assert found.false_positives == np.sum(says_one & ~y)
