import subprocess
import sys
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from engine import tables
from engine.files.opening import open_saved
from gui.documents import prompts
from gui.exporting.animation import frame_steps
from tests.gui.user import RIGHT, wait_until

TABLE = "hours,sleep,passed\n1,5,no\n2,8,no\n3,4,yes\n4,7,no\n5,6,yes\n,3,no\n"


@pytest.fixture
def answers(monkeypatch):
    """What the user will say to the system's dialogs, and what they were asked."""
    said = {"asked": 0}

    def question(*_):
        said["asked"] += 1
        return said["changes"]

    monkeypatch.setattr(prompts, "file_to_write", lambda *_: said["path"])
    monkeypatch.setattr(prompts, "file_to_open", lambda *_, **__: said["path"])
    monkeypatch.setattr(prompts, "save_changes", question)
    return said


def through_menu(user, answers, path, *titles):
    answers["path"] = path
    user.menu("File", *titles)
    user.settle()
    return path


def table_file(tmp_path, text=TABLE):
    (path := tmp_path / "table.csv").write_text(text, "utf-8")
    return path


def test_a_dropped_table_opens_labels_the_views_and_reports_its_gaps(user, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table_file(tmp_path))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    user.settle()
    assert len(user.points) == 5 and user.session.problem.settings.standardize
    assert user.plot.across.label.toPlainText().strip() == "hours"
    assert [button.text() for button in user.bench.toolbar.classes] == ["0: no", "1: yes"]
    assert "7" in user.bench.notice_bar.message.text()
    assert user.window.windowTitle().startswith("table.csv")
    user.example("Moons")
    assert user.window.windowTitle().startswith("Untitled")


def test_a_paste_can_be_undone(user):
    user.click(1, 1)
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    user.key("Ctrl+V")
    user.settle()
    assert len(user.points) == 5
    user.key("Ctrl+Z")
    assert len(user.points) == 1


@pytest.mark.parametrize("name", ["junk.csv", "junk.logitlab"])
def test_a_failed_open_leaves_the_work_as_it_was(user, answers, tmp_path, name):
    user.click(1, 1)
    (tmp_path / name).write_bytes(bytes(range(256)))
    through_menu(user, answers, tmp_path / name, "Open…")
    assert user.window.notices.current.tone == "error"
    assert (len(user.points), answers["asked"]) == (1, 0)


def test_a_slow_import_shows_progress_and_can_be_cancelled(user, tmp_path, monkeypatch):
    stopped = threading.Event()

    def endless(_path, _layout, progress):
        try:
            while not stopped.wait(0.01):
                progress(0.4)
        finally:
            stopped.set()

    monkeypatch.setattr(tables, "read_table", endless)
    user.click(1, 1)
    user.window.files.open(table_file(tmp_path))
    wait_until(user.bench.notice_bar.isVisible)
    assert user.window.notices.current.progress() == 0.4
    user.press(user.bench.notice_bar.buttons[0])
    wait_until(stopped.is_set)
    user.settle()
    assert len(user.points) == 1 and user.window.notices.current is None


def test_saved_work_reopens_as_it_was_left(new_user, answers, tmp_path):
    user = new_user()
    user.example("Moons")
    user.choose(user.unfold().optimizer.optimizer, "Adam")
    user.train(30)
    user.key("K", "L", "Ctrl+2")
    user.click(0, 4, RIGHT)
    user.train(30)
    user.key("Left")
    assert user.window.isWindowModified()
    path = through_menu(user, answers, tmp_path / "moons.logitlab", "Save")
    assert not user.window.isWindowModified() and "moons" in user.window.windowTitle()

    later = new_user()
    later.menu("File", "Open recent", str(path))
    later.settle()
    assert (later.session.view, later.session.step) == (user.session.view, 59)
    assert len(later.session.pins) == 1 and not later.window.isWindowModified()
    for each in (later, user):
        each.activate()
        each.train(50)
    assert later.session.run.head.theta.tolist() == user.session.run.head.theta.tolist()


@pytest.mark.parametrize(("answer", "left"), [("cancel", 1), ("discard", 0), ("save", 0)])
def test_a_question_comes_before_work_is_discarded(user, answers, tmp_path, answer, left):
    user.click(1, 1)
    answers["changes"] = answer
    path = through_menu(user, answers, tmp_path / "kept.logitlab", "New")
    assert (answers["asked"], len(user.points), path.exists()) == (1, left, answer == "save")


def test_a_save_that_fails_keeps_the_work_and_says_why(user, answers, tmp_path):
    user.click(1, 1)
    through_menu(user, answers, tmp_path / "gone" / "work.logitlab", "Save")
    assert "work.logitlab" in user.bench.notice_bar.message.text()
    assert user.window.isWindowModified()


def test_a_name_that_its_suffix_makes_too_long_is_refused_in_words(user, tmp_path, monkeypatch):
    name = str(tmp_path / ("a" * 250))
    monkeypatch.setattr(prompts.QFileDialog, "getSaveFileName", lambda *_: (name, ""))
    user.menu("File", "Save")
    user.settle()
    assert user.window.notices.current.text.startswith("Could not write")


def test_quitting_with_a_changed_file_asks(user, answers, tmp_path):
    path = through_menu(user, answers, tmp_path / "empty.logitlab", "Save")
    user.click(1, 1)
    answers["changes"] = "cancel"
    assert not user.window.close()
    answers["changes"] = "save"
    assert user.window.close()
    assert len(open_saved(path).run.problem.points) == 1


@pytest.mark.parametrize(
    "title",
    ["All plots on show", "Data", "Cost by step", "Landscape", "Surface", "Loss", "Metrics"],
)
def test_each_plot_exports_as_a_slide(user, answers, tmp_path, title):
    user.example("Overlapping blobs")
    user.train(20)
    menu = ("Export", "Picture (PNG, SVG)", f"{title}…")
    with Image.open(through_menu(user, answers, tmp_path / "plot.png", *menu)) as picture:
        assert picture.size == (1920, 1080) and len(picture.getcolors(10**6)) > 200
    drawing = ElementTree.parse(through_menu(user, answers, tmp_path / "plot.svg", *menu))
    assert "step 20" in "".join(drawing.getroot().itertext())


def test_a_plot_goes_to_the_clipboard(user):
    QApplication.clipboard().clear()
    user.key("Ctrl+Shift+C")
    user.settle()
    assert QApplication.clipboard().image().width() == 1920


def test_the_animation_shows_every_early_step(user, answers, tmp_path):
    steps = frame_steps(1_000_000)
    assert steps[:6] == [0, 1, 2, 3, 4, 5] and steps[-1] == 1_000_000
    assert (np.diff(steps) > 0).all() and frame_steps(64)[-2:][1] == 64
    user.example("Six points on a line")
    user.train(4)
    path = through_menu(user, answers, tmp_path / "run.gif", "Export", "Animation (GIF)…")
    with Image.open(path) as animation:
        assert animation.n_frames == 5
        assert animation.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_tables_and_the_script_export_the_step_on_show(user, answers, tmp_path):
    user.example("Overlapping blobs")
    user.train(12)
    history = through_menu(user, answers, tmp_path / "h.csv", "Export", "History (CSV)…")
    assert len(history.read_text("utf-8").splitlines()) == 14
    user.key("Left")
    points = through_menu(
        user, answers, tmp_path / "p.csv", "Export", "Points with predictions (CSV)…"
    )
    losses = np.loadtxt(points, delimiter=",", skiprows=1, usecols=5, encoding="utf-8")
    assert losses.mean() == pytest.approx(user.session.snapshot.evaluation.cost)
    script = through_menu(user, answers, tmp_path / "run.py", "Export", "NumPy script…")
    printed = subprocess.check_output([sys.executable, script], text=True)
    assert float(printed.split()[-1]) == pytest.approx(user.session.snapshot.evaluation.cost)


@pytest.mark.parametrize("name", ["=1+1", "<b>x</b>", '"; import os', "a&b"])
def test_a_column_name_stays_text(user, answers, tmp_path, name):
    quoted = '"' + name.replace('"', '""') + '"'
    text = TABLE.replace("hours", quoted).replace("yes", quoted)
    through_menu(user, answers, table_file(tmp_path, text), "Open…")
    assert user.plot.across.label.toPlainText().strip() == name
    buttons = [button.text().replace("&&", "&") for button in user.bench.toolbar.classes]
    assert any(text.endswith(name) for text in buttons)
    path = through_menu(user, answers, tmp_path / "a.svg", "Export", "Picture (PNG, SVG)", "Data…")
    texts = [text.strip() for text in ElementTree.parse(path).getroot().itertext()]
    assert name in texts


def test_an_example_never_takes_the_name_of_a_saved_file(user, answers, tmp_path):
    user.click(1, 1)
    own = through_menu(user, answers, tmp_path / "own.logitlab", "Save")
    user.example("Moons")
    through_menu(user, answers, tmp_path / "moons.logitlab", "Save")
    assert len(open_saved(own).run.problem.points) == 1
    assert (tmp_path / "moons.logitlab").exists()
