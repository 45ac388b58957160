"""The way out of a document, for other work or for good.

The rule: what the user made is never dropped or overwritten without a question or a copy.
`Saver` guards against overwriting and `Recovery` keeps the copies. The questions are asked here.
"""

from collections.abc import Callable, Iterable

from engine.messages import Cancelled, tr
from gui.documents import prompts
from gui.documents.desk import Desk
from gui.documents.document import Document
from gui.documents.recovery import Recovery
from gui.documents.saver import Saver
from gui.long_tasks import Piece, Running, Task


class Leaving:
    def __init__(self, desk: Desk, saver: Saver, recovery: Recovery) -> None:
        self._desk, self._saver, self._recovery = desk, saver, recovery
        self._departure: Running | None = None

    def start(self, title: str, task: Task) -> Running:
        """A task that will replace or close the work. The newest wish is the one that counts."""
        self.stay()
        self._desk.notices.clear_errors()
        running = self._desk.tasks.start(title, task)
        if running.is_live:
            self._departure = running
        return running

    def stay(self) -> None:
        if self._departure:
            self._departure.cancel()

    def after_saves(self) -> Task:
        while self._saver.pending:
            yield from _succeeding(self._saver.pending[0])

    def settle(self, going: Callable[[], Iterable[Document]] | None = None) -> Piece[bool]:
        """Ends once those documents, or else the user's own scene, may go.

        Returns whether anything was saved meanwhile. The user can go on editing during a slow
        save, so this looks again after each wait.
        """
        has_saved = False
        while True:
            if self._saver.pending:
                yield from self.after_saves()
                has_saved = True
            elif document := _first_at_risk(going() if going else [self._desk.documents.own]):
                has_saved |= yield from self._ask(document)
            else:
                return has_saved

    def may_quit(self) -> bool:
        return self.start(tr("Finishing the files before quitting…"), self._quit()).wait()

    def _quit(self) -> Task:
        """An untitled scene is copied without a question, unless it cannot be."""
        recovery, has_tried_copying = self._recovery, False
        while True:
            self._desk.session.pause()
            own, others = self._desk.documents.own, self._desk.documents.others
            if self._desk.tasks.writes:
                yield from _succeeding(self._desk.tasks.writes[0])
            elif document := _first_at_risk([*others, own] if own.file else others):
                yield from self._ask(document)
            elif not has_tried_copying or (recovery.uncopied and not recovery.is_failing):
                yield recovery.update()
                has_tried_copying = True
                continue
            elif uncopied := recovery.uncopied:
                yield from self._ask(uncopied[0])
            else:
                return
            has_tried_copying = False

    def _ask(self, document: Document) -> Piece[bool]:
        self._desk.session.pause()  # Or it would have changed again by the time that it is saved.
        answer = prompts.save_changes(self._desk.window, document)
        if answer == "discard":
            document.given_up = document.state
            return False
        saving = self._saver.save(document) if answer == "save" else None
        if saving is None:
            raise Cancelled
        yield from _succeeding(saving)
        return True


def _first_at_risk(documents: Iterable[Document]) -> Document | None:
    return next((each for each in documents if each.is_at_risk), None)


def _succeeding(write: Running) -> Task:
    """If a write fails, the work stays open, and its message stays to be read."""
    if not (yield write):
        raise Cancelled
