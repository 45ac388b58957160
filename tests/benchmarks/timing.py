"""Inputs and clocks that the benchmarks without a window share."""

import subprocess
import sys
from time import perf_counter, sleep

import numpy as np

from engine.column import Column
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings


def points(count, features, separable=False):
    """A row for each point, as other libraries take them. Neighbouring features are correlated."""
    random = np.random.default_rng([count, features])
    x = random.normal(size=(count, features))
    x[:, 1:] += 0.5 * x[:, :-1]
    z = x @ random.normal(0, 2 / features**0.5, features) + 0.3
    return x, z + (0 if separable else random.logistic(size=count)) > 0


def write_wide_table(folder, count, features):
    path = folder / f"{count}-by-{features}.csv"
    header = ",".join([*(f"v{number}" for number in range(1, features + 1)), "y"])
    np.savetxt(path, np.c_[points(count, features)], "%.5g", ",", header=header, comments="")
    return path


def dataset_of(x, y):
    columns = tuple(Column(f"v{number}") for number in range(1, x.shape[1] + 1))
    return Dataset.of(x.T, y, Names(columns, "y", from_table=True))


def problem_of(dataset, **settings):
    return Problem(dataset, Settings(features=tuple(range(len(dataset.patch.x))), **settings))


def run_python(*words):
    subprocess.run([sys.executable, *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def best_seconds(jobs, rounds=5, rest=0.0):
    """The jobs take turns, so that a busy machine slows them alike.

    BLAS threads spin for a while after their work. A `rest` keeps that out of the next job's time.
    """
    seconds = np.zeros((rounds, len(jobs)))
    for turn, index in np.ndindex(seconds.shape):
        sleep(rest)
        start = perf_counter()
        jobs[index]()
        seconds[turn, index] = perf_counter() - start
    return seconds.min(axis=0).tolist()


def ratio(ours, theirs):
    factor, unit = (1e6, "µs") if ours < 1e-3 else (1e3, "ms")
    return f"{theirs / ours:.2f}× ({ours * factor:,.1f} {unit} against {theirs * factor:,.1f})"
