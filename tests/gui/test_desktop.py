"""What Windows and macOS ask of a program, as far as it can be tried on any system."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QLabel, QMenu

from engine.files.atomic import replacing
from engine.messages import InputError
from gui.preflight import input_method_settings
from tests.paths import ROOT


def test_qts_own_file_dialog_is_all_chinese(new_user):
    dialog = QFileDialog(new_user("zh").window, options=QFileDialog.DontUseNativeDialog)
    texts = [label.text() for label in dialog.findChildren(QLabel)]
    assert texts and not [text for text in texts if text.isascii()]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_file_that_is_open_elsewhere_is_named_as_such_and_kept(tmp_path):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    refusal = pytest.raises(InputError, match="open in another program")
    with path.open("rb"), refusal, replacing(path) as file:
        file.write(b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.glob("*.tmp")) == []


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere Qt brings its own ICU")
def test_qt_starts_though_conda_has_another_icu(tmp_path):
    # Like Conda's, this library has the right name and none of the functions that Qt asks for.
    shutil.copy(Path(sys.base_prefix, "python3.dll"), tmp_path / "icuuc.dll")
    script = (
        "import os, sys; os.add_dll_directory(sys.argv[1]);"
        "from gui.preflight import start_qt; start_qt();"
        "from PySide6.QtCore import QStringDecoder; assert QStringDecoder('GBK').isValid()"
    )
    result = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, timeout=120)
    assert result.returncode == 0


def test_only_quit_and_about_move_to_the_application_menu(user):
    titles = user.window.menuBar().actions()
    menus = [menu for menu in user.window.findChildren(QMenu) if menu.menuAction() in titles]
    for menu in menus:
        menu.aboutToShow.emit()
    actions = [action for menu in menus for action in menu.actions()]
    roles = {a.text(): a.menuRole() for a in actions if a.menuRole() != QAction.NoRole}
    assert roles == {"Quit": QAction.QuitRole, "About Logit Lab": QAction.AboutRole}


def test_a_full_screen_that_the_user_chose_outlasts_a_theme_and_presenting(user):
    user.window.showFullScreen()
    user.menu("View", "Theme", "Dark")
    user.settle()
    assert user.window.isFullScreen()
    for _ in range(2):
        user.window.appearance.toggle_presenting()
        user.settle()
    assert user.window.isFullScreen()


# As under pythonw. The dialog, which would wait for a click, prints in its place.
NO_CONSOLE = """
import os, sys, main
sys.stdout = sys.stderr = None
main.show_failure = lambda text: os.write(1, text.encode())
sys.exit(main.main())
"""


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["missing.csv", "--lang", "zh"], 2, "不存在"),
        (["fit", "missing.csv"], 2, "missing.csv"),
        (["fit", "--example", "blobs", "--steps", "5"], 0, ""),
    ],
)
def test_with_no_console_a_failure_is_shown_in_a_dialog(arguments, status, shown):
    command = [sys.executable, "-c", NO_CONSOLE, *arguments]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    assert (result.returncode, bool(result.stdout)) == (status, bool(shown))
    assert shown in result.stdout


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"QT_IM_MODULE": "fcitx"}, {"QT_IM_MODULE": "ibus"}),
        ({"QT_IM_MODULE": "fcitx5", "WAYLAND_DISPLAY": "w"}, {"QT_IM_MODULE": "ibus"}),
        ({"QT_IM_MODULES": "wayland;fcitx"}, {"QT_IM_MODULES": "wayland;ibus"}),
        ({"XMODIFIERS": "@im=fcitx"}, {"QT_IM_MODULE": "ibus"}),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "w"}, {}),
        ({"XMODIFIERS": "@im=fcitx", "QT_IM_MODULE": "compose"}, {}),
        ({"QT_IM_MODULE": "ibus"}, {}),
        ({}, {}),
    ],
)
def test_fcitx_is_reached_through_ibus(given, wanted):
    assert input_method_settings(given) == (wanted and wanted | {"IBUS_USE_PORTAL": "1"})


def test_qt_starts_with_the_apps_id_and_without_pysides_import_hook():
    code = (
        "import builtins; plain = builtins.__import__; import main, gui.launch;"
        "print(gui.launch.start_qt().desktopFileName(), builtins.__import__ is plain)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)
    assert printed.split() == [b"logitlab", b"True"]
