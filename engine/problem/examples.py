"""The Examples menu. To add one, write a function and list it in `examples`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import RESOURCES
from engine.maths.arrays import Floats
from engine.maths.model import Model
from engine.messages import InputError, not_one_of, tr
from engine.problem.dataset import Dataset, Names
from engine.problem.importing import problem_from_table
from engine.problem.problem import Problem
from engine.problem.settings import Settings

if TYPE_CHECKING:
    from engine.tables import ColumnChoice, Selection


@dataclass(frozen=True)
class _Table:
    """A real table. `columns` are fields of a ColumnChoice.

    `classes` picks two from more, unless the user has a label or classes of their own.
    """

    file: str
    columns: dict[str, Any] = field(default_factory=dict)
    classes: tuple[str, str] | None = None

    def selection(self, choice: "ColumnChoice | None") -> "Selection":
        from engine.tables import ColumnChoice, read_table, select

        choice = choice or ColumnChoice()
        open_fields = {
            name: value for name, value in self.columns.items() if not getattr(choice, name)
        }
        if self.classes and not (choice.y or choice.positive or choice.negative):
            open_fields["negative"], open_fields["positive"] = self.classes
        return select(read_table(RESOURCES / "data" / self.file), replace(choice, **open_fields))


@dataclass(frozen=True)
class ExampleScene:
    title: str
    hint: str  # A table's is its credit.
    group: str
    points: Callable[[], Problem] | _Table
    settings: dict[str, Any] = field(default_factory=dict)
    start: tuple[float, ...] | None = None
    axes: tuple[int, ...] = ()  # the columns to plot, where the usual choice tells little

    @property
    def credit(self) -> str:
        return self.hint if isinstance(self.points, _Table) else ""

    def build(self, choice: "ColumnChoice | None" = None) -> Problem:
        if isinstance(self.points, _Table):
            return problem_from_table(self.points.selection(choice), self.credit)
        return self.points()


def _drawn(*classes: Floats) -> Problem:
    """Each has a row for a point. Two decimals keep sums checkable by hand."""
    x = np.concatenate(classes).round(2).T
    y = np.repeat(np.arange(len(classes), dtype=np.uint8), list(map(len, classes)))
    dataset = Dataset.of(x, y, Names(classes=("",) * len(classes)))
    return Problem(dataset, Settings(features=tuple(range(len(x)))))


def _blobs(seed: int, gap: float, spread: float, counts: tuple[int, int]) -> tuple[Floats, Floats]:
    random = np.random.default_rng(seed)
    middle, half = np.array([0.4, 0.2]), np.array([0.8, 0.6]) * gap / 2
    return (
        random.normal(middle - half, spread, (counts[0], 2)),
        random.normal(middle + half, spread, (counts[1], 2)),
    )


def _three_blobs() -> Problem:
    random, middles = np.random.default_rng(6), ([-2.0, -1.1], [2.0, -1.1], [0.0, 1.9])
    return _drawn(*(random.normal(middle, 1.1, (30, 2)) for middle in middles))


def _outlier() -> Problem:
    zeros, ones = _blobs(4, 3.6, 0.7, (20, 20))
    return _drawn(np.vstack([zeros, [4.4, -0.2]]), ones)


def _arc(seed: int, radius: float, turns: float, noise: float, count: int) -> Floats:
    angles = np.linspace(0, 2 * np.pi * turns, count, endpoint=turns < 1)
    circle: Floats = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return circle + np.random.default_rng(seed).normal(0, noise, (count, 2))


def _rings() -> Problem:
    return _drawn(_arc(1, 3.4, 1, 0.45, 60), _arc(2, 1.3, 1, 0.45, 40))


def _moons() -> Problem:
    shift = np.array([1.3, 0.6])
    return _drawn(_arc(3, 2.6, 0.5, 0.6, 50) - shift, shift - _arc(4, 2.6, 0.5, 0.6, 50))


def _xor() -> Problem:
    corners = np.repeat([[2.0, 2.0], [-2.0, -2.0], [2.0, -2.0], [-2.0, 2.0]], 20, axis=0)
    x = np.random.default_rng(5).normal(corners, 0.9)
    return _drawn(x[:40], x[40:])


def _on_a_line(zeros: list[float], ones: list[float]) -> Problem:
    return _drawn(np.array(zeros, float)[:, None], np.array(ones, float)[:, None])


def _six_points() -> Problem:
    return _on_a_line([0, 1, 2], [3, 4, 5])


def examples() -> dict[str, ExampleScene]:
    penguins = "Palmer penguins: Horst, Hill and Gorman; Palmer Station LTER (CC0)"
    iris = "Iris: R. A. Fisher, 1936, as shipped with scikit-learn (CC BY 4.0)"
    berkeley = "Graduate admissions at Berkeley, 1973: Bickel, Hammel and O’Connell, 1975"
    digits = (
        "Handwritten digits: Alpaydin and Kaynak, 1998, as shipped with scikit-learn (CC BY 4.0)"
    )
    every_class = {"x": (0, 1), "all_classes": True}
    curved = tr("No straight line fits. Raise the degree under Model.")
    return {
        "blobs": ExampleScene(
            tr("Separate blobs"),
            tr("A straight line can get every point right."),
            "straight",
            lambda: _drawn(*_blobs(1, 4.6, 0.8, (25, 25))),
        ),
        "overlap": ExampleScene(
            tr("Overlapping blobs"),
            tr("Some mistakes remain, and the cost has one lowest point."),
            "straight",
            lambda: _drawn(*_blobs(2, 2.8, 1.2, (40, 40))),
        ),
        "unequal": ExampleScene(
            tr("Unequal classes"),
            tr("Accuracy flatters when one class is rare. See Metrics."),
            "straight",
            lambda: _drawn(*_blobs(3, 2.6, 1.1, (90, 10))),
        ),
        "outlier": ExampleScene(
            tr("An outlier"), tr("Drag the stray point to see its pull."), "straight", _outlier
        ),
        "rings": ExampleScene(tr("Rings"), curved, "curved", _rings),
        "moons": ExampleScene(tr("Moons"), curved, "curved", _moons),
        "xor": ExampleScene(tr("XOR"), curved, "curved", _xor),
        "six-points": ExampleScene(
            tr("Six points on a line"),
            tr("One feature, and few enough points to check by hand."),
            "line",
            _six_points,
        ),
        "two-minima": ExampleScene(
            tr("Squared error: two minima"),
            tr("Descent ends in the worse of two dips. Cross-entropy has only one."),
            "line",
            lambda: _on_a_line([-1, -0.75, -0.5, 0.25, 4], [-4, -0.25, 0.5, 0.75, 1]),
            {"loss": "squared", "alpha": 1.0},
            (3.0, 0.5),
        ),
        "wrong-start": ExampleScene(
            tr("Squared error: a confidently wrong start"),
            tr("Squared error stalls here. Cross-entropy recovers."),
            "line",
            _six_points,
            {"loss": "squared"},
            (-8.0, 20.0),
        ),
        "penguins": ExampleScene(
            tr("Palmer penguins"),
            penguins,
            "real",
            _Table("penguins.csv", {"x": (0, 1)}, ("Adelie", "Chinstrap")),
        ),
        "berkeley": ExampleScene(
            tr("Berkeley admissions"),
            berkeley,
            "real",
            _Table("berkeley.csv", {"x": (0,), "y": "admitted", "failures": "rejected"}),
        ),
        "iris": ExampleScene(tr("Iris flowers"), iris, "real", _Table("iris.csv")),
        "three-blobs": ExampleScene(
            tr("Three blobs"),
            tr("Each class has a score, and the highest wins."),
            "classes",
            _three_blobs,
        ),
        "three-penguins": ExampleScene(
            tr("All three penguins"), penguins, "classes", _Table("penguins.csv", every_class)
        ),
        "three-irises": ExampleScene(
            tr("All three irises"), iris, "classes", _Table("irises.csv", every_class)
        ),
        "digits": ExampleScene(
            tr("Handwritten digits"),
            digits,
            "classes",
            _Table("digits.csv", {"all_classes": True}),
            {"lam": 1.0},
            axes=(21, 42),
        ),
    }


def load_example(name: str, choice: "ColumnChoice | None" = None) -> tuple[Problem, Model | None]:
    """A `choice` picks other columns of an example that is a table."""
    known = examples()
    if name not in known:
        raise not_one_of(name, known)
    example = known[name]
    if choice is not None:
        if not isinstance(example.points, _Table):
            raise InputError(tr("The example “{name}” has no columns to choose.").format(name=name))
        return example.build(choice), None
    problem = example.build().changed(**example.settings)
    if example.settings and problem.dataset.names.from_table:
        problem = problem.with_safe_alpha()
    return problem, problem.model(np.array(example.start)) if example.start else None
