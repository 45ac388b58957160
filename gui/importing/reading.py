"""Reading a table, with a preview where the user must choose."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.files.loading import Loaded, Request, from_table, table_options
from engine.messages import InputError, Progress
from engine.worker import Worker
from gui.importing.previewing import wants_preview
from gui.long_tasks import Task

if TYPE_CHECKING:
    from engine.tables import Layout, Table

Reader = Callable[["Layout", Progress], "Table"]


def import_table(
    window: QWidget,
    worker: Worker,
    read: Reader,
    request: Request,
    preview: bool,
    accept: Callable[[Loaded], None],
) -> Task:
    from engine.tables import NeedsChoice, select

    options = layout, choice = table_options(request)
    table = loaded = None
    try:
        table = found = yield lambda progress: read(layout, progress)
        if not (preview or wants_preview(found, request)):
            loaded = yield lambda progress: from_table(select(found, choice, progress))
    except InputError as error:
        # Whatever was read at all can be looked at, and another choice may mend it.
        if table is None and not (preview or isinstance(error, NeedsChoice)):
            raise
    if loaded:
        accept(loaded)
    else:
        from gui.importing.dialog import ImportDialog

        ImportDialog(window, worker, read, options, table, accept).open()
