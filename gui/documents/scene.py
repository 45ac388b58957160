"""A scene as a document: where it came from, and whether it holds anything that could be lost."""

from functools import partial
from pathlib import Path

import numpy as np

from engine.files.loading import SAVED_SUFFIX
from engine.messages import Progress
from engine.workspace import Workspace
from gui.documents.document import Document, Write
from gui.state.session import Session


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


class SceneDocument(Document):
    suffix = copy_suffix = SAVED_SUFFIX
    kind = "Logit Lab"

    def __init__(
        self, holder: Session | Workspace, start: Workspace | None, is_lesson: bool = False
    ) -> None:
        self.holder = holder  # the session while it is on show, else as it was left
        self.start = start  # the example, table or scene, if that can be had again
        self.start_name = ""
        self.is_lesson, self.is_example = is_lesson, False

    @property
    def workspace(self) -> Workspace:
        return self.holder.workspace if isinstance(self.holder, Session) else self.holder

    @property
    def title(self) -> str:
        was_cleared = not self.workspace.run.problem.dataset.original.size
        return "" if was_cleared else self.start_name

    @property
    def proposed_stem(self) -> str:
        return Path(self.name).stem

    @property
    def point_count(self) -> int:
        return len(self.workspace.run.problem.points)

    @property
    def state(self) -> object:
        """Looking around is no change: the view and the cursor do not count."""
        workspace = self.workspace
        runs = [workspace.run, *(pin.run for pin in workspace.pins)]
        return [(run.segments[-1], run.head) for run in runs], workspace.code

    @property
    def has_own_points(self) -> bool:
        dataset = self.workspace.run.problem.dataset
        return self.start is None or dataset is not self.start.run.problem.dataset

    @property
    def holds_work(self) -> bool:
        workspace = self.workspace
        if workspace.code and not self.is_lesson:
            return True
        if self.start and only_played(workspace, self.start):
            return False
        if self.is_lesson and not self.has_own_points:
            return False  # Moving a lesson's sliders is doing the lesson.
        return bool(workspace.run.step or workspace.pins or self.point_count)

    @property
    def is_worth_offering(self) -> bool:
        if self.file:
            return True
        is_own = self.has_own_points or bool(self.workspace.code)
        return not self.is_lesson and (is_own or not self.is_example)

    def writer(self) -> Write:
        return partial(_write, self.workspace.without_arrays())


def _write(workspace: Workspace, path: Path, progress: Progress) -> None:
    from engine.files.saving import save

    save(workspace, path, progress)
