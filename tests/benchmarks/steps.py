"""A step through `fit`, beside the textbook loop and scikit-learn's compiled loss."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from sklearn._loss.loss import HalfBinomialLoss
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from engine.cli.fit import fit
from engine.maths.shortcuts import THREADS
from engine.messages import no_progress
from engine.runs.run import Run
from tests.benchmarks.timing import best_seconds, dataset_of, points, problem_of, ratio
from tests.paths import ROOT

ALPHA = 0.1
# Points: the steps to time, and the goal against the textbook loop with two features.
SIZES = {100: (20_000, "1.7×"), 10_000: (2_000, "1.25×"), 1_000_000: (20, "3×")}

# Only here does Linux give a process's own peak; getrusage would count its parent's.
STATUS = Path("/proc/self/status")
TEN_MILLION_STEPS = f"""
from engine.cli.fit import fit
from engine.problem.examples import load_example
from engine.runs.run import Run
fit(Run.start(*load_example("six-points")), 10_000_000, lambda _: None)
print(open("{STATUS}").read().split("VmHWM:")[1].split()[0])
"""


def textbook_loop(x, y, steps):
    """Its sums are dot products, as a careful student would write them."""
    w, b, m, costs = np.zeros(x.shape[1]), 0.0, len(y), []
    not_y = 1 - y
    for _ in range(steps):
        f = 1 / (1 + np.exp(-(x @ w + b)))
        costs.append(-(y @ np.log(f) + not_y @ np.log(1 - f)) / m)
        error = f - y
        w, b = w - ALPHA / m * (error @ x), b - ALPHA / m * error.sum()


def compiled_loop(x, y, steps, threads):
    loss = LinearModelLoss(HalfBinomialLoss(), fit_intercept=True)
    theta, costs = np.zeros(x.shape[1] + 1), []
    with threadpool_limits(threads):
        for _ in range(steps):
            cost, gradient = loss.loss_gradient(theta, x, y, n_threads=threads)
            costs.append(cost)
            theta = theta - ALPHA * gradient


def compare(count, features):
    (x, y), (steps, goal) = points(count, features), SIZES[count]
    problem, labels = problem_of(dataset_of(x, y), alpha=ALPHA), y.astype(float)
    ours, textbook, *compiled = best_seconds(
        [
            lambda: fit(Run.start(problem), steps, no_progress),
            lambda: textbook_loop(x, labels, steps),
            lambda: compiled_loop(x, labels, steps, 1),
            lambda: compiled_loop(x, labels, steps, THREADS),
        ],
        rest=0.25,
    )
    what = f"{count:,} × {features}, against"
    against_textbook = ratio(ours / steps, textbook / steps)
    yield f"{what} the textbook loop", against_textbook, goal if features == 2 else "–"
    yield f"{what} scikit-learn", ratio(ours / steps, min(compiled) / steps), "2×"


def measure():
    for features in (2, 20):
        for count in SIZES:
            yield from compare(count, features)
    if STATUS.exists():
        command, root = [sys.executable, "-c", TEN_MILLION_STEPS], ROOT
        peak = int(subprocess.check_output(command, cwd=root)) * 1024 / 1e6
        yield "Peak memory for ten million steps", f"{peak:.0f} MB", "under 100 MB"
