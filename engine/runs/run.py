"""A run: an immutable history that can give back any of its steps exactly."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from operator import attrgetter
from time import perf_counter
from typing import Literal

import numpy as np

from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.descent import State, advance, state_at
from engine.maths.model import Model
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem
from engine.runs.trace import Trace

Ending = Literal["converged", "separable", "diverged"]
_step_of = attrgetter("step")


@dataclass(frozen=True, eq=False, slots=True)
class Segment:
    """The steps from one edit to the next, all on one problem."""

    problem: Problem
    step: int
    # Kept in the terms it came in, so that changing them and changing back loses nothing.
    inherited: Model
    memory: Floats | None = None  # None starts the optimiser afresh
    # Where the unbroken descent that leads here began: the start, a hand-set model or new terms.
    path_start: int = 0
    # Where the cost function last changed.
    cost_start: int = 0

    @property
    def model(self) -> Model:
        return self.inherited.with_terms(*self.problem.settings.terms)

    def first_state(self) -> State:
        objective, memory = self.problem.objective(), self.memory
        if memory is None:
            rows = OPTIMIZERS[self.problem.settings.optimizer].memory_rows
            memory = np.zeros((*rows, objective.size))
        theta = objective.design.scaling.to_theta(self.model.parameters)
        return state_at(objective, self.step, theta, memory)

    def model_at(self, state: State) -> Model:
        scaling = self.problem.objective().design.scaling
        if state.step == self.step and scaling.varies.all():
            return self.model  # Spares typed weights a round trip through standard units.
        return Model(scaling.to_parameters(state.theta), *self.problem.settings.terms)


@dataclass(frozen=True, eq=False)
class Run:
    segments: tuple[Segment, ...]
    model: Model  # at the newest step
    head: State | None = None  # None until the last segment has made a step
    checkpoints: tuple[State, ...] = ()
    sparsity: int = 1  # doubles each time that the checkpoints are thinned
    trace: Trace = field(default_factory=Trace.empty)
    recent_costs: tuple[float, ...] = ()  # of consecutive steps in the last segment
    ending: Ending | None = None

    @staticmethod
    def start(problem: Problem, model: Model | None = None) -> "Run":
        segment = Segment(problem, 0, model or Model.zeros(*problem.settings.terms))
        return Run((segment,), segment.model)

    @property
    def problem(self) -> Problem:
        return self.segments[-1].problem

    @property
    def step(self) -> int:
        return self.head.step if self.head else self.segments[-1].step

    def segment_at(self, step: int) -> Segment:
        return self.segments[bisect_right(self.segments, step, key=_step_of) - 1]

    def state_at(self, step: int, progress: Progress = no_progress) -> State:
        """Replay from the nearest checkpoint."""
        segment = self.segment_at(step)
        state = self._checkpoint_for(step) or segment.first_state()
        first, problem = state.step, segment.problem
        while state.step < step:
            progress((state.step - first) / (step - first))
            pause = perf_counter() + 0.05
            made = advance(problem.objective(), problem.settings, state, step - state.step, pause)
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
        return Run.start(problem, self.segments[0].inherited)

    def forked(self, step: int) -> "Run":
        """The run as it was at `step`, without what came after."""
        if step >= self.step:
            return self
        segment = self.segment_at(step)
        head = self.state_at(step) if step > segment.step else None
        return Run(
            self.segments[: bisect_right(self.segments, step, key=_step_of)],
            segment.model_at(head) if head else segment.model,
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
        inherited, memory = (
            (self.model, self.head.memory) if self.head else (last.inherited, last.memory)
        )
        if model is None and not (np.abs(inherited.parameters) <= MAX_WEIGHT).all():
            model = Model.zeros(*problem.settings.terms)  # Nothing is to be had from a blow-up.
        old, new = last.problem.settings, problem.settings
        if model or old.optimizer != new.optimizer or not problem.same_space(last.problem):
            memory = None
        unbroken = model is None and old.terms == new.terms
        same_cost = model is None and problem.cost_key() == last.problem.cost_key()
        segment = Segment(
            problem,
            step,
            model or inherited,
            memory,
            last.path_start if unbroken else step,
            last.cost_start if same_cost else step,
        )
        segments = (*earlier, segment)
        return replace(
            self, segments=segments, model=segment.model, head=None, recent_costs=(), ending=None
        )
