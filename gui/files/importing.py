"""Reading a table, with a preview where the user must choose."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.files.loading import Loaded, from_table
from engine.messages import InputError, Progress, tr
from engine.worker import Worker
from gui.files.tasks import Task

if TYPE_CHECKING:
    from engine.tables import Choice, Layout, Table

Reader = Callable[["Layout", Progress], "Table"]


def import_table(
    window: QWidget,
    worker: Worker,
    read: Reader,
    options: tuple["Layout", "Choice"],
    preview: bool,
    accept: Callable[[Loaded], None],
) -> Task:
    from engine.tables import Choice, NeedsChoice, deserves_preview, select

    layout, choice = options
    table = loaded = None
    try:
        table = found = yield lambda progress: read(layout, progress)
        # Columns that were named on the command line need no second look.
        if not (preview or (choice == Choice() and deserves_preview(found))):
            loaded = yield lambda progress: from_table(select(found, choice, progress))
    except InputError as error:
        # Whatever was read at all can be looked at, and another choice may mend it.
        if table is None and not (preview or isinstance(error, NeedsChoice)):
            raise
    if table and loaded:
        accept(_for_the_window(loaded, table))
    else:
        from gui.files.import_dialog import ImportDialog

        ImportDialog(window, worker, read, options, table, accept).open()


def _for_the_window(loaded: Loaded, table: "Table") -> Loaded:
    from engine.tables import without_advice

    notes = [without_advice(note) for note in loaded.notes]
    if table.layout.encoding not in (None, "utf-8"):
        notes.insert(
            1, tr("If its text looks garbled, choose the encoding under File > Import a table.")
        )
    return replace(loaded, notes=tuple(notes))
