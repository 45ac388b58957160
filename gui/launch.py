"""Starting the window, or drawing without one. Qt is imported only after input is checked."""

import sys
from pathlib import Path

from engine.files.fingerprint import fingerprint
from engine.files.loading import (
    CODE_SUFFIXES,
    HAND_IN_SUFFIX,
    LESSON_SUFFIX,
    Loaded,
    Request,
    as_requested,
    from_table,
    is_saved_file,
    load,
    table_options,
)
from engine.language import speak
from engine.limits import MAX_FILE_BYTES
from engine.messages import Progress
from engine.workspace import Workspace
from gui.importing.previewing import wants_preview
from gui.preflight import start_qt

# A larger file is read in the window, with progress and Cancel.
QUICK_BYTES = 2_000_000


def run_window(request: Request, lesson_name: str | None, language: str | None) -> int:
    others = (HAND_IN_SUFFIX, LESSON_SUFFIX, *CODE_SUFFIXES)
    is_no_scene = request.file and request.file.suffix.lower() in others
    if language:
        speak(language)
    is_quick = not is_no_scene and _is_quick(request.file)
    read = fingerprint(request.file) if request.file and is_quick else None
    loaded = _load_if_clear(request) if is_quick else None
    lesson = None
    if lesson_name is not None:
        from engine.lessons import find_lesson

        lesson = find_lesson(lesson_name)
    app = start_qt()
    from gui.desktop import Application
    from gui.housekeeping import Housekeeper, quitting_on_signals
    from gui.window import MainWindow

    housekeeper = Housekeeper(app)
    window = MainWindow(language)
    # Only Qt knows the remembered language, in which a table's notes and names are to be.
    is_unspoken = language is None and window.appearance.language != "en"
    if is_unspoken and loaded and (request.file is None or request.file.is_file()):
        loaded = _load_if_clear(request)
    window.session.replaced.connect(lambda _: housekeeper.return_memory_soon())
    if isinstance(app, Application):
        app.file_sent.connect(lambda path: window.files.open(path))
    # Logging out of the desktop ends the app without closing its window.
    app.aboutToQuit.connect(window.keep_now)
    sys.excepthook = lambda _kind, error, _trace: window.show_error(error)
    try:
        window.files.recovery_offer.offer()
        if loaded:
            window.files.opener.begin(loaded, request, read)
        elif request.file:
            window.files.opener.open(request.file, request=request)
        if lesson:
            window.guide.open(lesson)
        window.show_in_place()
        housekeeper.freeze()
        with quitting_on_signals(window.keep_now):
            return app.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.shut_down()


def _is_quick(path: Path | None) -> bool:
    """A file past the limit, or out of reach, is quick too: it is refused unread."""
    try:
        return not (path and QUICK_BYTES < path.stat().st_size <= MAX_FILE_BYTES)
    except OSError:
        return True


def _load_if_clear(request: Request) -> Loaded | None:
    """None leaves it to the window, where the user can choose a table's columns."""
    if request.file is None or is_saved_file(request.file):
        return load(request)
    from engine.tables import ColumnChoice, NeedsChoice, read_table, select

    layout, choice = table_options(request)
    try:
        table = read_table(request.file, layout)
        if wants_preview(table, request):
            return None
        return as_requested(from_table(select(table, choice)), request)
    except NeedsChoice:
        if choice != ColumnChoice() or layout.sheet:
            raise
        return None


def draw_without_screen(workspace: Workspace, path: Path, panel: str, progress: Progress) -> None:
    # Elsewhere the usual platform needs no screen, and only it knows the system's fonts.
    app = start_qt("offscreen" if sys.platform == "linux" else None)
    from gui.exporting.pictures import export_picture
    from gui.long_tasks import run_to_end
    from gui.look import theme

    theme.apply(app, dark=False)
    theme.apply_style_sheet(app)
    run_to_end(export_picture(workspace, panel, path), progress)
