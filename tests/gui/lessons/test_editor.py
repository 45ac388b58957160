"""Making a lesson in the window, with no TOML."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from engine.lessons import find_lesson, read_lesson
from engine.lessons.format.schema import Bounds
from engine.lessons.format.text import in_language
from gui.lessons.editor.dialog import LessonEditor
from gui.widgets.sum_table import SumTable
from tests.gui.lessons.dialogs import TeachingDialogs, answer_notice, crash, fill, shown
from tests.gui.user import wait_until


@pytest.fixture
def dialogs(monkeypatch, tmp_path):
    dialogs = TeachingDialogs(monkeypatch)
    dialogs.path = tmp_path / "lecture.toml"
    return dialogs


def add_scene(user, title):
    user.activate()
    user.key("Ctrl+L")
    editor = shown(user, LessonEditor)
    fill(editor.form.title, title)
    return editor


def titles(user):
    return [step.title for step in user.window.teaching.author.draft.lesson.step]


def save(user, editor):
    user.press(editor.save)
    user.settle()


def test_a_lecture_of_five_scenes_is_an_ordinary_lesson_file(user, dialogs):
    scenes = []
    for number in range(1, 6):
        user.activate()
        user.example("Overlapping blobs" if number < 4 else "Berkeley admissions")
        user.train(number)
        user.key(f"Ctrl+{number}")
        scenes.append((user.session.run.model.parameters.tolist(), user.session.view))
        editor = add_scene(user, f"Part {number}")
        fill(editor.form.note, "w * x")
        if number == 1:
            fill(editor.form.names.axes[0], "score")
            fill(editor.form.names.classes[1], "passed")
        if number == 5:
            save(user, editor)
        user.press(editor.leave)
    user.activate()
    dialogs.use(user, dialogs.path, "Open…")
    for number, scene in enumerate(scenes, 1):
        panel, names = user.window.guide.panel, user.session.problem.dataset.names
        assert panel.title.text() == f"Part {number}" and "w * x" in panel.text.text()
        assert (user.session.run.model.parameters.tolist(), user.session.view) == scene
        assert (names.columns[0].name == "score") == (names.classes[1] == "passed") == (number < 4)
        user.key("PgDown")


def test_a_code_task_starts_from_the_teachers_code(user, dialogs):
    user.example("Overlapping blobs")
    editor = add_scene(user, "Mend it")
    question, code = editor.form.question, "def compute_cost(X, y, w, b): return 1"
    user.choose(question.kind, "Code to write")
    fill(question.text, "Mend the cost.")
    fill(question.starter, code)
    question.starter.insertPlainText("#" * 10_000)
    assert "10,000 characters" in editor.status.text()
    save(user, editor)
    user.press(editor.leave)
    user.activate()
    dialogs.use(user, dialogs.path, "Open…")
    assert user.part("code").editor.toPlainText().startswith(f"{code}\n")


def test_scenes_are_reordered_and_deleted_and_all_of_it_can_be_undone(user):
    for title in "AB":
        user.press(add_scene(user, title).leave)
    editor = add_scene(user, "C")
    user.press(editor.up)
    user.press(editor.up)
    assert titles(user) == ["C", "A", "B"] and not editor.up.isEnabled()
    user.press(editor.delete)
    fill(editor.form.title, "Typed")
    user.press(editor.undo)
    assert titles(user) == ["A", "B"]
    user.press(editor.undo)
    assert titles(user) == ["C", "A", "B"] and editor.form.title.text() == "C"
    user.press(editor.redo)
    user.press(editor.redo)
    assert titles(user) == ["Typed", "B"]


def test_an_assignment_asks_for_a_number_a_choice_and_a_goal(user, dialogs):
    user.example("Overlapping blobs")
    for kind in ("A number to type", "A choice", "A goal to reach"):
        editor = add_scene(user, kind)
        form = editor.form.question
        user.choose(form.kind, kind)
        fill(form.text, "Well?")
        if kind == "A number to type":
            fill(form.value, "1/4")
            user.press(editor.assignment)
        elif kind == "A choice":
            fill(form.choices[0][0], "No")
            fill(form.choices[1][0], "Yes")
            save(user, editor)
            assert "mark the right one" in editor.status.text() and not dialogs.path.exists()
            user.press(form.right.button(1))
        else:
            fill(form.goal.value, "85%")
            fill(form.goal.steps, "30")
            save(user, editor)
        user.press(editor.leave)
    lesson = read_lesson(dialogs.path)
    number, choice, goal = lesson.steps
    assert lesson.assignment and number.task.answer.value == 0.25
    assert [(each.text, each.right) for each in choice.task.choice] == [("No", 0), ("Yes", 1)]
    assert goal.task.goal == {"accuracy": Bounds(min=0.85), "step": Bounds(max=30)}
    assert goal.view.stop_at == 30 and "tools" not in goal.controls


def test_replacing_a_scene_keeps_its_words_and_its_goal(user):
    user.example("Overlapping blobs")
    editor = add_scene(user, "A")
    user.choose(editor.form.question.kind, "A goal to reach")
    fill(editor.form.question.goal.steps, "30")
    user.press(editor.leave)
    before = user.window.teaching.author.step
    user.activate()
    user.type(user.bench.sidebar.rate.field, "0.7")
    user.train(5)
    user.key("Ctrl+Shift+L")
    _, replace, rewind = shown(user, LessonEditor).scene_menu.actions()
    for action, is_trained in ((replace, True), (rewind, False)):
        action.trigger()
        step = user.window.teaching.author.step
        assert (step.title, step.task, step.view.stop_at) == ("A", before.task, 30)
        assert (step.settings.alpha, bool(step.weights)) == (0.7, is_trained)


@pytest.mark.parametrize("number", [1, 6, 10])
def test_retitling_a_copy_of_a_lesson_changes_nothing_else(user, number):
    user.key("Ctrl+Shift+L")
    editor = shown(user, LessonEditor)
    editor.new.menu().actions()[number + 1].trigger()
    for index, step in enumerate(find_lesson(str(number)).steps):
        editor.scenes.setCurrentRow(index)
        fill(editor.form.title, "Other")
        assert user.window.teaching.author.step.title == "Other"
        fill(editor.form.title, "")
        editor.form.title.insert(step.title.en)
        assert user.window.teaching.author.step == step


def test_changed_words_reach_both_languages(user):
    user.key("Ctrl+Shift+L")
    editor = shown(user, LessonEditor)
    editor.new.menu().actions()[2].trigger()
    fill(editor.form.question.text, "Another question")
    step = user.window.teaching.author.step
    assert in_language(step.task.text, "zh") == "Another question"
    assert step.text == find_lesson("1").steps[0].text and editor.form.two_languages.isVisible()


def test_a_new_question_with_a_new_answer_drops_the_old_ones_replies(user):
    user.key("Ctrl+Shift+L")
    editor, author = shown(user, LessonEditor), user.window.teaching.author
    editor.new.menu().actions()[10].trigger()
    fill(editor.form.question.value, "3")
    assert author.step.task.wrong and author.step.task.answer.hint
    fill(editor.form.question.text, "The odds at 0.75?")
    assert not (author.step.task.wrong or author.step.task.answer.hint)


def test_a_question_hides_the_probe_and_the_preview_is_what_students_get(user):
    user.example("Overlapping blobs")
    user.session.set_view(probe=True)
    editor = add_scene(user, "A")
    form, preview = editor.form, editor.form.preview

    def shows_sum(bench):
        wait_until(lambda: preview.driver.settled)
        return any(each.isVisible() for each in bench.findChildren(SumTable))

    assert shows_sum(preview.bench)
    user.choose(form.question.kind, "A number to type")
    assert not shows_sum(preview.bench) and not form.controls["tools"].isChecked()
    place = form.probe.pos()
    user.press(form.probe)
    assert shows_sum(preview.bench) and form.giveaway.isVisible()
    assert form.probe.pos() == place
    user.press(form.probe)
    assert not shows_sum(preview.bench)
    picture = preview.findChild(QLabel, options=Qt.FindDirectChildrenOnly)
    first = picture.pixmap().toImage()
    preview.driver.frame.emit()
    assert picture.pixmap().toImage() == first  # It was not drawn halfway through a layout.
    fill(form.question.text, "P?")
    fill(form.question.value, "0.5")
    user.press(editor.try_out)
    assert user.window.guide.attempt and not user.session.view.data.probe


def test_a_question_on_drawn_points_withholds_the_tools_too(user):
    user.example("Overlapping blobs")
    form = add_scene(user, "A").form
    user.choose(form.question.kind, "A number to type")
    assert not form.controls["tools"].isChecked() and not form.giveaway.isVisible()
    user.press(form.controls["tools"])
    assert form.giveaway.isVisible()


def test_formulas_are_checked_as_they_are_typed(user, dialogs):
    editor = add_scene(user, "A")
    form = editor.form.formulas
    assert form.fields[1].isHidden()
    fill(form.fields[0], r"f = \frac{1}{2")
    save(user, editor)
    assert form.trouble.isVisible() and editor.status.text().startswith("Scene 1: The formula")
    fill(form.fields[0], r"f = \frac{1}{2}")
    fill(form.fields[1], "= 0.5")
    save(user, editor)
    assert read_lesson(dialogs.path).steps[0].formulas == [r"f = \frac{1}{2}", "= 0.5"]


def test_the_axes_of_a_table_without_a_header_are_named(user, dialogs):
    QApplication.clipboard().setText("1.5\t3\t0\n2.5\t1\t1\n4\t7\t0\n3.5\t2.2\t1\n")
    user.key("Ctrl+V")
    user.settle()
    user.session.set_view(data_axes=(1, 0))
    editor = add_scene(user, "A")
    fill(editor.form.names.axes[0], "across")
    fill(editor.form.names.axes[1], "up")
    user.press(editor.leave)
    save(user, add_scene(user, "B"))
    (data,) = read_lesson(dialogs.path).data.own.values()
    assert [column.name for column in data.columns] == ["up", "across"]


def test_too_long_a_note_is_refused_whole(user):
    editor = add_scene(user, "A")
    fill(editor.form.note, "Kept")
    QApplication.clipboard().setText("x" * 2_000)
    editor.form.note.paste()
    assert "1,500" in editor.status.text() and user.window.teaching.author.step.text == "Kept"


def test_a_draft_is_not_dropped_without_a_question(user, dialogs):
    editor = add_scene(user, "A")
    editor.new.menu().actions()[0].trigger()
    user.press(editor.leave)
    user.example("Overlapping blobs")
    assert not user.window.close()
    assert dialogs.asked == ["changes"] * 2 and titles(user) == ["A"]
    dialogs.changes = "save"
    assert user.window.close() and read_lesson(dialogs.path).steps[0].title == "A"


def test_a_file_changed_elsewhere_is_not_overwritten(user, dialogs):
    editor = add_scene(user, "A")
    save(user, editor)
    dialogs.path.write_text("# by another program")
    fill(editor.form.title, "B")
    save(user, editor)
    assert dialogs.asked == ["conflict"] and dialogs.path.read_text() == "# by another program"


def test_an_unfinished_draft_outlasts_a_crash(user, new_user, dialogs, user_folder):
    user.example("Overlapping blobs")
    editor = add_scene(user, "A")
    user.choose(editor.form.question.kind, "A number to type")
    fill(editor.form.question.value, "1/")
    user.press(editor.leave)
    again = crash(user, new_user)
    answer_notice(again, "Restore")
    assert shown(again, LessonEditor).form.question.value.text() == "1/"
    assert again.window.teaching.author.draft.lesson == user.window.teaching.author.draft.lesson
    dialogs.changes = "discard"
    assert again.window.close() and not list(user_folder.glob("unsaved/*"))


def test_a_scene_of_three_classes_has_three_names_and_no_goal_of_two_classes(user, dialogs):
    user.example("Three blobs")
    editor = add_scene(user, "Three")
    form = editor.form
    assert sum(each.isVisible() for each in form.names.classes) == 3
    fill(form.names.classes[2], "third")
    user.choose(form.question.kind, "A goal to reach")
    assert form.question.goal.quantity.findText("Recall at least") < 0
    fill(form.question.text, "Train it")
    fill(form.question.goal.value, "90%")
    save(user, editor)
    (data,) = read_lesson(dialogs.path).data.own.values()
    assert data.classes == ("", "", "third")
