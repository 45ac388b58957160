"""Judging a scene against a goal, and saying what stands in the way."""

from itertools import pairwise

import numpy as np

from engine.lessons.answers import SLACK
from engine.lessons.quantities import measure
from engine.lessons.schema import Bounds, Condition, Note, Task, Text
from engine.messages import tr
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot


def holds(condition: Condition, snapshot: Snapshot) -> bool:
    return all(_is_within(bounds, measure(name, snapshot)) for name, bounds in condition.items())


def is_met(task: Task, opening: Run, snapshot: Snapshot) -> bool:
    return holds(task.goal, snapshot) and not _not_kept(task, opening, snapshot)


def first_note(notes: list[Note], snapshot: Snapshot) -> Text:
    return next((note.text for note in notes if holds(note.when, snapshot)), "")


def obstacle(task: Task, opening: Run, snapshot: Snapshot) -> Text:
    """What in the scene stands in the way of the task, where there is something to say."""
    if said := _not_kept(task, opening, snapshot) or first_note(task.note, snapshot):
        return said
    if snapshot.run.ending == "diverged" and task.goal:
        return tr("The weights blew up. Press **Reset**, and try other settings.")
    last_step = task.goal.get("step", Bounds()).max
    if last_step is not None and snapshot.step > last_step:
        return tr("That is more steps than the task allows. Press **Reset** for a new try.")
    return ""


def _not_kept(task: Task, opening: Run, snapshot: Snapshot) -> str:
    if "start" in task.keep and _was_set_by_hand(opening, snapshot):
        return tr(
            "You moved the model by hand, which this task is not about. Press ↺ to start again."
        )
    if "points" in task.keep and not _has_given_points(opening, snapshot):
        return tr("This task needs the given points as they were. Undo, or press ↺.")
    return ""


def _was_set_by_hand(opening: Run, snapshot: Snapshot) -> bool:
    segments = [each for each in snapshot.run.segments if each.step <= snapshot.step]
    if not np.array_equal(segments[0].inherited.parameters, opening.model.parameters):
        return True
    # A path also breaks where the terms change, and that is no move by hand.
    return any(
        later.path_start == later.step and later.terms == earlier.terms
        for earlier, later in pairwise(segments)
    )


def _has_given_points(opening: Run, snapshot: Snapshot) -> bool:
    """Points that are added come after them."""
    given, now = opening.problem.points, snapshot.problem.points
    count = len(given)
    same_places = np.array_equal(given.x, now.x[:, :count], equal_nan=True)
    return same_places and np.array_equal(given.y, now.y[:count])


def _is_within(bounds: Bounds, value: float | None) -> bool:
    if value is None:
        return False
    is_low = bounds.min is not None and value < bounds.min - SLACK
    is_high = bounds.max is not None and value > bounds.max + SLACK
    return (is_low or is_high) == bounds.outside
