"""The points, as an immutable value that is cheap to edit.

A run remembers the points of every moment, and a drag makes sixty versions a second. So a
version stores only a patch on an earlier one. Each point keeps its row number for ever; a removed
point's row is marked dead.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from engine import limits
from engine.maths.arrays import Bools, Floats, Ints
from engine.messages import InputError, tr


@dataclass(frozen=True, slots=True)
class Names:
    """What the user's table called things. Empty text means the app's own name."""

    features: tuple[str, str] = ("", "")
    label: str = ""
    classes: tuple[str, str] = ("", "")
    credit: str = ""


@dataclass(frozen=True, eq=False, slots=True)
class Patch:
    """New contents for some rows; for all of them if `rows` is None."""

    rows: Ints | None
    x: Floats
    y: Bools
    alive: Bools

    def then(self, later: "Patch") -> "Patch":
        assert self.rows is not None and later.rows is not None
        rows, newest = np.unique(np.concatenate([later.rows, self.rows]), return_index=True)
        return Patch(
            rows,
            np.concatenate([later.x, self.x], axis=1)[:, newest],
            np.concatenate([later.y, self.y])[newest],
            np.concatenate([later.alive, self.alive])[newest],
        )


class Points:
    """The living points of one version. `x` has two rows, also where one feature is in use."""

    def __init__(self, every_row: Patch) -> None:
        self.every_row = every_row
        whole = every_row.alive.all()
        self.x: Floats = every_row.x if whole else every_row.x.compress(every_row.alive, axis=1)
        self.y: Bools = every_row.y if whole else every_row.y[every_row.alive]

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def rows(self) -> Ints:
        """Each point's lasting row number."""
        return np.flatnonzero(self.every_row.alive)

    @cached_property
    def bounds(self) -> Floats:
        """The least and greatest value of each feature."""
        return np.column_stack([self.x.min(axis=1), self.x.max(axis=1)])

    def index_of(self, row: int | None) -> int | None:
        """None for a point that is gone, or for no row at all."""
        if row is None:
            return None
        alive = self.every_row.alive
        return int(np.searchsorted(self.rows, row)) if row < len(alive) and alive[row] else None

    def held_out(self, share: float, seed: int) -> Bools:
        """A share of each class: one point, drawn by the seed, from each run of 1 / share.

        The draw follows the order in which points arrived, so adding, moving or removing one
        moves no other.
        """
        held = np.zeros(len(self.every_row.y), dtype=bool)
        for label in (False, True) if share else ():
            members = np.flatnonzero(self.every_row.y == label)
            runs = int(len(members) * share) + 1
            with np.errstate(over="ignore"):
                edges = np.minimum(np.ceil(np.arange(runs + 1) / share - 1e-9), 1e15)
            edges[0] = 1  # The first point of a class always trains.
            luck = np.random.default_rng([seed, label, 1]).random(runs)
            drawn = (edges[:-1] + luck * np.diff(edges)).astype(np.int64)
            held[members[drawn[drawn < len(members)]]] = True
        return held[self.every_row.alive]


@dataclass(frozen=True, eq=False, slots=True)
class Dataset:
    patch: Patch
    size: int  # rows, dead ones included
    names: Names
    parent: "Dataset | None" = None
    edits: int = 0

    @staticmethod
    def of(x: Floats, y: Bools, names: Names = Names()) -> "Dataset":
        """`x` has a row for each of one or two features."""
        _check(x, len(y))
        both = np.zeros((2, len(y)))
        both[: len(x)] = x
        return Dataset(Patch(None, both, y, np.ones(len(y), dtype=bool)), len(y), names)

    @staticmethod
    def empty() -> "Dataset":
        return Dataset.of(np.zeros((2, 0)), np.zeros(0, dtype=bool))

    @property
    def points(self) -> Points:
        return _assemble(self)

    @property
    def original(self) -> "Dataset":
        """The version that the edits began from: the same for all versions of one table."""
        return self.parent.original if self.parent else self

    def lineage(self) -> list["Dataset"]:
        """The versions whose patches make this one, oldest first."""
        return [*(self.parent.lineage() if self.parent else []), self]

    def added(self, x: Floats, label: bool) -> "Dataset":
        count = x.shape[1]
        _check(x, len(self.points) + count)
        rows = np.arange(self.size, self.size + count)
        patch = Patch(rows, x, np.full(count, label), np.ones(count, dtype=bool))
        return self._patched(patch, self.size + count)

    def moved(self, index: int, x: Floats, label: bool) -> "Dataset":
        _check(x, 1)
        rows = self.points.rows[[index]]
        return self._patched(
            Patch(rows, x.reshape(2, 1), np.array([label]), np.array([True])), self.size
        )

    def removed(self, indices: Ints) -> "Dataset":
        points = self.points
        dead = np.zeros(len(indices), dtype=bool)
        patch = Patch(points.rows[indices], points.x[:, indices], points.y[indices], dead)
        return self._patched(patch, self.size)

    def swapped(self) -> "Dataset":
        """With the two features exchanged."""
        first, second = self.names.features
        names = replace(self.names, features=(second, first))
        # Dead rows stay, because the hold-out set goes by row.
        rows = self.points.every_row
        return Dataset(replace(rows, x=rows.x[::-1].copy()), self.size, names)

    def _patched(self, patch: Patch, size: int) -> "Dataset":
        # Patches merge as a binary counter carries, so that n edits leave only log n to apply.
        parent, edits = self, self.edits + 1
        while parent.parent is not None and parent.edits > edits & (edits - 1):
            patch, parent = parent.patch.then(patch), parent.parent
        return Dataset(patch, size, self.names, parent, edits)


@lru_cache(maxsize=3)
def _assemble(dataset: Dataset) -> Points:
    if dataset.parent is None:
        return Points(dataset.patch)
    size = dataset.size
    whole = Patch(None, np.zeros((2, size)), np.zeros(size, dtype=bool), np.zeros(size, dtype=bool))
    for version in dataset.lineage():
        patch = version.patch
        rows = slice(version.size) if patch.rows is None else patch.rows
        whole.x[:, rows], whole.y[rows], whole.alive[rows] = patch.x, patch.y, patch.alive
    return Points(whole)


def _check(x: Floats, count: int) -> None:
    if count > limits.MAX_ROWS:
        raise InputError(tr("The limit is {most:,} points.").format(most=limits.MAX_ROWS))
    if not np.maximum(-x.min(initial=0), x.max(initial=0)) <= limits.MAX_COORDINATE:
        message = tr("Coordinates must be numbers between −{most:g} and {most:g}.")
        raise InputError(message.format(most=limits.MAX_COORDINATE))
