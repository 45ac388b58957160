"""Points and settings together, and what follows from them."""

from collections.abc import Callable, Hashable, Sequence
from threading import RLock
from typing import Any, TypeVar

import numpy as np

from engine import limits
from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.cost import Objective
from engine.maths.design import Design
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.multiclass import model_of, objective_of
from engine.messages import InputError, shortened, tr
from engine.problem.dataset import Dataset, check_size, out_of_range
from engine.problem.points import Points, Rows, Split
from engine.problem.settings import Settings
from engine.problem.terms import column_name, require_in_use, require_trained_levels, terms_of

T = TypeVar("T")
STEP_OVERHEAD = 600  # NumPy's, as so many numbers touched


class _Matrices:
    """The design matrices of one split in one space, and what has been found out about them."""

    def __init__(self, split: Split, terms: Terms, standardize: bool) -> None:
        self.key = self.split, self.terms, self.standardize = split, terms, standardize
        self.findings: dict[Hashable, Any] = {}
        self._building = RLock()  # Two threads would each build a copy of the table's size.

    # No `cached_property`: on Python 3.11 all instances share its lock, and these are slow.
    def design(self, held_out: bool = False) -> Design:
        with self._building:
            return self.kept("holdout" if held_out else "training", lambda: self._build(held_out))

    def kept(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self.findings:
            self.findings.setdefault(key, work())
        found: T = self.findings[key]
        return found

    def _build(self, held_out: bool) -> Design:
        table = self.split.points.table.contents
        scale = self.standardize and (not held_out or self.design().scaling)
        rows, classes = self.split.rows(held_out), self.split.class_count
        return Design.build(table.x, table.y, self.terms, scale, rows, classes)


class Problem:
    """An immutable value: equal when the dataset and settings are.

    It owns the arrays that follow from those, and makes each on first use. A problem made `like`
    another shares the arrays that still apply, so a new α or a race of nine builds nothing.
    """

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        like: "Problem | None" = None,
        terms: Terms | None = None,
    ) -> None:
        """Refuses terms past the limits. `terms` spares working out ones that are known."""
        self.dataset, self.settings = dataset, settings
        self.class_count = len(dataset.names.classes)
        if self.class_count > 2 and settings.loss != "cross-entropy":
            raise InputError(tr("Squared error is for two classes. More use cross-entropy."))
        if self.class_count > 2 and settings.penalty == "l1":
            raise InputError(tr("The L1 penalty is for two classes. More use L2."))
        self._require_class(settings.reference_class)
        features = frozenset(settings.features)

        table = like.points.table if like and like.dataset is dataset else Rows(dataset)
        self.points: Points = Points(table, features, settings.where)
        if like and (like.points.table, like.points.features) == (table, features):
            self.points = like.points if like.points.where == settings.where else self.points

        self.split: Split = Split(self.points, settings)
        if like and like.split.key == self.split.key:
            self.split = like.split

        is_known = terms is not None
        terms = terms or terms_of(self.points, settings)
        self.terms: Terms = like.terms if like and like.terms == terms else terms
        if not (is_known or (like and (like.split, like.terms) == (self.split, self.terms))):
            require_trained_levels(self.split, self.terms)

        self._matrices: _Matrices = _Matrices(self.split, self.terms, settings.standardize)
        if like and like._matrices.key == self._matrices.key:
            self._matrices = like._matrices

    @staticmethod
    def blank() -> "Problem":
        return Problem(Dataset.empty(), Settings())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Problem):
            return NotImplemented
        return self.dataset is other.dataset and self.settings == other.settings

    def __hash__(self) -> int:
        return hash((self.dataset, self.settings))

    def without_arrays(self) -> "Problem":
        """An equal problem that is light enough to keep in a history."""
        return Problem(self.dataset, self.settings, terms=self.terms)

    def changed(self, **settings: Any) -> "Problem":
        return Problem(self.dataset, self.settings.changed(**settings), self)

    def with_safe_alpha(self) -> "Problem":
        """With α = 1 / L."""
        alpha = 1 / self.objective.steepest_curvature()
        return self.changed(alpha=min(alpha, limits.MAX_ALPHA))

    def with_dataset(self, dataset: Dataset) -> "Problem":
        return Problem(dataset, self.settings, self)

    def trained_on(self, x: Floats, y: Codes) -> "Problem":
        """Some of its points, with no hold-out set. The terms stay, though a level may be gone."""
        settings = self.settings.without_holdout().changed(where=())
        return Problem(Dataset.of(x, y, self.dataset.names), settings, terms=self.terms)

    def with_added(self, x: Floats, label: int) -> "Problem":
        """`x` has a row for every column."""
        size, count = self.dataset.size, x.shape[1]
        check_size(len(self.points) + count)
        return self._written(np.arange(size, size + count), x, label)

    def with_moved(self, index: int, x: Floats, label: int) -> "Problem":
        return self._written(self.points.rows[[index]], x.reshape(-1, 1), label)

    def with_removed(self, indices: Ints) -> "Problem":
        points = self.points
        rows, table = points.rows[indices], points.table.contents
        return self.with_dataset(
            self.dataset.written(rows, table.x[:, rows], table.y[rows], alive=False)
        )

    def with_class_added(self) -> "Problem":
        """Squared error and L1 give way, since they are for two classes."""
        settings = self.settings.changed(loss="cross-entropy", penalty="l2")
        return Problem(self.dataset.with_class_added(), settings, self)

    def without_class(self, label: int) -> "Problem":
        reference = self.settings.reference_class
        reference = 0 if reference == label else reference - (reference > label)
        settings = self.settings.changed(reference_class=reference)
        if second := settings.holdout_table:
            kept = self.points.table.contents.y != label
            start, stop = (int(kept[:end].sum()) for end in (second.start, second.stop))
            second = second._replace(start=start, stop=stop) if start < stop else None
            settings = settings.changed(holdout_table=second)
        return Problem(self.dataset.without_class(label), settings, self)

    @property
    def score_count(self) -> int:
        """Two classes share one z. More have one each."""
        return 1 if self.class_count == 2 else self.class_count

    @property
    def parameter_count(self) -> int:
        return self.score_count * (self.terms.count + 1)

    @property
    def parameter_names(self) -> list[str]:
        """w₁, w₂, b; or with more classes w₁[A], w₂[A], b[A], w₁[B], …"""
        names, classes = self.terms.parameter_names, self.dataset.names.class_words
        if self.class_count == 2:
            return names
        owners = (shortened(each, 20) for each in classes)
        return [f"{name}[{owner}]" for owner in owners for name in names]

    def model(self, parameters: Floats | None = None) -> Model:
        """With these parameters in the data's units, or with zeros."""
        parameters = np.zeros(self.parameter_count) if parameters is None else parameters
        return model_of(parameters, self.terms, self.settings.multiclass)

    def typed_model(self, values: Sequence[float]) -> Model:
        """A model from numbers that a user gave."""
        names = self.parameter_names
        if len(values) != len(names):
            listed = names if len(names) <= 8 else [*names[:2], "…", *names[-2:]]
            message = tr("The starting weights need {count} numbers ({names}), not {given}.")
            raise InputError(
                message.format(count=len(names), names=", ".join(listed), given=len(values))
            )
        if not all(abs(value) <= limits.MAX_WEIGHT for value in values):
            message = tr("Weights must be numbers between −{most:g} and {most:g}.")
            raise InputError(message.format(most=limits.MAX_WEIGHT))
        return self.model(np.array(values, dtype=np.float64))

    @property
    def work(self) -> int:
        """Roughly how many numbers a step touches."""
        return self.dataset.size * (self.score_count + self.score_count * self.terms.count // 7)

    @property
    def step_cost(self) -> int:
        """`work`, with NumPy's overhead on a step counted as so many numbers more."""
        return self.work + STEP_OVERHEAD

    @property
    def objective(self) -> Objective:
        return objective_of(self._matrices.design(), self.settings.cost)

    @property
    def holdout_objective(self) -> Objective | None:
        """The mean loss on the hold-out set, without the penalty."""
        if not self.settings.holds_out:
            return None
        design = self._matrices.design(held_out=True)
        return objective_of(design, self.settings.cost.unpenalised()) if design.count else None

    def kept(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, shared by the problems that have this cost and these arrays."""
        return self._matrices.kept((key, self.settings.key), work)

    def kept_for_any_cost(self, key: Hashable, work: Callable[[], T]) -> T:
        """For `work` that depends on the training points and the terms alone."""
        return self._matrices.kept(key, work)

    def same_space(self, other: "Problem") -> bool:
        """Whether a θ means the same kind of thing in both."""
        ours, theirs = (
            (each.terms, each.settings.standardize, each.class_count, each.is_softmax)
            for each in (self, other)
        )
        return ours == theirs

    @property
    def is_softmax(self) -> bool:
        return self.class_count > 2 and self.settings.multiclass == "softmax"

    def cost_key(self, lam: float | None = None) -> tuple[object, ...]:
        """Equal for problems that have the same cost function, or would have with this λ."""
        settings = self.settings if lam is None else self.settings.changed(lam=lam)
        return self.dataset, self.terms, settings.key

    def _require_class(self, label: int) -> None:
        if not 0 <= label < self.class_count:
            raise InputError(tr("There is no class {label}.").format(label=label))

    def _written(self, rows: Ints, x: Floats, label: int) -> "Problem":
        if np.isnan(x[list(self.settings.features)]).any():
            raise out_of_range()
        self._require_class(label)
        names = self.dataset.names
        for column, values in enumerate(x):
            if not names.columns[column].holds(values):
                message = tr("“{name}” has no such level.")
                raise InputError(message.format(name=column_name(names, column)))
        require_in_use(x, self.settings, names)
        return self.with_dataset(self.dataset.written(rows, x, np.full(len(rows), label)))
