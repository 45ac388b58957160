"""The way out of a piece of work, for other work or for good.

The rule: what the user made is never dropped or overwritten without a question or a kept copy.
`Saver` guards against overwriting and `Recovery` keeps the copies. The questions are asked here.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.messages import Cancelled, tr
from gui.documents import prompts
from gui.documents.document import Document
from gui.documents.recovery import Recovery
from gui.documents.saver import Saver
from gui.documents.work import Work
from gui.long_tasks import Piece, Running, Task, Tasks
from gui.state.session import Session


class Leaving:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        document: Document,
        tasks: Tasks,
        saver: Saver,
        recovery: Recovery,
    ) -> None:
        self._window, self._session, self._document = window, session, document
        self._tasks, self._saver, self._recovery = tasks, saver, recovery
        self._departure: Running | None = None
        # For work apart from the scene. Each gives a task that settles a piece of it, or None.
        self.questions: list[Callable[[], Task | None]] = []

    def start(self, title: str, task: Task) -> Running:
        """A task that will replace or close the work. The newest wish is the one that counts."""
        self.stay()
        self._tasks.notices.clear_errors()
        running = self._tasks.start(title, task)
        if running.is_live:
            self._departure = running
        return running

    def stay(self) -> None:
        if self._departure:
            self._departure.cancel()

    def after_saves(self) -> Task:
        while self._saver.pending:
            yield from _succeeding(self._saver.pending[0])

    def settle(self) -> Piece[bool]:
        """Ends once the user's own work may go. Returns whether anything was saved meanwhile.

        The user can go on editing during a slow save, so this looks again after each wait.
        """
        has_saved = False
        while True:
            if self._saver.pending:
                yield from self.after_saves()
                has_saved = True
            elif self._document.own.is_at_risk:
                has_saved |= yield from self._ask(self._document.own)
            else:
                return has_saved

    def may_quit(self) -> bool:
        return self.start(tr("Finishing the files before quitting…"), self._quit()).wait()

    def _quit(self) -> Task:
        """Untitled work is kept without a question, unless it cannot be."""
        has_tried_copying = False
        while True:
            self._session.pause()
            own = self._document.own
            if self._tasks.writes:
                yield from _succeeding(self._tasks.writes[0])
            elif question := next(filter(None, (each() for each in self.questions)), None):
                yield from question
            elif own.file and own.is_at_risk:
                yield from self._ask(own)
            elif not has_tried_copying or (self._recovery.unkept and not self._recovery.is_failing):
                yield self._recovery.update()
                has_tried_copying = True
                continue
            elif unkept := self._recovery.unkept:
                yield from self._ask(unkept[0])
            else:
                return
            has_tried_copying = False

    def _ask(self, work: Work) -> Piece[bool]:
        self._session.pause()  # Or it would have changed again by the time that it is saved.
        answer = prompts.save_changes(self._window, work.name)
        if answer == "discard":
            work.given_up = work.workspace
            return False
        saving = self._saver.save(work) if answer == "save" else None
        if saving is None:
            raise Cancelled
        yield from _succeeding(saving)
        return True


def _succeeding(write: Running) -> Task:
    """If a write fails, the work stays open, and its message stays to be read."""
    if not (yield write):
        raise Cancelled
