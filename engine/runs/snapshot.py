"""Everything that the views show about one step."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.scoring.metrics import Confusion
from engine.maths.arrays import Floats, Ints
from engine.maths.descent import State
from engine.maths.design import Design
from engine.maths.losses import likelihood
from engine.maths.model import Model
from engine.maths.scaling import Scaling
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem
from engine.runs.run import Run, Segment


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How the model fares on the points."""

    state: State
    scaling: Scaling
    penalty: float
    slope: Floats  # ∂J/∂θ. Unlike the state's gradient, it includes an L1 penalty.
    confusion: Confusion
    holdout_cost: float | None
    holdout_confusion: Confusion | None
    steepest_curvature: float
    batch: Ints | None  # among the training points
    confident_mistakes: int = 0  # counted only for squared error, which they stall

    @property
    def cost(self) -> float:
        return self.state.cost

    @property
    def count(self) -> int:
        """Of the training points."""
        return sum(self.confusion.class_counts)

    @property
    def slope_squared(self) -> float:
        """The gradient's squared length, in the space that descent moves in."""
        return sum(slope * slope for slope in map(float, self.slope))

    @property
    def gradient(self) -> Floats:
        """In the data's units."""
        return self.scaling.to_data_gradient(self.slope)


@dataclass(frozen=True, eq=False)
class Snapshot:
    run: Run
    step: int
    segment: Segment
    problem: Problem
    model: Model
    evaluation: Evaluation | None  # None without training points

    @property
    def is_newest(self) -> bool:
        return self.step == self.run.step

    @property
    def key(self) -> tuple[Segment, int]:
        """Equal for snapshots of the same thing, and light enough to keep."""
        return self.segment, self.step

    def path(self) -> Floats:
        """The models that led here, in data units, a row each."""
        trace = self.run.trace.between(self.segment.path_start, self.step)
        return trace.parameters(len(self.model.parameters))


def take_snapshot(
    run: Run, step: int | None = None, progress: Progress = no_progress, like: Problem | None = None
) -> Snapshot:
    """For a past step, `like` offers the arrays of a problem that is already at hand."""
    step = run.step if step is None else step
    segment = run.segment_at(step)
    problem, settings = run.problem_at(step, like), segment.settings
    method = settings.method
    objective, holdout = problem.objective, problem.holdout_objective
    design = objective.design
    if not design.count:
        return Snapshot(run, step, segment, problem, segment.model, None)
    state = run.state_at(step, progress, problem)
    theta, model = state.theta, segment.model_at(state, objective)
    with np.errstate(over="ignore", invalid="ignore"):  # the last step before a blow-up
        evaluation = Evaluation(
            state,
            design.scaling,
            float(objective.penalties(theta[None])[0]),
            objective.slope(theta, state.gradient),
            Confusion.of(problem, model, theta),
            holdout.cost_at(theta) if holdout else None,
            Confusion.of(problem, model, theta, held_out=True) if holdout else None,
            objective.steepest_curvature(),
            method.batch(design, step) if method.uses_batches(design.count) else None,
            _confident_mistakes(design, theta) if settings.loss == "squared" else 0,
        )
    return Snapshot(run, step, segment, problem, model, evaluation)


def _confident_mistakes(design: Design, theta: Floats) -> int:
    """Points whose true class gets a probability below 5%."""
    return sum(int(np.count_nonzero(likelihood(theta.dot(X), y) < 0.05)) for X, y in design.blocks)
