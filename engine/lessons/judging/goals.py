"""Judging one state against a goal, and saying what stands in the way."""

import math

import numpy as np

from engine.lessons.format.quantities import measure
from engine.lessons.format.schema import Bounds, Condition, Note, Task, Text
from engine.lessons.judging.answers import SLACK
from engine.messages import tr
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot, take_snapshot


def holds(condition: Condition, snapshot: Snapshot) -> bool:
    return all(_is_within(bounds, measure(name, snapshot)) for name, bounds in condition.items())


def first_note(notes: list[Note], snapshot: Snapshot) -> Text:
    return next((note.text for note in notes if holds(note.when, snapshot)), "")


class Goal:
    """A task's bounds, with the rules for reaching them from the step's opening."""

    def __init__(self, task: Task, opening: Run, are_points_locked: bool) -> None:
        self._task, self._opening, self._are_points_locked = task, opening, are_points_locked
        self._last_step = math.inf if task.most_steps is None else task.most_steps

    def is_met(self, run: Run) -> bool:
        """At the run's newest step."""
        goal = self._task.goal
        # These two are at hand, and spare most steps a snapshot.
        for name, value in (("step", run.step), ("cost", run.head.cost if run.head else None)):
            if name in goal and value is not None and not _is_within(goal[name], value):
                return False
        now = take_snapshot(run)
        return holds(goal, now) and not self._broken_rule(run, now.step, now.problem)

    def last_step_to_try(self, run: Run) -> float:
        """Of those that training makes from the run's last edit on."""
        converged = self._task.goal.get("converged")
        needs_an_end = converged is not None and not _is_within(converged, 0)
        is_hopeless = needs_an_end or self._broken_rule(run, run.step, run.problem)
        return 0 if is_hopeless else self._last_step

    def obstacle(self, now: Snapshot) -> Text:
        """What in the scene stands in the way of the task, where there is something to say."""
        broken = self._broken_rule(now.run, now.step, now.problem)
        if said := broken or first_note(self._task.note, now):
            return said
        if now.run.ending == "diverged" and self._task.goal:
            return tr("The weights blew up. Press **Reset**, and try other settings.")
        if now.step > self._last_step:
            return tr("That is more steps than the task allows. Press **Reset** for a new try.")
        return ""

    def foul(self, now: Snapshot) -> str:
        """Why numbers that meet the bounds do not count, in a few words for the teacher."""
        if not (holds(self._task.goal, now) and self._broken_rule(now.run, now.step, now.problem)):
            return ""
        by_hand = "start" in self._task.keep and self._was_set_by_hand(now.run, now.step)
        return tr("model set by hand") if by_hand else tr("points changed")

    def allows_points(self, problem: Problem) -> bool:
        """Where they are locked, none may be added either."""
        has_more = problem.points.table.living > self._opening.problem.points.table.living
        return not self._are_points_locked or (self._has_given_points(problem) and not has_more)

    def _broken_rule(self, run: Run, step: int, problem: Problem) -> str:
        keep = self._task.keep
        if "start" in keep and self._was_set_by_hand(run, step):
            return tr(
                "You moved the model by hand, which this task is not about. Press ↺ to start again."
            )
        has_lost_points = "points" in keep and not self._has_given_points(problem)
        if has_lost_points or not self.allows_points(problem):
            return tr("This task needs the given points as they were. Undo, or press ↺.")
        return ""

    def _was_set_by_hand(self, run: Run, step: int) -> bool:
        """A start that was moved and put back exactly is the given one."""
        first, *later = run.segments
        is_given = np.array_equal(first.inherited.parameters, self._opening.model.parameters)
        return not is_given or any(each.by_hand and each.step <= step for each in later)

    def _has_given_points(self, problem: Problem) -> bool:
        """The table's rows, also those that a feature with missing cells leaves out.

        Points that are added come after them.
        """
        if problem.dataset is self._opening.problem.dataset:
            return True
        given, now = self._opening.problem.points.table.contents, problem.points.table.contents
        count = len(given.y)
        return (
            np.array_equal(given.x, now.x[:, :count], equal_nan=True)
            and np.array_equal(given.y, now.y[:count])
            and np.array_equal(given.alive, now.alive[:count])
        )


def _is_within(bounds: Bounds, value: float | None) -> bool:
    if value is None:
        return False
    is_low = bounds.min is not None and value < bounds.min - SLACK
    is_high = bounds.max is not None and value > bounds.max + SLACK
    return (is_low or is_high) == bounds.outside
