"""Finding the first state of a history that meets a goal.

Every step is made again and judged, so it does not matter which of them a frame showed.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import perf_counter

from engine.lessons.judging.goals import Goal
from engine.lessons.judging.history import Visit, end_of_segment
from engine.maths.descent import advance
from engine.messages import Progress, no_progress
from engine.runs.run import Run
from engine.runs.training import RECENT_STEPS, train

# Past this step a run is judged only at its edits and its end, which keeps marking quick.
MOST_REPLAYED = 100_000


class Search:
    """It goes on where it stopped, so the last visit may grow between calls."""

    def __init__(self, goal: Goal, first_visit: int = 0) -> None:
        self._goal, self._index = goal, first_visit
        self._reached: Run | None = None  # the visit's run, as far as it has been replayed
        self.is_behind = False

    def find(self, visits: Sequence[Visit], seconds: float = math.inf) -> Visit | None:
        """The visit that first meets the goal, cut off at that state."""
        deadline, self.is_behind = perf_counter() + seconds, False
        while self._index < len(visits):
            visit = visits[self._index]
            for state in self._states(visit):
                if self._goal.is_met(state):
                    run = _with_past_of(visit.run, state)
                    return Visit(run, visit.try_number, len(run.segments))
                if perf_counter() > deadline and state is not visit.run:
                    self.is_behind = True
                    return None
            if self._index + 1 == len(visits):
                break
            self._index, self._reached = self._index + 1, None
        return None

    def share_done(self, visits: Sequence[Visit]) -> float:
        """Roughly, by the steps that have been replayed."""
        steps = [min(visit.run.step, MOST_REPLAYED) for visit in visits]
        done = sum(steps[: self._index]) + (self._reached.step if self._reached else 0)
        return done / max(sum(steps), done, 1)

    def _states(self, visit: Visit) -> Iterator[Run]:
        """An edit's step comes twice: before it, and after."""
        run, now = visit.run, self._reached
        first = len(now.segments) - 1 if now else visit.first_segment
        for index in range(first, len(run.segments)):
            if now is None or len(now.segments) <= index:
                segment = run.segments[index]
                problem = segment.problem(now.problem if now else run.problem)
                now = self._reached = Run(run.segments[: index + 1], problem, segment.model)
                yield now
            last = min(end_of_segment(run, index), self._goal.last_step_to_try(now), MOST_REPLAYED)
            while now.step < last and (following := _stepped(now)):
                now = self._reached = following
                yield now
        yield run


def with_cost_curve(run: Run, progress: Progress = no_progress) -> Run:
    """A hand-in keeps few curves, so a run that is to be looked at is trained again."""
    if len(run.trace.steps) or run.step > MOST_REPLAYED:
        return run
    made = run
    for index, segment in enumerate(run.segments):
        segments, problem = run.segments[: index + 1], segment.problem(made.problem)
        made, last = (
            Run(segments, problem, segment.model, trace=made.trace),
            end_of_segment(run, index),
        )
        while made.step < last and not made.ending and problem.objective.design.count:
            progress(made.step / run.step)
            made = train(made, last - made.step, seconds=0.05)
    return replace(run, trace=made.trace)


def _stepped(run: Run) -> Run | None:
    """As `train` would, without the trace and checkpoints. None after a blow-up."""
    segment, objective = run.segments[-1], run.problem.objective
    if not objective.design.count:
        return None
    state = run.head or segment.first_state(objective)
    made = advance(objective, segment.settings.method, state, 1)
    if made.blew_up:
        return None
    costs = (*(run.recent_costs or (state.cost,))[1 - RECENT_STEPS :], made.end.cost)
    model = segment.model_at(made.end, objective)
    return Run(run.segments, run.problem, model, made.end, recent_costs=costs)


def _with_past_of(whole: Run, state: Run) -> Run:
    return replace(
        state,
        checkpoints=tuple(each for each in whole.checkpoints if each.step <= state.step),
        sparsity=whole.sparsity,
        trace=whole.trace.until(state.step),
    )
