"""The table's columns."""

import numpy as np

from engine.analysis.pointwise import Pointwise
from engine.files.spreadsheets import as_text, delimited, numbers
from engine.maths.arrays import Floats, Ints
from engine.maths.shortcuts import BLOCK_POINTS
from engine.messages import tr
from engine.problem.problem import Problem
from engine.runs.snapshot import Snapshot
from engine.wording import NO_VALUE, feature_names


def headings(problem: Problem) -> list[tuple[str, str]]:
    """Each column's short title, and what it means."""
    names = problem.dataset.names
    share = tr("This point's share of ∂J/∂{name}. The column adds up to it, before any penalty.")
    features = feature_names(problem.terms)
    return [
        *zip(features, features, strict=True),
        ("y", names.label or tr("The true class")),
        ("z", "z = w·x + b"),
        ("f", "f = σ(z) = P(y=1)"),
        (tr("P(true)"), tr("The probability given to the true class")),
        (tr("loss"), tr("This point's loss")),
        ("f − y", tr("The error")),
        *((f"∂{name}", share.format(name=name)) for name in problem.terms.parameter_names),
    ]


def hidden_columns(problem: Problem, working: str) -> range:
    """Those that do not belong to the part of the working on show."""
    likelihood = len(problem.settings.features) + 3
    spans = {"likelihood": (likelihood + 2, 64), "update": (likelihood, likelihood + 2)}
    return range(*spans.get(working, (0, 0)))


def values(snapshot: Snapshot, indices: Ints | slice) -> Floats:
    """A row for each column. Held-out points have no share in the gradient."""
    problem = snapshot.problem
    points, split = problem.points, problem.split
    with np.errstate(over="ignore", invalid="ignore"):
        each = Pointwise.of(
            snapshot.model, points.x[:, indices], points.y[indices], problem.settings.loss
        )
        shares = each.loss_gradients() / max(sum(split.class_counts), 1)
        shares[:, split.held_out[indices]] = np.nan
        x = each.x[list(problem.settings.features)]
        return np.vstack(
            [x, each.y, each.z, each.f, each.likelihood, each.loss, each.error, shares]
        )


def order_by(snapshot: Snapshot, column: int, descending: bool) -> Ints:
    count = len(snapshot.problem.points)
    parts = (slice(start, start + BLOCK_POINTS) for start in range(0, count + 1, BLOCK_POINTS))
    keys = np.concatenate([values(snapshot, part)[column].copy() for part in parts])
    return np.argsort(-keys if descending else keys, kind="stable")


def cell_text(value: float, places: int | None) -> str:
    """Without `places`, it is a number that the user entered, which needs no padding."""
    if np.isnan(value):
        return NO_VALUE
    if places is None:
        text = f"{value + 0.0:.5g}"
    elif value == 0 or 10.0**-places <= abs(value) < 1e4:
        text = f"{value + 0.0:.{places if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"
    else:
        text = f"{value:.{0 if abs(value) < 1 else 1}e}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("-", "−")


def as_spreadsheet_text(snapshot: Snapshot, indices: Ints) -> str:
    header = delimited([[as_text(title)] for title, _ in headings(snapshot.problem)], "\t")
    return header + delimited([numbers(column) for column in values(snapshot, indices)], "\t")
