"""Problems and comparisons that the engine's tests share."""

import numpy as np

from engine.column import Column
from engine.maths.optimizers import OPTIMIZERS
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.runs.training import Stop

CONVERGED = Stop(converged=True)
# Each optimiser, with and without mini-batches.
METHODS = [
    *(
        (name, batch)
        for name, each in OPTIMIZERS.items()
        for batch in ((0, 1, 7) if each.update else (0,))
    ),
]


def problem_of(x, y, names=None, **settings):
    """`x` has a row for each feature."""
    x = np.atleast_2d(np.array(x, dtype=float))
    dataset = Dataset.of(
        x, np.array(y, dtype=np.uint8), names or Names((Column(),) * max(len(x), 2))
    )
    return Problem(dataset, Settings(features=tuple(range(len(x))), **settings))


def cloud(count=60, seed=0, noise=1.0):
    """Two features and labels. Without noise, a line separates the classes."""
    random = np.random.default_rng(seed)
    x = random.normal([[0.5], [-0.3]], [[1.5], [0.8]], (2, count))
    return x, x[0] - 1.2 * x[1] - 0.6 + noise * random.logistic(size=count) > 0


def overlapping(**settings):
    return problem_of(*cloud(), **settings)


def start(problem, *parameters):
    model = problem.typed_model(parameters) if parameters else None
    return Run.start(problem, model)


def bits(state):
    """Equal only for states that agree to the last bit."""
    arrays = (state.theta, *state.memory.values(), state.gradient)
    return state.step, state.cost, *(array.tobytes() for array in arrays)


def passengers(**settings):
    """Age, with gaps; sex, as text; deck, a category written 1 to 3; and fare."""
    random = np.random.default_rng(2)
    age, fare = random.uniform(1, 70, 120).round(1), random.uniform(5, 90, 120).round(2)
    sex, deck = random.integers(0, 2, 120), random.integers(1, 4, 120)
    y = 3 - age / 40 - sex - deck / 2 + random.logistic(size=120) > 0
    age[::10] = np.nan
    columns = Column("age"), Column("sex", ("female", "male")), Column("deck"), Column("fare")
    names = Names(columns, "survived", ("no", "yes"), from_table=True)
    dataset = Dataset.of(np.array([age, sex, deck, fare]), y, names)
    usual = {"features": (0, 1, 2, 3), "categories": (2,), "standardize": True}
    return Problem(dataset, Settings(**usual | settings))


def classes_cloud(count=90, classes=3, seed=0, noise=1.0):
    """Two features and class codes. Without noise, straight lines separate the classes."""
    random = np.random.default_rng(seed)
    x, angles = (
        random.normal([[0.5], [-0.3]], [[1.5], [0.8]], (2, count)),
        np.arange(classes) * 2 * np.pi / classes,
    )
    z = np.column_stack([np.cos(angles), np.sin(angles)]) @ (x - [[0.5], [-0.3]])
    return x, (z + noise * random.gumbel(size=z.shape)).argmax(axis=0)


def with_classes(x, y, classes=None, **settings):
    names = Names((Column(),) * max(len(x), 2), classes=("",) * (classes or max(y) + 1))
    return problem_of(x, y, names, **settings)
