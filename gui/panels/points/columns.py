"""The table's columns: their titles, their values, and how each is written."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise
from engine.files.spreadsheets import as_text, cells, delimited, numbers
from engine.maths.arrays import Bools, Floats, Ints
from engine.maths.shortcuts import block_slices
from engine.messages import shortened, tr
from engine.problem.choosing import is_typed
from engine.problem.problem import Problem
from engine.problem.terms import level_name
from engine.runs.snapshot import Snapshot
from engine.wording.equations import FORMULAS, probability_name, term_reaches
from engine.wording.names import class_name, cut_apart
from engine.wording.numbers import NO_VALUE, number, to_places
from gui.panels.points.totals import Totals, digits_lost

Writer = Callable[[float], str]
LONGEST_NAME = 16


class Places(NamedTuple):
    """Where the columns are: the features, y, z, f, P(true), loss, f − y, and then the shares.

    With more than two classes, z, f, f − y and the shares are those of one class, k.
    """

    y: int
    likelihood: int
    loss: int
    first_share: int

    @staticmethod
    def of(problem: Problem) -> "Places":
        y = len(problem.settings.features)
        return Places(y, y + 3, y + 4, y + 6)


def headings(problem: Problem) -> list[tuple[str, str]]:
    """Each column's short title, and what it means."""
    names, terms = problem.dataset.names, problem.terms
    typed = tr("{name}. Double-click a cell to change it.")
    share = tr(
        "This point's share of the gradient for {name}: {formula}. "
        "Held-out points have none, nor have those outside this step's batch."
    )
    worked_out = _of_two_classes(problem) if problem.class_count == 2 else _of_class_k(problem)
    slope = f"({worked_out[-1][0]})" + "·f·(1 − f)" * (problem.settings.loss == "squared")
    factors = [*(f"·{name}" for name in terms.names), ""]
    return [
        *((each.name, typed.format(name=each.name)) for each in terms.features),
        (names.label or "y", typed.format(name=tr("The true class"))),
        *worked_out,
        *(
            (f"∂{name}", share.format(name=name, formula=f"{slope}{factor} / m"))
            for name, factor in zip(terms.parameter_names, factors, strict=True)
        ),
    ]


def _of_two_classes(problem: Problem) -> list[tuple[str, str]]:
    return [
        ("z", "z = w·x + b"),
        ("f", f"f = σ(z) = {probability_name(problem.dataset.names)}"),
        (tr("P(true)"), tr("The probability given to the true class")),
        (tr("loss"), tr("This point's loss")),
        ("f − y", tr("The error")),
    ]


def _of_class_k(problem: Problem) -> list[tuple[str, str]]:
    _, _, likelihood, loss, _ = _of_two_classes(problem)
    output = "Pₖ" if problem.is_softmax else "fₖ"
    if not problem.is_softmax:
        likelihood = tr("f(true)"), tr("The f of the true class")
        loss = loss[0], tr("The sum of this point's losses in each class's model")
    return [
        ("zₖ", "zₖ = wₖ·x + bₖ"),
        (output, FORMULAS[problem.settings.multiclass]),
        likelihood,
        loss,
        (f"{output} − Yₖ", tr("The error. Yₖ is 1 for a point of class k, and 0 for any other.")),
    ]


def hidden_columns(problem: Problem, working: str) -> range:
    """Those that do not belong to the part of the working on show."""
    places = Places.of(problem)
    if working == "likelihood":
        return range(places.loss + 1, places.first_share + problem.terms.count + 1)
    return range(places.likelihood, places.loss + 1) if working == "update" else range(0)


def stepping_points(snapshot: Snapshot) -> Bools:
    """Those that the next step looks at."""
    training = ~snapshot.problem.split.held_out
    if not snapshot.evaluation or snapshot.evaluation.batch is None:
        return training
    stepping = np.zeros_like(training)
    stepping[np.flatnonzero(training)[snapshot.evaluation.batch]] = True
    return stepping


def values(snapshot: Snapshot, label: int, indices: Ints | slice, stepping: Bools) -> Floats:
    """A row for each column. Only the points that the next step looks at have shares."""
    problem = snapshot.problem
    x, y = problem.points.x[:, indices], problem.points.y[indices]
    with np.errstate(over="ignore", invalid="ignore"):
        each = Pointwise.of(snapshot.model, x, y, problem.settings.loss)
        z, f, error, slope = (
            np.atleast_2d(rows)[label] for rows in (each.z, each.f, each.error, each.slope)
        )
        shares = problem.terms.expand(x) * slope / _step_size(snapshot)
        shares[:, ~stepping[indices]] = np.nan
        features = x[list(problem.settings.features)]
        return np.vstack([features, y, z, f, each.likelihood, each.loss, error, shares])


def totals(snapshot: Snapshot, label: int) -> dict[int, float]:
    """By column, for those that are added up."""
    if not snapshot.evaluation:
        return {}
    places, found = Places.of(snapshot.problem), Totals.of(snapshot, snapshot.evaluation)
    shares = found.shares.reshape(snapshot.model.rows.shape)[label]
    return {places.loss: found.loss} | dict(enumerate(shares.tolist(), places.first_share))


def totals_title(snapshot: Snapshot) -> str:
    if snapshot.evaluation and snapshot.evaluation.batch is not None:
        return tr("Σ (∂: this batch)")
    return tr("Σ training points") if snapshot.problem.settings.holds_out else tr("Σ all points")


def order_by(snapshot: Snapshot, label: int, column: int, descending: bool) -> Ints:
    problem, stepping = snapshot.problem, stepping_points(snapshot)
    parts = block_slices(len(problem.points), problem.terms.count + 1)
    keys = np.empty(len(problem.points))
    for part in parts:
        keys[part] = values(snapshot, label, part, stepping)[column]
    return np.argsort(-keys if descending else keys, kind="stable")


def writers(snapshot: Snapshot, places: int) -> list[Writer]:
    """How each column's values are written. `places` is for those from z to f − y."""
    problem = snapshot.problem
    features = problem.kept_for_any_cost(
        "writers", lambda: [_feature_writer(problem, column) for column in problem.terms.columns]
    )
    return [
        *features,
        partial(_class_text, problem),
        *[partial(_worked_out, places=places)] * 5,
        *(partial(to_places, places=each) for each in _share_places(snapshot)),
    ]


def as_spreadsheet_text(snapshot: Snapshot, label: int, indices: Ints) -> str:
    problem = snapshot.problem
    table = values(snapshot, label, indices, stepping_points(snapshot))
    features = problem.terms.columns
    texts = [cells(problem, column, table[n]) for n, column in enumerate(features)]
    texts += map(numbers, table[len(features) :])
    header = [[as_text(title)] for title, _ in headings(problem)]
    if problem.class_count > 2:
        words = [as_text(word) for word in problem.dataset.names.class_words]
        texts[len(features)] = [words[each] for each in problem.points.y[indices]]
        header.append(["k"])
        texts.append([words[label]] * len(indices))
    return delimited(header, "\t") + delimited(texts, "\t")


def _step_size(snapshot: Snapshot) -> int:
    """The m that each share is divided by."""
    evaluation = snapshot.evaluation
    if evaluation and evaluation.batch is not None:
        return len(evaluation.batch)
    return max(sum(snapshot.problem.split.class_counts), 1)


def _share_places(snapshot: Snapshot) -> list[int]:
    """Enough for each column to add up to its total, and for that to survive standardising."""
    problem, evaluation = snapshot.problem, snapshot.evaluation
    sizes = term_reaches(problem)
    if evaluation and problem.settings.standardize:
        lost = max(digits_lost(evaluation.scaling))
        sizes = [*evaluation.scaling.deviation.tolist(), 10.0**-lost]
    powers = [math.floor(math.log10(size / _step_size(snapshot))) for size in sizes]
    return [max(2 - power, min(4, 4 - power)) for power in powers]


def _feature_writer(problem: Problem, column: int) -> Writer:
    names = problem.dataset.names
    if problem.terms.feature(column).is_category:
        return lambda value: shortened(level_name(names, column, value), LONGEST_NAME)
    low, high = problem.points.bounds[column].tolist() if len(problem.points) else (0.0, 0.0)
    # Dates and timestamps differ only in their last digits.
    alike = math.log10(max(-low, high) / (high - low)) if high > low else 0
    return partial(_entered, digits=min(6 + int(alike), 17))


def _entered(value: float, digits: int) -> str:
    """As it was given, unless it came out of a sum and would run on."""
    return f"{value + 0.0:.{max(digits, 12) if is_typed(value) else digits}g}".replace("-", "−")


def _class_text(problem: Problem, value: float) -> str:
    names, label = problem.dataset.names, int(value)
    if problem.class_count > 2:
        return cut_apart(names.class_words, LONGEST_NAME)[label]
    is_named = names.classes[label] not in ("", str(label))
    return shortened(class_name(names, label), LONGEST_NAME) if is_named else str(label)


def _worked_out(value: float, places: int) -> str:
    if value == 0 or 10.0**-places <= abs(value) < 1e4:
        return to_places(value, places - (abs(value) >= 10))
    text = number(value, 1 if abs(value) < 1 else 5)
    return text.replace("e−0", "e−").replace("e+0", "e")


def text_of(value: float, write: Writer) -> str:
    return NO_VALUE if math.isnan(value) else write(value)
