"""Tables to open in the window."""

import numpy as np

from engine.column import Column
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace


def table_of(x, y, columns=None, label="y", classes=("", ""), **settings):
    columns = columns or [Column(f"column {n + 1}") for n in range(len(x))]
    names = Names(tuple(columns), label, classes, from_table=True)
    settings = {"features": tuple(range(len(x))), "standardize": True} | settings
    dataset = Dataset.of(np.array(x, float), np.array(y, np.uint8), names)
    return Problem(dataset, Settings(**settings)).with_safe_alpha()


def passengers(**settings):
    """Age, sex, class and fare. Ten of the sixty ages are missing."""
    random = np.random.default_rng(0)
    age, sex = random.integers(1, 70, 60).astype(float), random.integers(0, 2, 60)
    age[50:] = np.nan
    x = [age, sex, random.integers(1, 4, 60), random.uniform(5, 90, 60).round(2)]
    columns = [Column("Age"), Column("Sex", ("female", "male")), Column("Class"), Column("Fare")]
    survived = random.random(60) > 0.3 + 0.4 * sex
    return table_of(x, survived, columns, "Survived", ("no", "yes"), **settings)


def correlated(columns, rows=60, **settings):
    random = np.random.default_rng(1)
    shared = random.normal(size=rows)
    x = shared + 0.2 * random.normal(size=(columns, rows))
    return table_of(x, shared + 2 * random.normal(size=rows) > 0, **settings)


def clusters(count, each=6, classes=None, **settings):
    """So many classes that overlap, around a circle."""
    y = np.tile(np.arange(count), each)
    middles = np.array([np.cos(2 * np.pi * y / count), np.sin(2 * np.pi * y / count)])
    x = (middles + np.random.default_rng(2).normal(1, 1.1, middles.shape)).round(2)
    return table_of(x, y, classes=classes or ("",) * count, **settings)


def begin(user, problem, model=None, **view):
    user.session.load(Workspace(Run.start(problem, model), View.of(data_range=None, **view)))
    user.settle()
    user.frame()
