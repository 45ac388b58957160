"""Changes to the model's terms. On a large table, these and their α take a while to work out."""

from collections.abc import Callable

from engine.messages import InputError, Progress, tr
from engine.problem.problem import Problem
from gui.notices import Notice, tell
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.slow_job import SlowJob

QUICK_ROWS = 20_000
Change = Callable[[Problem], Problem]


class TermChanges(SlowJob):
    """Those that are asked for while one is under way are made with it, as one edit."""

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(analyses.new_terms, tr("Changing…"))
        self._session = session
        self._waiting: tuple[Change, ...] = ()
        self._gesture: object = None
        self._table = session.problem.dataset.original
        self._job.ready.connect(self._go_on)
        self.stop.clicked.connect(lambda: self._finish(None))

    def make(
        self, change: Callable[..., Problem], *arguments: object, gesture: object = None
    ) -> None:
        """Of the changes of one gesture, only the latest matters."""
        if gesture is not None and gesture is self._gesture:
            self._waiting = self._waiting[:-1]
        self._gesture = gesture
        self._table = self._session.problem.dataset.original
        self._waiting += (lambda problem: change(problem, *arguments),)
        self._go_on()

    def _go_on(self) -> None:
        before, changes, job = self._session.problem, self._waiting, self._job

        def work(progress: Progress) -> Problem | InputError:
            problem = before
            try:
                for done, change in enumerate(changes):
                    progress(done / len(changes))
                    problem = change(problem)
            except InputError as error:
                return error
            return problem

        if changes and before.dataset.original is not self._table:
            self._finish(None)
        elif changes:
            result = job.ask((before, changes), work, quick=before.dataset.size <= QUICK_ROWS)
            if job.key == (before, changes):
                self._finish(result)
        self.refresh()

    def _finish(self, result: Problem | InputError | None) -> None:
        before, self._waiting = self._session.problem, ()
        self._job.forget()
        if isinstance(result, InputError):
            tell(self, Notice(str(result), "error", is_brief=True))
        elif result:
            self._session.edit(result, self._gesture)
            is_asked_for = result.dataset is not before.dataset
            is_asked_for |= result.settings.where != before.settings.where
            if not is_asked_for and (result.points.in_use != before.points.in_use).any():
                text = tr(
                    "The model now uses {after:,} complete rows, where it used {before:,}. "
                    "Its cost and accuracy are over other rows than before."
                ).format(after=len(result.points), before=len(before.points))
                tell(self, Notice(text, is_brief=True))
        self.hide()
        self._session.request_frame()
