"""The speed of training without a window, beside the textbook loop and scikit-learn."""

import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np
from sklearn._loss.loss import HalfBinomialLoss
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from engine.cli.fit import fit
from engine.maths.arrays import Bools, Floats
from engine.messages import no_progress
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run

Row = tuple[str, str, str]
ALPHA = 0.1
ROUNDS = 5
# Points: the steps to time, and the goal against the textbook loop.
SIZES = {100: (10_000, "2×"), 10_000: (1_000, "1.5×"), 1_000_000: (20, "2×")}
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
# Only here does Linux give a process's own peak; getrusage would count its parent's.
STATUS = Path("/proc/self/status")
TEN_MILLION_STEPS = f"""
from engine.cli.fit import fit
from engine.problem.examples import load_example
from engine.runs.run import Run

fit(Run.start(*load_example("six-points")), 10_000_000, lambda _: None)
print(open("{STATUS}").read().split("VmHWM:")[1].split()[0])
"""


def measure() -> list[Row]:
    """Rows of (what, figure with its baseline, goal). Every side runs on one thread."""
    with threadpool_limits(1):
        rows = [row for count in SIZES for kind in (False, True) for row in _steps(count, kind)]
        rows += [_newton(100, "1×"), _newton(1_000_000, "2×")]
    return [*rows, _memory()] if STATUS.exists() else rows


def _points(count: int, separable: bool) -> tuple[Floats, Bools]:
    random = np.random.default_rng(count)
    x = random.normal(0, 2, (count, 2))
    noise = 0 if separable else random.logistic(size=count)
    return x, x @ [1.0, -0.7] + 0.3 + noise > 0


def _problem(x: Floats, y: Bools, settings: Settings) -> Problem:
    return Problem(Dataset.of(x.T, y), settings)


def _best_seconds(jobs: list[Callable[[], object]], rounds: int = ROUNDS) -> list[float]:
    """The jobs take turns, so that a busy machine slows them alike."""
    seconds = np.zeros((rounds, len(jobs)))
    for turn, index in np.ndindex(seconds.shape):
        start = perf_counter()
        jobs[index]()
        seconds[turn, index] = perf_counter() - start
    return [float(best) for best in seconds.min(axis=0)]


def _textbook_loop(x: Floats, y: Floats, steps: int) -> list[float]:
    w, b, costs = np.zeros(2), 0.0, []
    for _ in range(steps):
        f = 1 / (1 + np.exp(-(x @ w + b)))
        costs.append(-np.mean(y * np.log(f) + (1 - y) * np.log(1 - f)))
        error = f - y
        w, b = w - ALPHA * (x.T @ error) / len(y), b - ALPHA * np.mean(error)
    return costs


def _compiled_loop(x: Floats, y: Floats, steps: int) -> list[float]:
    loss = LinearModelLoss(HalfBinomialLoss(), fit_intercept=True)
    theta, costs = np.zeros(3), []
    for _ in range(steps):
        cost, gradient = loss.loss_gradient(theta, x, y)
        costs.append(cost)
        theta = theta - ALPHA * gradient
    return costs


def _steps(count: int, separable: bool) -> list[Row]:
    (x, y), (steps, goal) = _points(count, separable), SIZES[count]
    problem, labels = _problem(x, y, Settings(ALPHA)), y.astype(float)
    # The textbook's ln(1 − f) meets ln 0 on separable points.
    with np.errstate(all="ignore"):
        ours, textbook, compiled = _best_seconds(
            [
                lambda: fit(Run.start(problem), steps, no_progress),
                lambda: _textbook_loop(x, labels, steps),
                lambda: _compiled_loop(x, labels, steps),
            ]
        )
    what = f"A step, {count:,} {'separable' if separable else 'overlapping'} points, against"
    return [
        (f"{what} the textbook loop", _ratio(ours / steps, textbook / steps), goal),
        (f"{what} scikit-learn", _ratio(ours / steps, compiled / steps), "4×"),
    ]


def _newton(count: int, goal: str) -> Row:
    """Each round starts from bare arrays, so our time includes the design and the checks."""
    x, y = _points(count, separable=False)

    def ours() -> Run:
        return fit(Run.start(_problem(x, y, Settings(optimizer="newton"))), None, no_progress)

    objective = _problem(x, y, Settings()).objective
    lowest = objective.costs(ours().model.parameters[None])[0]

    def loosest(solver: str) -> Callable[[], object] | None:
        """The solver at the loosest tolerance that still comes within 1e-12 of the optimum."""
        for tolerance in 10.0 ** -np.arange(4, 11):
            model = LogisticRegression(C=1e15, solver=solver, tol=tolerance, max_iter=1_000)
            theta = np.append(model.fit(x, y).coef_, model.intercept_)
            if objective.costs(theta[None])[0] - lowest < 1e-12:
                return lambda: model.fit(x, y)
        return None

    with warnings.catch_warnings(action="ignore"):
        theirs = {solver: job for solver in SOLVERS if (job := loosest(solver))}
        seconds, *others = _best_seconds([ours, *theirs.values()], 3 if count > 1_000 else 50)
    fastest, solver = min(zip(others, theirs, strict=True))
    what = f"Newton to the optimum, {count:,} points, against scikit-learn's {solver}"
    return what, _ratio(seconds, fastest), goal


def _memory() -> Row:
    command, root = [sys.executable, "-c", TEN_MILLION_STEPS], Path(__file__).parents[2]
    peak = int(subprocess.check_output(command, cwd=root)) * 1024 / 1e6
    return "Peak memory of a process that makes ten million steps", f"{peak:.0f} MB", "under 100 MB"


def _ratio(ours: float, theirs: float) -> str:
    factor, unit = (1e6, "µs") if ours < 1e-3 else (1e3, "ms")
    return f"{theirs / ours:.1f}× ({ours * factor:,.1f} {unit} against {theirs * factor:,.1f})"
