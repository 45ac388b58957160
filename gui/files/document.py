"""Which file the work belongs to, and whether it has changed."""

from pathlib import Path

from engine.messages import tr
from engine.problem.dataset import Dataset
from engine.workspace import Workspace
from gui.state.session import Aside, Session


def same_work(one: Workspace, other: Workspace) -> bool:
    """Looking around is no change: the view and the cursor do not count."""
    runs = [[each.run, *(pin.run for pin in each.pins)] for each in (one, other)]
    ours, theirs = ([(run.segments[-1], run.head) for run in group] for group in runs)
    return ours == theirs


class Document:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._aside: Aside | None = None
        self.begin(None)

    def begin(self, path: Path | None, source: Path | None = None, unsaved: bool = False) -> None:
        """The session's work is that of `path`, or was read from the table `source`."""
        self.path, self._source = path, source
        self._source_points = self._original_points()
        self.identity = object()  # tells a save that ends late whether this is still its work
        self._saved: Workspace | None = None if unsaved else self.work
        self._saved_revision = -1 if unsaved else self.revision

    def saved(self, path: Path, work: Workspace, revision: int) -> None:
        self.path, self._saved, self._saved_revision = path, work, revision

    @property
    def name(self) -> str:
        # An example or a paste may since have taken the table's place.
        origin = self.path or (self._source_points is self._original_points() and self._source)
        return origin.name if origin else tr("Untitled")

    @property
    def is_aside(self) -> bool:
        return self._aside is not None

    @property
    def work(self) -> Workspace:
        """The user's own, also while a lesson has the window."""
        return self._aside.workspace if self._aside else self._session.workspace

    @property
    def revision(self) -> int:
        return self._aside.revision if self._aside else self._session.revision

    @property
    def modified(self) -> bool:
        work = self.work
        if self._saved is not None and same_work(work, self._saved):
            return False
        if self.path:
            return True
        has_content = len(work.run.problem.points) > 0 or work.run.step > 0
        return has_content and (self.revision != self._saved_revision or work.run.step > 0)

    @property
    def worth_asking_about(self) -> bool:
        """An example or table that was only trained can be had again by pressing Play."""
        return self.modified and (self.path is not None or self.revision != self._saved_revision)

    def _original_points(self) -> Dataset:
        return self.work.run.problem.dataset.original

    def set_aside(self) -> None:
        """Keep the user's work untouched while the session shows something else."""
        if self._aside is None:
            self._aside = self._session.put_aside()

    def bring_back(self) -> None:
        if aside := self._aside:
            self._aside = None
            self._session.take_back(aside)
