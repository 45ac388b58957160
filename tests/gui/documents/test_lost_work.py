"""What the user made is never dropped or overwritten without a question or a recovery copy."""

import os
import shutil

import pytest
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from engine.files import saving
from engine.lessons import find_lesson
from engine.messages import InputError
from gui.documents import prompts, recovery
from gui.documents.recovery_copies import free_copies
from gui.documents.recovery_offer import describe_copy
from tests.engine.lessons.classroom import ASSIGNMENT
from tests.gui.stand_ins import (
    Dialogs,
    copied_point_counts,
    let_copies_finish,
    points_in,
    slow_export,
    slow_saves,
)
from tests.gui.user import wait_until
from tests.paths import FIXTURES


@pytest.fixture
def dialogs(monkeypatch):
    return Dialogs(monkeypatch)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.logitlab"


def draw(user, count):
    for _ in range(count):
        number = len(user.points)
        user.click(number % 8 - 4, number // 8 - 3)


def restore_offered(user):
    user.window.files.recovery_offer.offer()
    user.press(user.bench.notice_bar.buttons[0])
    user.settle()


def test_opening_the_open_file_again_shows_what_was_just_saved(user, dialogs, path):
    draw(user, 1)
    dialogs.use(user, path, "Save")
    draw(user, 2)
    dialogs.changes = "save"
    dialogs.use(user, path, "Open…")
    assert len(user.points) == points_in(path) == 3
    dialogs.use(user, path, "Save")
    assert (points_in(path), dialogs.asked) == (3, ["changes"])


def test_a_drawing_outlives_an_example_and_is_offered_next_time(new_user, dialogs):
    first = new_user()
    draw(first, 3)
    first.example("Moons")
    assert first.window.close() and not dialogs.asked
    later = new_user()
    restore_offered(later)
    assert len(later.points) == 3 and later.window.isWindowModified()
    assert free_copies() == []


def test_a_drawing_that_undo_brings_back_has_one_copy(user, user_folder):
    draw(user, 3)
    user.example("Moons")
    let_copies_finish(user)
    assert ", 3 points, " in describe_copy(*free_copies())
    user.key("Ctrl+Z")
    draw(user, 1)
    let_copies_finish(user)
    assert (copied_point_counts(user_folder), free_copies()) == ([4], [])


def test_an_example_that_was_only_played_is_not_work(user, user_folder):
    user.example("Moons")
    user.train(20)
    user.key("R")
    user.menu("Train", "Race", "Learning rates")
    assert not user.window.isWindowModified()
    assert user.window.close() and copied_point_counts(user_folder) == []


def test_an_example_with_another_alpha_is_copied_but_not_pressed_on_the_user(new_user):
    first = new_user()
    first.example("Moons")
    first.type(first.bench.sidebar.rate.field, "0.7")
    assert first.window.close()
    later = new_user()
    later.window.files.recovery_offer.offer()
    assert later.window.notices.current is None and len(free_copies()) == 1


def test_no_number_of_later_copies_pushes_one_out(new_user, user_folder):
    first = new_user()
    draw(first, 2)
    for _ in range(25):
        first.window.files.opener.load_example("six-points")
        first.session.edit_points(first.session.problem.with_removed([0]))
    assert first.window.close()
    later = new_user()
    later.menu("File", "Restore unsaved work", "Older", describe_copy(free_copies()[-1]))
    later.settle()
    assert len(later.points) == 2
    assert copied_point_counts(user_folder) == [2] + [5] * 25


def test_an_offer_that_was_closed_is_not_made_again(new_user, monkeypatch):
    first = new_user()
    draw(first, 2)
    assert first.window.close()
    later = new_user()
    later.window.files.recovery_offer.offer()
    later.press(later.bench.notice_bar.close_button)
    later.window.files.recovery_offer.offer()
    assert later.window.notices.current is None and len(free_copies()) == 1
    monkeypatch.setattr(prompts, "discard_copies", lambda *_: True)
    later.menu("File", "Restore unsaved work", "Discard all…")
    assert free_copies() == []


def test_the_copy_of_an_open_window_is_not_on_offer(user, user_folder):
    draw(user, 2)
    let_copies_finish(user)
    assert (copied_point_counts(user_folder), free_copies()) == ([2], [])


@pytest.mark.parametrize("suffix", [".logitlab", ".draft", ".handin"])
def test_a_copy_is_refreshed_by_itself(new_user, dialogs, user_folder, monkeypatch, suffix):
    def copies():
        return {path.read_bytes() for path in user_folder.glob(f"unsaved/*{suffix}")}

    monkeypatch.setattr(recovery, "INTERVAL_MS", 10)
    monkeypatch.setattr(recovery, "REST_PER_SECOND_MS", 0)
    user, seen = new_user(), set()
    if suffix == ".handin":
        dialogs.use(user, ASSIGNMENT, "Open…")
    for number in "123":
        if suffix == ".logitlab":
            draw(user, 1)
        elif suffix == ".draft":
            user.window.teaching.author.capture()
        else:
            user.type(user.window.guide.panel.task.answer, number)
        wait_until(lambda: not user.window.files.recovery.tasks.running and copies() - seen, 10)
        seen.update(copies())
    assert len(copies()) == 1


def test_a_draft_and_a_hand_in_left_by_version_2_are_offered(user, dialogs, user_folder):
    folder = user_folder / "unsaved-lessons"
    shutil.copytree(FIXTURES / "unsaved-lessons", folder, copy_function=shutil.copyfile)
    user.window.files.recovery_offer.offer()
    for offer in list(user.window.notices.stack):
        dict(offer.buttons)["Restore"]()
        user.settle()
    assert user.window.guide.attempt.log.answers == ("7",)
    assert [step.title for step in user.window.teaching.author.draft.lesson.step] == ["Scene 1"]
    dialogs.changes = "discard"
    assert user.window.close() and dialogs.asked == ["changes"] * 2
    assert list(folder.iterdir()) == [] == free_copies()


def test_a_copy_kept_by_version_1_is_restored(user, dialogs, user_folder, path):
    fixture = FIXTURES / "saved" / "version1.logitlab"
    (user_folder / "unsaved").mkdir(parents=True, exist_ok=True)
    shutil.copy(fixture, user_folder / "unsaved" / "0a.logitlab")
    (user_folder / "unsaved" / "0a.origin").write_text(str(path), "utf-8")
    restore_offered(user)
    assert len(user.points) and user.window.windowTitle().startswith(path.name)
    dialogs.use(user, None, "Save")
    let_copies_finish(user)
    assert points_in(path) == len(user.points)
    assert list((user_folder / "unsaved").iterdir()) == []


@pytest.mark.parametrize(("answer", "on_disk"), [("cancel", 3), ("rename", 3), ("replace", 2)])
def test_save_asks_before_it_replaces_another_windows_save(
    new_user, dialogs, path, tmp_path, answer, on_disk
):
    first, second = new_user(), new_user()
    draw(first, 1)
    dialogs.use(first, path, "Save")
    dialogs.use(second, path, "Open…")
    draw(second, 2)
    dialogs.use(second, path, "Save")
    draw(first, 1)
    dialogs.conflict = answer
    other = dialogs.use(first, tmp_path / "other.logitlab", "Save")
    assert (dialogs.asked, points_in(path)) == (["conflict"], on_disk)
    assert other.exists() == (answer == "rename")
    assert first.window.isWindowModified() == (answer == "cancel")


def test_the_first_save_on_a_new_computer_keeps_other_windows_out(
    user, dialogs, path, user_folder, monkeypatch
):
    draw(user, 1)
    shutil.rmtree(user_folder, ignore_errors=True)
    locks = []
    monkeypatch.setattr(saving, "save", lambda *_: locks.extend(user_folder.glob("saving-*.lock")))
    dialogs.use(user, path, "Save")
    assert len(locks) == 1


def test_saving_a_restored_older_copy_asks(new_user, dialogs, path):
    crashed = new_user()
    draw(crashed, 1)
    dialogs.use(crashed, path, "Save")
    draw(crashed, 1)
    let_copies_finish(crashed)
    crashed.window.shut_down()
    user = new_user()
    dialogs.use(user, path, "Open…")
    draw(user, 4)
    dialogs.use(user, path, "Save")
    restore_offered(user)
    dialogs.use(user, path, "Save")
    assert (len(user.points), points_in(path), dialogs.asked) == (2, 5, ["conflict"])


def test_a_file_that_was_only_touched_is_saved_without_a_question(user, dialogs, path):
    draw(user, 1)
    dialogs.use(user, path, "Save")
    os.utime(path, (1, 1))
    draw(user, 1)
    dialogs.use(user, path, "Save")
    assert (points_in(path), dialogs.asked) == (2, [])


def test_saves_behind_a_long_export_land_in_order(user, dialogs, path, tmp_path):
    draw(user, 1)
    dialogs.use(user, path, "Save")
    gate = slow_export(user, tmp_path / "long.csv")
    draw(user, 1)
    user.menu("File", "Save")
    draw(user, 2)
    dialogs.changes = "save"
    user.menu("File", "New")
    gate.open()
    user.settle()
    assert (points_in(path), len(user.points)) == (4, 0)


def test_points_added_during_a_slow_save_are_asked_about(user, dialogs, path, monkeypatch):
    gate = slow_saves(monkeypatch)
    draw(user, 1)
    dialogs.path, dialogs.changes = path, "save"
    user.menu("File", "New")
    draw(user, 1)
    gate.open()
    user.settle()
    assert (points_in(path), dialogs.asked) == (2, ["changes", "changes"])


def test_quitting_waits_for_an_export_and_a_save_behind_it(user, dialogs, path, tmp_path):
    draw(user, 2)
    gate = slow_export(user, tmp_path / "long.csv")
    dialogs.path = path
    user.menu("File", "Save as…")
    QTimer.singleShot(20, gate.open)
    assert user.window.close()
    assert (tmp_path / "long.csv").exists() and points_in(path) == 2
    assert free_copies() == []


def test_quitting_stops_if_a_save_fails(user, dialogs, tmp_path):
    draw(user, 2)
    gate = slow_export(user, tmp_path / "long.csv")
    dialogs.path = tmp_path / "gone" / "work.logitlab"
    user.menu("File", "Save")
    QTimer.singleShot(20, gate.open)
    assert not user.window.close()
    assert "work.logitlab" in user.window.notices.current.text


def test_copies_are_kept_during_a_long_export(user, user_folder, tmp_path):
    gate = slow_export(user, tmp_path / "long.csv")
    wait_until(gate.reached.is_set)
    draw(user, 2)
    let_copies_finish(user)
    assert copied_point_counts(user_folder) == [2]


def test_work_that_cannot_be_copied_is_asked_about(user, dialogs, monkeypatch):
    def full_disk(*_):
        raise InputError("No space left on device.")

    draw(user, 2)
    with monkeypatch.context() as patch:
        patch.setattr(saving, "save", full_disk)
        user.example("Moons")
        assert not user.window.close() and dialogs.asked == ["changes"]
        assert "No space left" in user.window.notices.current.text
    let_copies_finish(user)
    assert user.window.notices.current.tone != "error" and user.window.close()


def test_save_in_a_lesson_writes_what_is_on_screen(user, dialogs, path, tmp_path):
    draw(user, 1)
    dialogs.use(user, path, "Save")
    draw(user, 1)
    user.window.guide.open(find_lesson("2"), 0)
    scene = dialogs.use(user, tmp_path / "scene.logitlab", "Save")
    assert (points_in(scene), points_in(path)) == (len(user.points), 1)
    user.window.guide.leave()
    dialogs.use(user, None, "Save")
    assert points_in(path) == 2


def test_quitting_in_a_lesson_keeps_the_hidden_work(user, user_folder):
    draw(user, 2)
    user.window.guide.open(find_lesson("2"), 0)
    user.session.change(alpha=0.3)
    assert user.window.close() and copied_point_counts(user_folder) == [2]


def test_a_pasted_table_is_work(user, user_folder):
    QApplication.clipboard().setText("x\ty\n1.5\t0\n2.5\t1\n4\t0\n")
    user.key("Ctrl+V")
    user.settle()
    assert user.window.close() and copied_point_counts(user_folder) == [3]


def test_dialogs_start_in_documents_and_then_in_the_last_folder(
    user, dialogs, path, tmp_path, monkeypatch
):
    (documents := tmp_path / "Documents").mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    dialogs.use(user, None, "Open…")
    assert dialogs.proposed == documents
    dialogs.use(user, path, "Save")
    dialogs.use(user, None, "Open…")
    assert dialogs.proposed == tmp_path
