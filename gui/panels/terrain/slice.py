"""What the landscape and the surface share: the slice, its frame, and the paths over it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.viewing.landscape import SAMPLE_POINTS, Landscape, survey
from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.descent import State
from engine.maths.features import Terms
from engine.maths.losses import LOSSES
from engine.maths.model import Model
from engine.messages import shortened, tr
from engine.runs.rival import Rival
from engine.runs.run import Run
from engine.runs.snapshot import Evaluation, Snapshot
from engine.view import Range
from engine.wording.numbers import number
from gui.look import theme
from gui.plots import styles
from gui.plots.marks import Stroke
from gui.state.analyses import Analyses
from gui.state.reveal import shows_optimum
from gui.state.session import Session

FARTHEST = 1e20
MOST_LISTED = 8
WILD_STEPS = 40
CREASE_POINTS = 65  # enough to follow the surface


def shown_axes(session: Session) -> tuple[int, int]:
    axes = session.view.terrain.landscape_axes
    return axes if max(axes) < len(session.snapshot.model.parameters) else (0, 1)


def weight_title(terms: Terms, symbols: list[str], index: int) -> str:
    """A parameter's symbol, with its term unless that is plain x, x₁ or x₂."""
    term = index % (terms.count + 1)
    if term == terms.count or terms.names[term] == terms.parameter_names[term].replace("w", "x"):
        return symbols[index]
    return f"{symbols[index]}: {shortened(terms.names[term], 28)}"


def _nearest_optimum(best: Model, snapshot: Snapshot) -> Floats:
    """Under softmax, a vector that all classes share changes no P, and Adam picks one up.

    A penalty takes the shared w back to 0, but not the shared b.
    """
    problem = snapshot.problem
    if not problem.is_softmax or snapshot.evaluation is None:
        return best.parameters
    evaluation, shape = snapshot.evaluation, best.rows.shape
    shared = evaluation.state.theta.reshape(shape).mean(axis=0)
    if problem.settings.lam:
        shared[:-1] = 0
    return best.parameters + evaluation.scaling.to_parameters(np.tile(shared, shape[0]))


def _descent(run: Run, step: int) -> Floats:
    """The models of the whole unbroken descent that `step` is part of."""
    segment = run.segment_at(step)
    is_last = segment.path_start == run.segments[-1].path_start
    trace = run.trace.between(segment.path_start, run.step if is_last else step)
    return trace.parameters(len(segment.model.parameters))


def _rival_path(rival: Rival) -> Floats:
    """A wild run's first leaps say it all, and the rest would blot out the map."""
    return rival.path()[: WILD_STEPS if rival.trace.is_wild else None]


@dataclass(frozen=True, eq=False)
class TerrainScene:
    """Positions are pairs of θ's entries, so they are in the space that descent moves in."""

    snapshot: Snapshot
    evaluation: Evaluation
    axes: tuple[int, int]
    path: Floats  # ends at the current model
    rivals: list[tuple[Floats, Stroke]]
    optimum: Floats | None
    frame: Range

    @property
    def titles(self) -> list[str]:
        terms, symbols = self.snapshot.problem.terms, self.snapshot.problem.parameter_names
        return [weight_title(terms, symbols, axis) for axis in self.axes]

    def creases(self, bounds: Range) -> Floats:
        """The lines on which L1 meets a weight of 0: (x, y) rows, with NaN between the lines."""
        problem, lines = self.snapshot.problem, [np.empty((0, 2))]
        for place, axis in enumerate(self.axes):
            (low, high), (start, end) = np.reshape(bounds, (2, 2))[[place, 1 - place]]
            if problem.settings.shrinks and axis < problem.terms.count and low < 0 < high:
                line = np.zeros((CREASE_POINTS, 2))
                line[:, 1 - place] = np.linspace(start, end, CREASE_POINTS)
                lines += [line, np.full((1, 2), np.nan)]
        return np.vstack(lines)

    def model_at(self, x: float, y: float) -> Model:
        theta, scaling = self.evaluation.state.theta.copy(), self.evaluation.scaling
        theta[list(self.axes)] = x, y
        theta.reshape(self.snapshot.model.rows.shape)[:, :-1] *= scaling.varies
        parameters = np.clip(scaling.to_parameters(theta), -MAX_WEIGHT, MAX_WEIGHT)
        return replace(self.snapshot.model, parameters=parameters)

    def fixed_values(self, landscape: Landscape) -> list[str]:
        """The first few of the parameters that are on neither axis, from b on."""
        names, bias = self.snapshot.problem.parameter_names, self.snapshot.problem.terms.count
        fixed = [
            n for n in (bias, *range(bias), *range(bias + 1, len(names))) if n not in self.axes
        ]
        texts = [f"{names[n]} = {number(landscape.theta[n], 3)}" for n in fixed[:MOST_LISTED]]
        return texts if len(fixed) <= MOST_LISTED else [*texts[:-1], "…"]

    def notes(self, landscape: Landscape) -> list[str]:
        """What the picture is of, most important first."""
        fixed, notes = self.fixed_values(landscape), []
        if self.snapshot.problem.settings.standardize:
            notes.append(tr("Standardised weights"))
        if landscape.sampled:
            notes.append(tr("from a sample of {count} points").format(count=SAMPLE_POINTS))
        if len(fixed) == 1:
            notes.append(tr("Cost when {value}").format(value=fixed[0]))
        elif fixed:
            notes.append(tr("Other weights stay as they are"))
        return notes


class Terrain:
    """Keeps a frame for as long as it suits, so that the view does not creep."""

    def __init__(self, session: Session, analyses: Analyses, name: str) -> None:
        self._session, self._analyses, self._name = session, analyses, name
        self._frame: Range | None = None
        self._frame_key: object = None

    def scene(self) -> TerrainScene | None:
        session, snapshot = self._session, self._session.snapshot
        evaluation, problem = snapshot.evaluation, snapshot.problem
        if evaluation is None:
            return None
        axes = shown_axes(session)
        # θ is linear in the parameters, so two columns of that map are all that is needed.
        size = problem.terms.count + 1
        of_one_class, to_axes = (
            evaluation.scaling.to_theta(np.eye(size)),
            np.zeros((problem.parameter_count, 2)),
        )
        for place, (label, term) in enumerate(divmod(axis, size) for axis in axes):
            to_axes[label * size : (label + 1) * size, place] = of_one_class[:, term]

        def placed(parameters: Floats) -> Floats:
            with np.errstate(over="ignore", invalid="ignore"):
                return np.clip(parameters @ to_axes, -FARTHEST, FARTHEST)

        path = np.vstack([placed(snapshot.path()), placed(snapshot.model.parameters)])
        rivals = [
            (rival, placed(_rival_path(rival)))
            for rival in session.rivals
            if rival.problem.terms == problem.terms
            and rival.problem.class_count == problem.class_count
        ]
        best = self._analyses.optimum(problem)
        optimum = placed(_nearest_optimum(best.model, snapshot)) if best else None
        frame = session.view.terrain.landscape_range
        if frame is None:
            # Scrubbing keeps the frame of the whole descent.
            whole = [] if snapshot.is_newest else [placed(_descent(snapshot.run, snapshot.step))]
            wanted = [
                path,
                *whole,
                # A wild rival's frame would shrink the others to a dot.
                *(line for rival, line in rivals if not rival.trace.is_wild),
                *([] if optimum is None else [optimum]),
            ]
            if optimum is None:  # The path will go on growing.
                wanted.append(path[-1] + 0.4 * (path[-1] - path[0]))
            least = (0.5 if best else 1.5) / math.sqrt(evaluation.steepest_curvature)
            settings = problem.settings
            key = (
                axes,
                problem.terms,
                problem.class_count,
                settings.standardize,
                problem.dataset.original,
            )
            frame = self._framed(np.vstack(wanted), path[-1], least, (key, best is None))
        return TerrainScene(
            snapshot,
            evaluation,
            axes,
            path,
            [(line, styles.rival_history_stroke(rival, 1.6)) for rival, line in rivals[::-1]],
            optimum if shows_optimum(session, self._analyses) else None,
            frame,
        )

    def landscape(self, scene: TerrainScene, bounds: Range, size: int) -> Landscape | None:
        problem, theta, axes = scene.snapshot.problem, scene.evaluation.state.theta, scene.axes
        size = round(size * math.sqrt(2 / problem.class_count))  # Each class is work on each cell.
        exact: State | None = scene.evaluation.state
        if self._name == "other-loss":
            problem, exact = problem.changed(loss=other_loss(problem.settings.loss)), None
        # Values that agree to the digits on show give the same picture. A sample is fitted at θ,
        # so its picture depends on the two axes' values as well.
        free = () if len(problem.points) > SAMPLE_POINTS else axes
        fixed = tuple(f"{value:.3g}" for n, value in enumerate(theta.tolist()) if n not in free)
        found = self._analyses.landscapes[self._name].ask(
            (problem.cost_key(), axes, bounds, fixed, size),
            lambda _: (problem.without_arrays(), survey(problem, theta, axes, bounds, size, exact)),
        )
        return (
            found[1] if found and found[1].axes == axes and problem.same_space(found[0]) else None
        )

    def _framed(self, points: Floats, head: Floats, least: float, key: object) -> Range:
        by_axis = np.ascontiguousarray(points.T)
        low, high = np.nan_to_num([by_axis.min(axis=1), by_axis.max(axis=1)])
        middle = (low + high) / 2
        half = np.maximum((high - low) * 0.68, max(least, np.abs(middle).max() * 1e-6))
        half = np.maximum(half, half.max() / 3)
        if self._frame and key == self._frame_key:
            left, right, bottom, top = self._frame
            size = np.array([right - left, top - bottom])
            low, high = np.minimum(low, head - 0.08 * size), np.maximum(high, head + 0.08 * size)
            holds = (low > [left, bottom]).all() and (high < [right, top]).all()
            if self._session.pointer.is_dragging_model or (holds and (size < 3.5 * half).all()):
                return self._frame
        (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
        self._frame, self._frame_key = (left, right, bottom, top), key
        return self._frame


def crease_stroke() -> Stroke:
    return Stroke(theme.current().muted, 1.2, dashed=True)


def other_loss(loss: str) -> str:
    return next(name for name in LOSSES if name != loss)
