"""Starting Qt, with advice in place of an abort where it cannot start."""

import builtins
import os
import re
import shlex
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from engine.messages import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SETUP = Path(__file__).parents[1] / "resources" / "run.sh"
REMEDIES = {
    "linux": "On Debian, Ubuntu or Fedora, this installs what it needs: "
    f"bash {shlex.quote(str(SETUP))} setup",
    "win32": "It needs 64-bit Windows 10 (1809) or later. If Python is Conda's, try it "
    "outside Conda: uv tool install FOLDER",
    "darwin": "It needs macOS 13 or later.",
}
NO_DISPLAY = (
    "There is no display to open a window on. Start from a desktop, use ssh -X or xvfb-run, "
    "or train without a window: logitlab fit FILE"
)


def start_qt(platform: str | None = None) -> "QApplication":
    _prefer_system_icu()
    if sys.platform == "linux":
        os.environ.update(input_method_settings(os.environ))
    plain_import = builtins.__import__
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from gui.desktop import Application
    except ImportError as error:
        raise InputError(_missing(str(error))) from error
    # PySide hooks every import for its `__feature__` option, and reads each module's source to look
    # for it. Nothing here uses that option, and the hook takes a tenth of the start.
    builtins.__import__ = plain_import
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
    app = Application(["logitlab", *(["-platform", platform] if platform else [])])
    qInstallMessageHandler(None)
    app.setStyle("Fusion")
    app.setDesktopFileName("logitlab")  # Wayland finds the name and icon by it.
    return app


def use_language(asked: str | None) -> None:
    """Before there is a window, so that a dialog about a bad file is in the user's language."""
    app = start_qt()
    from gui.look import language
    from gui.look.appearance import Appearance
    from gui.state.preferences import Preferences

    language.apply(Appearance(Preferences(), app, asked).language)


def show_failure(text: str) -> None:
    """For a start with no console, where a printed message would reach nobody."""
    if sys.platform == "win32":
        import ctypes

        # Windows' own box works even when it is Qt that failed.
        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, text, "Logit Lab", error_icon | in_front)
    else:
        with suppress(InputError):
            start_qt()
            from PySide6.QtCore import Qt
            from PySide6.QtWidgets import QMessageBox

            box = QMessageBox(QMessageBox.Icon.Critical, "Logit Lab", text)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()


def input_method_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """PySide has no plugin for fcitx, with which many type Chinese. But fcitx answers as IBus."""
    settings = {
        name: re.sub("fcitx5?", "ibus", environment[name])
        for name in ("QT_IM_MODULE", "QT_IM_MODULES")
        if "fcitx" in environment.get(name, "")
    }
    # With no plugin named, Wayland has its own way to reach an input method, and X11 has none.
    is_chosen = environment.get("QT_IM_MODULE") or environment.get("WAYLAND_DISPLAY")
    if not is_chosen and "fcitx" in environment.get("XMODIFIERS", ""):
        settings["QT_IM_MODULE"] = "ibus"
    return settings | {"IBUS_USE_PORTAL": "1"} if settings else {}


def _prefer_system_icu() -> None:
    """Qt links to Windows' icuuc.dll. Conda has another of that name, and would supply it first."""
    if sys.platform == "win32":
        import ctypes

        search_system32 = 0x800
        with suppress(OSError):
            ctypes.WinDLL("icuuc.dll", winmode=search_system32)


def _explain(said: list[str]) -> str:
    if any("could not connect to display" in text for text in said):
        return NO_DISPLAY
    # Qt blames xcb-cursor whichever of X11's libraries it is.
    reason = "one of the libxcb family" if not said or "xcb-cursor" in said[0] else said[0]
    return _missing(reason)


def _missing(reason: str) -> str:
    remedy = REMEDIES.get(sys.platform, "")
    return f"Qt needs a system library that is missing ({reason}). {remedy}"
