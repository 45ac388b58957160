"""The whole program, started as a user starts it, and ended in every way."""

import os
import signal
import subprocess
import sys
import textwrap
import time

import pytest

from engine.files.opening import open_saved
from gui.state.preferences import Preferences
from tests.gui.stand_ins import copied_point_counts
from tests.paths import ROOT

# Runs `steps` in the real window once its event loop has begun.
HARNESS = """
import os, signal, sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
import main

if os.name == "posix":  # As in a terminal, even if the tests run under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

def steps():
    window = next(w for w in QApplication.topLevelWidgets() if hasattr(w, "workbench"))
    window.activateWindow()
    QApplication.processEvents()
    def click():
        plot = window.workbench.data_plot
        pixel = plot.viewport_map.point(4, -4).toPoint()
        QTest.mouseClick(plot.viewport(), Qt.LeftButton, pos=pixel)
{steps}

real_exec = QApplication.exec
QApplication.exec = lambda *_: QTimer.singleShot(100, steps) or real_exec()
sys.exit(main.main())
"""
TRAINING = ("--example", "blobs", "--play", "--speed", "max")
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def start(steps, *arguments):
    script = HARNESS.format(steps=textwrap.indent(textwrap.dedent(steps), "    "))
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8")


def finish(process, seconds=60):
    try:
        _, errors = process.communicate(timeout=seconds)
    finally:
        process.kill()
    lines = [line for line in errors.splitlines() if "This plugin does not support" not in line]
    return process.returncode, "\n".join(lines)


def test_ctrl_q_leaves_cleanly_in_mid_training():
    quit_key = 'QTest.keySequence(window, QKeySequence("Ctrl+Q"))'
    assert finish(start(quit_key, *TRAINING)) == (0, "")


def test_the_first_screen_loads_nothing_that_it_does_not_need():
    status, loaded = finish(start("print(*sys.modules, file=sys.stderr); window.close()"))
    late = ("engine.code", "engine.lessons", "engine.tables", "gui.lessons.player.panel")
    libraries = ("msgspec", "pygments", "ziamath")
    assert status == 0 and "gui.window" in loaded.split()
    assert not [name for name in loaded.split() if name.startswith(late + libraries)]


@posix_only
def test_ctrl_c_leaves_cleanly_and_keeps_the_work(user_folder):
    process = start("click(); os.kill(os.getpid(), signal.SIGINT)", *TRAINING)
    assert finish(process) == (130, "")
    assert copied_point_counts(user_folder) == [51]


@posix_only
def test_closing_the_terminal_keeps_the_work(user_folder):
    steps = "click(); os.kill(os.getpid(), signal.SIGHUP)"
    assert finish(start(steps, *TRAINING)) == (129, "")
    assert copied_point_counts(user_folder) == [51]


def test_an_end_without_closing_the_window_keeps_the_work(user_folder):
    assert finish(start("click(); QApplication.exit(0)", *TRAINING)) == (0, "")
    assert copied_point_counts(user_folder) == [51]


def test_a_kill_loses_nothing_but_the_last_seconds(user_folder, new_user):
    process = start("click()", "--example", "blobs")
    deadline = time.monotonic() + 30
    while not list(user_folder.glob("unsaved/*.logitlab")) and time.monotonic() < deadline:
        time.sleep(0.05)
    process.kill()
    finish(process)
    user = new_user()
    user.window.files.recovery_offer.offer()
    user.press(user.bench.notice_bar.buttons[0])
    user.settle()
    assert len(user.points) == 51


@posix_only
def test_a_kill_in_mid_save_leaves_the_old_file_and_the_new_work(user_folder, tmp_path):
    from engine.files.loading import example_workspace
    from engine.files.saving import save

    save(example_workspace("blobs"), path := tmp_path / "work.logitlab")
    steps = """
        click()
        window.files.recovery.update().wait()
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
        QTest.keySequence(window, QKeySequence("Ctrl+S"))
    """
    assert finish(start(steps, path))[0] == -signal.SIGKILL
    assert len(open_saved(path).run.problem.points) == 50
    assert copied_point_counts(user_folder) == [51]


def test_a_file_from_finder_opens_but_the_echo_of_the_command_does_not(tmp_path):
    (named := tmp_path / "named.csv").write_text("x,y\n1,0\n2,1\n")
    (sent := tmp_path / "sent.csv").write_text("x,y\n1,0\n2,1\n3,1\n")
    steps = f"""
        from PySide6.QtGui import QFileOpenEvent
        from tests.gui.user import wait_until
        for name in {[str(named), str(sent), str(named)]!r}:
            QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(name))
            print(len(window.files.tasks.running), end=" ", file=sys.stderr)
            wait_until(lambda: not window.files.tasks.running)
            print(len(window.session.problem.points), file=sys.stderr)
        window.close()
    """
    assert finish(start(steps, named)) == (0, "0 2\n1 3\n1 2")


def test_an_unexpected_error_shows_a_message_and_keeps_the_work():
    steps = """
        click()
        QTimer.singleShot(0, lambda: 1 / 0)
        def check():
            told = "ZeroDivisionError" in window.notices.current.text
            QApplication.exit(len(window.session.problem.points) * told)
        QTimer.singleShot(50, check)
    """
    assert finish(start(steps, *TRAINING))[0] == 51


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "missing.csv"),
        (["--example", "nope"], "moons"),
        (["--speed", "0"], "speed"),
        (["a" * 300 + ".csv"], "aaa.csv"),
    ],
)
def test_bad_input_gets_one_message_and_no_window(arguments, cause):
    status, said = finish(start("pass", *arguments))
    assert status == 2 and cause in said and "\n" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_it_says_what_to_do(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    status, said = finish(start("pass"))
    assert status == 2 and "logitlab fit" in said


def test_closing_in_mid_training_again_and_again_leaks_no_thread():
    rounds = int(os.environ.get("LOGITLAB_REOPENINGS", 6))
    steps = f"""
        import gc
        from PySide6.QtCore import QThread
        from tests.gui.user import User, wait_until
        for _ in range({rounds}):
            user = User()
            user.example("Separate blobs")
            user.session.set_view(speed="max")
            user.session.play()
            wait_until(lambda: user.session.step > 100)
            user.window.close()
            running = [t for t in user.window.findChildren(QThread) if t.isRunning()]
            user.leave()
            if running:
                os._exit(3)
        window.close()
    """
    assert finish(start(steps), 60 + rounds) == (0, "")


@pytest.mark.parametrize("options", [["--lang", "zh"], []], ids=["asked", "remembered"])
def test_a_table_that_is_opened_at_launch_has_its_notes_in_chinese(tmp_path, options):
    if not options:
        Preferences().set("look/language", "zh")
    table = tmp_path / "gap.csv"
    table.write_text("a,y\n1,0\n,1\n2,1\n3,0\n")
    steps = 'QApplication.exit(0 if "行" in window.notices.current.text else 3)'
    assert finish(start(steps, table, "--y", "y", *options)) == (0, "")
