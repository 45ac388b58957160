"""Starting Qt, with advice in place of an abort where it cannot start."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from engine.messages import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SETUP = Path(__file__).parents[1] / "resources" / "run.sh"
MISSING_LIBRARY = (
    "Qt needs a system library that is missing ({reason}). "
    f"On Debian, Ubuntu or Fedora, this installs what it needs: bash {SETUP} setup"
)
NO_DISPLAY = (
    "There is no display to open a window on. Start from a desktop, use ssh -X or xvfb-run, "
    "or train without a window: logitlab fit FILE"
)


def start_qt(platform: str | None = None) -> "QApplication":
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(MISSING_LIBRARY.replace("{reason}", str(error))) from error
    if isinstance(app := QApplication.instance(), QApplication):
        return app
    said: list[str] = []

    def listen(kind: QtMsgType, _context: object, text: str) -> None:
        # Qt aborts as soon as this returns from a fatal message, so it cannot raise.
        if kind == QtMsgType.QtFatalMsg:
            print(f"logitlab: {_explain(said)}", file=sys.stderr, flush=True)
            os._exit(2)
        said.append(text)

    qInstallMessageHandler(listen)
    app = QApplication(["logitlab", *(["-platform", platform] if platform else [])])
    qInstallMessageHandler(None)
    app.setStyle("Fusion")
    return app


def _explain(said: list[str]) -> str:
    if any("could not connect to display" in text for text in said):
        return NO_DISPLAY
    # Qt blames xcb-cursor whichever of X11's libraries it is.
    reason = "one of the libxcb family" if not said or "xcb-cursor" in said[0] else said[0]
    return MISSING_LIBRARY.replace("{reason}", reason)
