"""A run: an immutable history that can give back any of its steps exactly."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from operator import attrgetter
from time import perf_counter
from typing import Literal

import numpy as np

from engine.limits import MAX_WEIGHT
from engine.maths.cost import Objective
from engine.maths.descent import State, advance, state_at
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.multiclass import model_of
from engine.maths.optimizers import Memory
from engine.messages import Progress, no_progress
from engine.problem.class_changes import with_classes, without_class
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.trace import Trace

Ending = Literal["converged", "separable", "diverged"]
_step_of = attrgetter("step")


@dataclass(frozen=True, eq=False, slots=True)
class Segment:
    """The steps from one edit to the next, all on one problem.

    It holds what defines the problem, but not its arrays: a drag makes sixty segments a second.
    """

    dataset: Dataset
    settings: Settings
    terms: Terms
    step: int
    # Kept in the terms and classes it came in, so that changing them and back loses nothing.
    inherited: Model
    memory: Memory | None = None  # None starts the optimiser afresh
    # Where the unbroken descent to here began: the start, a hand-set model, new terms or classes.
    path_start: int = 0
    # Where the cost function last changed.
    cost_start: int = 0
    by_hand: bool = False  # the edit set the model, which training did not hand on

    @property
    def model(self) -> Model:
        classes, multiclass = len(self.dataset.names.classes), self.settings.multiclass
        return with_classes(self.inherited.with_terms(self.terms), classes, multiclass)

    def problem(self, like: Problem | None = None) -> Problem:
        """A problem for the caller to own, which shares what it can with `like`."""
        if like and like.dataset is self.dataset and like.settings == self.settings:
            return like
        return Problem(self.dataset, self.settings, like, self.terms)

    def first_state(self, objective: Objective) -> State:
        memory = self.memory or self.settings.method.optimizer.first_memory(objective.size)
        theta = objective.design.scaling.to_theta(self.model.parameters)
        return state_at(objective, self.step, theta, memory)

    def model_at(self, state: State, objective: Objective) -> Model:
        scaling = objective.design.scaling
        if state.step == self.step and scaling.varies.all():
            return self.model  # Spares typed weights a round trip through standard units.
        return model_of(scaling.to_parameters(state.theta), self.terms, self.settings.multiclass)


@dataclass(frozen=True, eq=False)
class Run:
    segments: tuple[Segment, ...]
    problem: Problem  # the last segment's
    model: Model  # at the newest step
    head: State | None = None  # None until the last segment has made a step
    checkpoints: tuple[State, ...] = ()
    sparsity: int = 1  # doubles each time that the checkpoints are thinned
    trace: Trace = field(default_factory=Trace.empty)
    recent_costs: tuple[float, ...] = ()  # of consecutive steps in the last segment
    ending: Ending | None = None

    @staticmethod
    def start(problem: Problem, model: Model | None = None, by_hand: bool = False) -> "Run":
        start = model or problem.model()
        segment = Segment(
            problem.dataset, problem.settings, problem.terms, 0, start, by_hand=by_hand
        )
        return Run((segment,), problem, segment.model)

    @property
    def step(self) -> int:
        return self.head.step if self.head else self.segments[-1].step

    def segment_at(self, step: int) -> Segment:
        return self.segments[bisect_right(self.segments, step, key=_step_of) - 1]

    def problem_at(self, step: int, like: Problem | None = None) -> Problem:
        segment = self.segment_at(step)
        if segment is self.segments[-1]:
            return self.problem
        return segment.problem(like or self.problem)

    def edit_steps(self, gap: float) -> list[int]:
        """The steps at which something was edited, thinned to be at least `gap` apart."""
        steps, index = [], 1
        while index < len(self.segments):
            steps.append(self.segments[index].step)
            index = bisect_right(self.segments, steps[-1] + gap, index + 1, key=_step_of)
        return steps

    def without_arrays(self) -> "Run":
        """The same run, light enough to keep in a history."""
        return replace(self, problem=self.problem.without_arrays())

    def state_at(
        self, step: int, progress: Progress = no_progress, like: Problem | None = None
    ) -> State:
        """Replay from the nearest checkpoint."""
        segment, objective = self.segment_at(step), self.problem_at(step, like).objective
        state = self._checkpoint_for(step) or segment.first_state(objective)
        first, method = state.step, segment.settings.method
        while state.step < step:
            progress((state.step - first) / (step - first))
            made = advance(objective, method, state, step - state.step, perf_counter() + 0.05)
            state = made.end
            if made.blew_up:
                break
        return state

    def steps_to_replay(self, step: int) -> int:
        return step - (self._checkpoint_for(step) or self.segment_at(step)).step

    def _checkpoint_for(self, step: int) -> State | None:
        if self.head and step == self.head.step:
            return self.head
        found = bisect_right(self.checkpoints, step, key=_step_of)
        usable = found and self.checkpoints[found - 1].step > self.segment_at(step).step
        return self.checkpoints[found - 1] if usable else None

    def restarted(self, problem: Problem) -> "Run":
        """Step 0 of a new run from the same start."""
        return Run.start(problem, self.segments[0].inherited, self.segments[0].by_hand)

    def forked(self, step: int) -> "Run":
        """The run as it was at `step`, without what came after."""
        if step >= self.step:
            return self
        segment, problem = self.segment_at(step), self.problem_at(step)
        head = self.state_at(step, like=problem) if step > segment.step else None
        return Run(
            self.segments[: bisect_right(self.segments, step, key=_step_of)],
            problem,
            segment.model_at(head, problem.objective) if head else segment.model,
            head,
            self.checkpoints[: bisect_right(self.checkpoints, step, key=_step_of)],
            self.sparsity,
            self.trace.until(step) if step else Trace.empty(),
        )

    def edited(self, problem: Problem, model: Model | None = None) -> "Run":
        """Go on with another problem, from the newest model or from one set by hand."""
        if problem == self.problem and model is None:
            return self
        last, step = self.segments[-1], self.step
        # A segment that made no step is replaced, so that a paused drag leaves only one.
        earlier = self.segments if self.head else self.segments[:-1]
        inherited = self.model if self.head else last.inherited
        memory = self.head.memory if self.head else last.memory
        by_hand = model is not None or (last.by_hand and not self.head)
        if model is None and not (np.abs(inherited.parameters) <= MAX_WEIGHT).all():
            model = problem.model()  # Nothing is to be had from a blow-up.
        old, new = self.problem.settings, problem.settings
        if model or old.optimizer != new.optimizer or not problem.same_space(self.problem):
            memory = None
        shapes = {
            (each.terms, each.class_count, each.is_softmax) for each in (self.problem, problem)
        }
        unbroken = model is None and len(shapes) == 1
        same_cost = model is None and problem.cost_key() == self.problem.cost_key()
        segment = Segment(
            problem.dataset,
            problem.settings,
            problem.terms,
            step,
            model or inherited,
            memory,
            last.path_start if unbroken else step,
            last.cost_start if same_cost else step,
            by_hand,
        )
        return Run(
            (*earlier, segment),
            problem,
            segment.model,
            checkpoints=self.checkpoints,
            sparsity=self.sparsity,
            trace=self.trace,
        )

    def without_class(self, label: int) -> "Run":
        """The other classes keep their boundaries. To add one is a plain `edited`."""
        run = self.edited(self.problem.without_class(label), without_class(self.model, label))
        last = replace(run.segments[-1], by_hand=self.segments[-1].by_hand and not self.head)
        return replace(run, segments=(*run.segments[:-1], last))
