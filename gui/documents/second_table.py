"""Opening a second table as the hold-out set."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.documents import prompts
from gui.documents.commands import FileCommands
from gui.long_tasks import Task
from gui.notices import Notice
from gui.state.session import Session


def open_test_table(window: QWidget, session: Session, files: FileCommands) -> None:
    path = prompts.pick_file(
        window, tr("Open a Test Table"), files.folder, tr("Tables"), prompts.TABLES
    )
    if not path:
        return

    def task() -> Task:
        from engine.files.testing import with_test_file

        work_id, problem = session.work_id, None
        while problem != session.problem:  # An edit during the reading must not be lost.
            problem = session.problem
            tested = yield partial(with_test_file, problem, path, None)
            if session.work_id is not work_id:
                return
        session.edit_points(tested.problem)
        if tested.problem.dataset.names.from_table:
            session.fit_view()
        if tested.notes:
            files.tasks.notices.post(Notice(" ".join(tested.notes)))

    files.tasks.start(tr("Reading the test table…"), task())
