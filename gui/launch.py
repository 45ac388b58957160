"""Starting the window, or drawing without one. Qt is imported only after input is checked."""

import sys
from argparse import Namespace
from pathlib import Path

from engine.cli.loading import Loaded, load
from engine.limits import MAX_FILE_BYTES
from engine.messages import Progress
from engine.runs.workspace import Workspace
from gui.preflight import start_qt

# A larger file is read in the window, with progress and Cancel.
QUICK_BYTES = 2_000_000


def run_window(options: Namespace) -> int:
    loaded = _load_if_quick(options)
    lesson = None
    if options.lesson is not None:
        from engine.lessons import find_lesson

        lesson = find_lesson(options.lesson)
    app = start_qt()
    from gui.housekeeping import Housekeeper, quitting_on_signals
    from gui.window import MainWindow

    housekeeper = Housekeeper(app)
    window = MainWindow(options.lang)
    sys.excepthook = lambda _kind, error, _trace: window.show_error(error)
    try:
        window.files.offer_recovery()
        if loaded is None:
            window.files.open(options.file, options=options)
        else:
            window.files.adopt(loaded, options.file)
            if options.play:
                window.session.play()
        if lesson:
            window.guide.open(lesson)
        window.show()
        housekeeper.freeze()
        with quitting_on_signals(window):
            return app.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.shut_down()


def _load_if_quick(options: Namespace) -> Loaded | None:
    """None leaves it to the window: the file is large, or the user must choose its columns."""
    path: Path | None = options.file
    if path is None:
        return load(options)
    from engine.tables import NeedsChoice

    if path.is_file() and QUICK_BYTES < path.stat().st_size <= MAX_FILE_BYTES:
        return None
    try:
        return load(options)
    except NeedsChoice:
        if options.x or options.y or options.positive or options.negative or options.sheet:
            raise
        return None


def draw_without_screen(workspace: Workspace, path: Path, panel: str, progress: Progress) -> None:
    # Elsewhere the usual platform needs no screen, and only it knows the system's fonts.
    app = start_qt("offscreen" if sys.platform == "linux" else None)
    from gui.files.pictures import export_picture
    from gui.files.tasks import run_to_end
    from gui.look import theme

    theme.apply(app, dark=False)
    run_to_end(export_picture(workspace, panel, path), progress)
