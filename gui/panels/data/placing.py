"""Where each point is drawn, so that points with equal values do not hide each other."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise
from engine.analysis.viewing.pictures import picture_side
from engine.analysis.viewing.slices import Slice, level_values, places_of
from engine.analysis.viewing.usual_values import discrete_values, least_gap, nearest_of
from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.features import Feature
from engine.maths.model import Model
from engine.problem.problem import Problem

MOST_IN_A_ROW = 60  # more points than this are spread over a strip
MOST_STACKS = 160
MOST_GREYS = 32  # whole values of a pixel, around each of which its points are spread
# The points, and their terms, that are scored on every frame.
MOST_SCORED, MOST_SCORED_CELLS = 20_000, 1_000_000
# With P up the side, each class has a strip this far outside 0 to 1.
STRIP_START, STRIP_DEPTH = 0.02, 0.17
# Three or more have theirs one beneath another, below 0.
LANE_DEPTH, ALL_LANES = 0.13, 0.8
AROUND = 0.2  # from a place to its stacks of three or more classes, as a share of the gap
EVERY = slice(None)


@dataclass(frozen=True, eq=False)
class Stacks:
    """Points that agree in every feature and in class."""

    first: Ints  # one point of each stack
    members: Ints  # the stack of each point
    counts: Ints
    cells: Ints  # the same for two stacks that differ in class alone


class Placement:
    """For one set of points on one choice of axes."""

    def __init__(self, problem: Problem, view: Slice) -> None:
        self.key = self.key_of(problem, view)
        self.points, self.terms = problem.points, problem.terms
        self.across, self.up, self.groups = view.axes
        self.class_count = count = problem.class_count
        self.strip_depth = STRIP_DEPTH if count == 2 else min(LANE_DEPTH, ALL_LANES / count)
        self._is_whole = not view.fixed
        axes = [feature for feature in (self.across, self.up) if feature]
        self._repeated = {each.column: _repeated_places(problem, each) for each in axes}

    @staticmethod
    def key_of(problem: Problem, view: Slice) -> tuple[object, ...]:
        return problem.points, problem.terms, view.axes, problem.class_count

    def gap(self, feature: Feature | None) -> float:
        return least_gap(self._repeated[feature.column]) if feature else 0.0

    @cached_property
    def stacks(self) -> Stacks | None:
        """Where the axes show all that there is, and the points fall on a few places."""
        axes, points = [feature for feature in (self.across, self.up) if feature], self.points
        if not (axes and self._is_whole and len(points) and all(map(self.gap, axes))):
            return None
        cell = np.zeros(len(points), dtype=np.intp)
        for column in self.terms.columns:
            levels = points.levels(column)
            cell = cell * len(levels) + np.searchsorted(levels, points.x[column])
        keys, first, members, counts = np.unique_all(self.class_count * cell + points.y)
        return (
            Stacks(first, members, counts, keys // self.class_count)
            if len(keys) <= MOST_STACKS
            else None
        )

    @property
    def pairs_upright(self) -> bool:
        """Whether a place's two stacks stand one above the other, having more room that way."""
        across, up = (len(places) for places in self._repeated.values() if places is not None)
        return across > up

    @property
    def has_slots(self) -> bool:
        """Whether the groups stand side by side at each value, rather than in lanes."""
        return bool(self.across and not self.up and (self.across.is_category or self.stacks))

    @property
    def group_count(self) -> int:
        return len(self.groups.levels) if self.groups else 1

    @property
    def slot_width(self) -> float:
        return self.gap(self.across) * (0.8 / self.group_count if self.groups else 0.6)

    def slot_offset(self, group: Floats | int) -> Floats | float:
        return (group - (self.group_count - 1) / 2) * self.slot_width * self.has_slots

    def lane_heights(self, label: Codes | int, depth: Floats | float) -> Floats:
        """From the top of a class's strip, at depth 0, to its foot at 1."""
        if self.class_count > 2:
            return np.asarray(-2 * STRIP_START - self.strip_depth * (label + np.asarray(depth)))
        return np.where(label, 1 + STRIP_START + STRIP_DEPTH, -STRIP_START) - STRIP_DEPTH * depth

    def slots(self, group: int) -> Floats:
        """The two ends of a group's slot at each value across."""
        assert self.across
        middles = np.array(self._repeated[self.across.column]) + self.slot_offset(group)
        return np.column_stack([middles - 0.45 * self.slot_width, middles + 0.45 * self.slot_width])

    def groups_of(self, chosen: Ints | slice) -> Floats | int:
        groups = self.groups
        return places_of(groups, self.points.x[groups.column, chosen]) if groups else 0

    @cached_property
    def scored(self) -> slice:
        """The points whose scores are followed: all of them, or an even sample of very many."""
        most = min(MOST_SCORED, MOST_SCORED_CELLS // self.terms.count)
        return (
            EVERY if len(self.points) <= most else slice(None, None, len(self.points) // most + 1)
        )

    @property
    def drawn(self) -> slice:
        return EVERY if self.across else self.scored

    def pointwise(self, model: Model, loss: str) -> Pointwise:
        x, y = self.points.x[:, self.scored], self.points.y[self.scored]
        return Pointwise(model, x, y, self._scores(model), loss)

    def positions(self, model: Model) -> tuple[Floats, Floats]:
        """Of the points that are drawn."""
        x, y = self._still_positions
        return x if self.across else self._scores(model), y

    def position(self, model: Model, index: int) -> tuple[float, float]:
        x, y = self.positions_of(np.array([index]))
        with np.errstate(over="ignore", invalid="ignore"):
            x = x if self.across else model.scores(self.points.x[:, [index]])
        return float(x[0]), float(y[0])

    def places_of(self, chosen: Ints | slice) -> list[Floats]:
        """Where the points truly are, along each axis that shows a feature."""
        axes = (each for each in (self.across, self.up) if each)
        return [places_of(each, self.points.x[each.column, chosen]) for each in axes]

    def positions_of(self, chosen: Ints | slice) -> tuple[Floats, Floats]:
        """With z across, only the heights mean anything."""
        points, across, up = self.points, self.across, self.up
        labels = points.y[chosen]
        x = places_of(across, points.x[across.column, chosen]) if across else np.zeros(len(labels))
        if up:
            y = places_of(up, points.x[up.column, chosen])
            if self.stacks and self.class_count > 2:
                aside = AROUND * 1j * np.exp(-2j * np.pi / self.class_count * labels)
                return x + aside.real * self.gap(across), y + aside.imag * self.gap(up)
            if self.stacks:
                aside = np.where(labels, 0.2, -0.2)
                if self.pairs_upright:
                    return x, y + aside * self.gap(up)
                return x + aside * self.gap(across), y
            return self._spread(x, across, chosen, 0), self._spread(y, up, chosen, 1)
        group = self.groups_of(chosen)
        if self.stacks:
            return x + self.slot_offset(group), self.lane_heights(labels, 0.5)
        if self.has_slots:
            x = x + self.slot_offset(group) + 0.85 * self.slot_width * self._noise(chosen, 0)
            return x, self.lane_heights(labels, 0.5 + 0.9 * self._noise(chosen, 1))
        if self.is_in_rows and self.class_count > 2:
            return x, self.lane_heights(labels, 0.5 + 3 * self._piles[chosen])
        if self.is_in_rows:
            return x, labels + np.where(labels, 1, -1) * self._piles[chosen]
        depth = (group + 0.5 + 0.8 * self._noise(chosen, 1)) / self.group_count
        return self._spread(x, across, chosen, 0), self.lane_heights(labels, depth)

    @property
    def is_in_rows(self) -> bool:
        """Whether the points are few enough to stand at the very height of their class."""
        is_plain = not (self.up or self.groups or self.gap(self.across))
        return is_plain and len(self.points) <= MOST_IN_A_ROW

    def group_at(self, x: float, y: float) -> float | None:
        """The level whose slot or lane is here."""
        if not self.groups or not self.across:
            return None
        if self.has_slots:
            place = (x - self.nearest(self.across, x)) / self.slot_width + self.group_count / 2
        elif 0 < y < 1:
            return None
        else:
            place = float(self.lane_heights(y > 0.5, 0) - y) / STRIP_DEPTH * self.group_count
        return float(level_values(self.groups)[int(np.clip(place, 0, self.group_count - 1))])

    def nearest(self, feature: Feature, place: float) -> float:
        """A discrete feature's own value, if one is near."""
        found = nearest_of(self._repeated[feature.column], place)
        is_near = feature.is_category or abs(found - place) <= self.gap(feature) / 2
        return found if is_near else place

    @cached_property
    def _still_positions(self) -> tuple[Floats, Floats]:
        return self.positions_of(self.drawn)

    @cached_property
    def _expanded(self) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.terms.expand(self.points.x[:, self.scored])

    def _scores(self, model: Model) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return model.scores_of_terms(self._expanded)

    @cached_property
    def _piles(self) -> Floats:
        """How far out each point stands, on top of those with its value and class."""
        x, y = self.points.x[[self.across.column] if self.across else EVERY], self.points.y
        same = (x[:, :, None] == x[:, None, :]).all(axis=0) & (y[:, None] == y)
        below: Floats = np.tril(same, -1).sum(axis=1, dtype=np.float64)
        return below * min(0.035, 0.12 / float(below.max(initial=1)))

    def _spread(
        self, places: Floats, feature: Feature | None, chosen: Ints | slice, stream: int
    ) -> Floats:
        if not feature or not (gap := self.gap(feature)):
            return places
        return places + gap * (0.7 if feature.is_category else 0.5) * self._noise(chosen, stream)

    def _noise(self, chosen: Ints | slice, stream: int) -> Floats:
        """By lasting row, so that no point moves when another comes or goes."""
        size = 1 << len(self.points.in_use).bit_length()
        return _draws(size, stream)[self.points.rows[chosen]]


@lru_cache(maxsize=2)
def _draws(count: int, stream: int) -> Floats:
    return np.random.default_rng([stream, 1]).random(count) - 0.5


def _repeated_places(problem: Problem, feature: Feature) -> Floats | None:
    if feature.is_category:
        return np.arange(len(feature.levels), dtype=np.float64)
    if picture_side(problem.terms) and problem.dataset.names.from_table:
        greys = np.array(problem.points.levels(feature.column))
        if len(greys) <= MOST_GREYS and not (greys % 1).any():
            return greys
    return discrete_values(problem, feature.column)
