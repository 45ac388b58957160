"""One piece of work: where it came from, and whether it holds anything that could be lost."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.messages import tr
from engine.workspace import Workspace
from gui.state.session import Session


def same_work(one: Workspace, other: Workspace) -> bool:
    """Looking around is no change: the view and the cursor do not count."""
    return _newest_states(one) == _newest_states(other)


def _newest_states(workspace: Workspace) -> list[object]:
    runs = [workspace.run, *(pin.run for pin in workspace.pins)]
    return [(run.segments[-1], run.head) for run in runs]


def only_played(workspace: Workspace, start: Workspace) -> bool:
    """Whether Play or a race would get from `start` to `workspace` again."""
    first, *later = workspace.run.segments
    given = start.run.segments[0]
    return (
        not later
        and first.dataset is given.dataset
        and first.settings == given.settings
        and np.array_equal(first.model.parameters, given.model.parameters)
        and all(pin.racing for pin in workspace.pins)
    )


@dataclass(frozen=True)
class File:
    """A saved file, as it was when it was last read or written here."""

    path: Path
    fingerprint: str | None
    holds: Workspace | None  # None for restored work, which no file holds


@dataclass(eq=False)
class Work:
    holder: Session | Workspace  # the session while it is on show, else as it was left
    start: Workspace | None  # the example, table or scene, if that can be had again
    title: str = ""  # of that start
    file: File | None = None
    is_example: bool = False
    is_lesson: bool = False
    given_up: Workspace | None = None  # what the user agreed to discard

    @property
    def workspace(self) -> Workspace:
        return self.holder.workspace if isinstance(self.holder, Session) else self.holder

    @property
    def name(self) -> str:
        return self.given_name or tr("Untitled")

    @property
    def given_name(self) -> str:
        if self.file:
            return self.file.path.name
        was_cleared = not self.workspace.run.problem.dataset.original.size
        return "" if was_cleared else self.title

    @property
    def has_own_points(self) -> bool:
        dataset = self.workspace.run.problem.dataset
        return self.start is None or dataset is not self.start.run.problem.dataset

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds something of the user's that no file does."""
        workspace = self.workspace
        if self.file:
            return self.file.holds is None or not same_work(workspace, self.file.holds)
        if self.start and only_played(workspace, self.start):
            return False
        if self.is_lesson and not self.has_own_points:
            return False  # Moving a lesson's sliders is doing the lesson.
        run = workspace.run
        return bool(run.step or workspace.pins or len(run.problem.points))

    @property
    def is_at_risk(self) -> bool:
        """Whether dropping it takes a question or a kept copy."""
        return self.is_unsaved and not (self.given_up and same_work(self.workspace, self.given_up))

    @property
    def is_worth_offering(self) -> bool:
        """At the next start. Whatever else is kept waits in the File menu."""
        if self.file:
            return True
        return not self.is_lesson and (self.has_own_points or not self.is_example)
