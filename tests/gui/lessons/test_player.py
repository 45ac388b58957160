from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from PySide6.QtTest import QTest

from engine.lessons import built_in_lessons, find_lesson
from engine.lessons.format.reader import parse_lesson
from engine.lessons.format.schema import Control
from engine.lessons.format.tex import check_tex
from engine.lessons.judging.sitting import Sitting
from engine.messages import InputError
from gui.documents import prompts
from gui.lessons.player import demonstration
from gui.lessons.player.panel import SMALLEST_TYPE
from gui.lessons.player.prose import Prose, rich_text
from gui.plots.canvas import Canvas
from gui.widgets.formulas import TypesetFormulas, typeset
from tests.engine.lessons.files import EXAMPLE, damaged_examples, tex
from tests.engine.lessons.student import Student
from tests.gui.user import RIGHT, wait_until

# Between them they have every kind of task. The engine's tests walk all the others.
LESSONS = [find_lesson("1"), find_lesson("12"), find_lesson("13"), parse_lesson(EXAMPLE.encode())]
seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture(autouse=True)
def _quick_glides(monkeypatch):
    monkeypatch.setattr(demonstration, "GLIDE_MS", 30)


def begin(user, lesson, step=1):
    user.window.guide.open(find_lesson(str(lesson)), step - 1)
    user.settle()
    return user.window.guide


def heading(user):
    user.frame()
    return user.window.guide.panel.task.heading.text()


def is_done(user):
    return heading(user) == "Done"


def choose(user, index=0):
    user.press(user.window.guide.panel.task.choices.buttons[index])
    user.settle()


def wrong_prediction(step):
    return [choice.right for choice in step.predict.choice].index(False) if step.predict else 0


def shows_all_its_text(user):
    panel = user.window.guide.panel
    labels = [each for each in panel.findChildren(Prose) if each.isVisible()]
    fits = all(each.heightForWidth(each.width()) <= each.height() for each in labels)
    return fits and panel.scroll_area.verticalScrollBar().maximum() == 0


def wait_for_all_the_text(user, or_else=lambda: False):
    """Nested layouts settle one level for each turn of the event loop."""
    user.settle()
    wait_until(lambda: shows_all_its_text(user) or or_else(), seconds=10)


def test_every_step_fits_the_panel_before_and_after_its_task(user):
    guide = user.window.guide
    for lesson in built_in_lessons():
        sitting = Sitting(lesson)
        for index, step in enumerate(lesson.steps):
            assert all(typeset(formula, "#000000") for formula in step.formulas)
            student = Student(lesson, index + 1, wrong_prediction(step))
            for attempt in (sitting.attempt(index), student.be_shown().attempt):
                sitting.attempts[index] = attempt
                guide.take_up(sitting, index)
                wait_for_all_the_text(user)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: str(lesson.number))
def test_every_task_starts_unmet_and_is_met_by_show_me(user, lesson):
    guide = user.window.guide
    guide.open(lesson)
    for index, step in enumerate(lesson.steps):
        if step.task.code:
            guide.open(lesson, index + 1)
            continue
        wait_for_all_the_text(user)
        assert guide.attempt.index == index
        if step.predict:
            choose(user, wrong_prediction(step))
        wait_until(lambda: heading(user) == "Your turn")
        user.press(guide.panel.task.show_me)
        user.session.set_view(speed="max")
        wait_until(lambda: heading(user) == "Shown")
        user.session.pause()
        wait_for_all_the_text(user)
        user.press(guide.panel.next)
    can_be_shown = [index for index, step in enumerate(lesson.steps) if not step.task.code]
    assert guide.outcomes(lesson) == dict.fromkeys(can_be_shown, "shown")
    now_open = guide.attempt and guide.attempt.lesson.number
    assert now_open == (None if lesson.number in (13, None) else lesson.number + 1)


def test_a_prediction_comes_first_and_is_judged_after_the_experiment(user):
    task = begin(user, 5, 6).panel.task
    user.key("Right")
    assert (heading(user), user.session.step, user.session.view.layout.panel) == (
        "Predict first",
        0,
        None,
    )
    assert user.bench.status.state.text() == "Choose a prediction first."
    choose(user, 2)
    assert not task.reply.isVisible() and user.session.view.layout.panel == "points"
    user.key("Right")
    user.settle()
    assert is_done(user) and "(“0.2”). The errors add up to −1" in task.reply.words


def test_pointing_gives_no_answer_away_unless_the_step_asks_for_it(user, monkeypatch):
    texts = []
    monkeypatch.setattr(Canvas, "text", lambda _, text, *a, **k: texts.append(text))

    def reads_off():
        texts.clear()
        user.hover(0.3, 0.4)
        user.hover(0.5, 0.4)
        user.frame()
        return any("z = " in text and "P(" in text for text in texts)

    guide = begin(user, 1, 3)
    assert not reads_off()
    user.type(guide.panel.task.answer, "0.5")
    assert reads_off()
    begin(user, 1, 4)
    assert reads_off()
    begin(user, 3, 1).leave()
    assert user.session.pointer.reads_off


def test_a_wrong_choice_is_answered_and_ruled_out(user):
    task = begin(user, 8, 2).panel.task
    choose(user, 0)
    assert "always picks degree 6" in task.reply.words and not task.choices.buttons[0].isEnabled()
    task.choices.buttons[1].setFocus()
    user.key("Return")
    assert is_done(user) and "lowest hold-out cost" in task.main.words


def test_a_dead_end_is_named_and_a_hint_can_be_had(user):
    task = begin(user, 1).panel.task
    choose(user)
    user.click(20, 1)
    user.settle()
    assert "the button decides the class" in task.reply.words
    user.key("Ctrl+Z")
    user.press(task.ask_hint)
    assert not task.reply.isVisible() and "right mouse button" in task.hint.words


def test_next_then_back_keeps_the_trained_model(user):
    guide = begin(user, 6, 4)
    user.train(20)
    trained = user.session.run
    user.key("PgDown", "PgUp")
    assert user.session.run is trained
    user.press(guide.panel.task.restart)
    assert user.session.step == 0 and guide.attempt.log.tries == 1


def test_a_long_assignment_has_every_step_in_reach_and_no_show_me(user):
    step = '[[step]]\ntitle = "Sum {0}"\ntext = ""\ntask = {{ text = "?", answer.value = {0} }}\n'
    steps = "".join(map(step.format, range(1, 101)))
    guide = user.window.guide
    guide.open(parse_lesson(f'title = "Sums"\nassignment = true\n{steps}'.encode()))
    guide.panel.steps.menu.actions()[56].trigger()
    user.key("D")
    assert not is_done(user) and not guide.panel.task.show_me.isVisible()
    user.type(guide.panel.task.answer, "57")
    dots = [dot for dot in guide.panel.steps.dots if dot.isVisible()]
    assert [(dot.index, dot.outcome) for dot in dots][1:3] == [(55, "open"), (56, "solved")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_choices_do_not_crowd_out_the_text_or_shrink_it_needlessly(new_user, language):
    user = new_user(language)
    user.window.resize(1366, 720)
    for lesson in (1, 4):
        panel = begin(user, lesson).panel
        wait_for_all_the_text(user)
        assert panel.text.font().pixelSize() > SMALLEST_TYPE


@pytest.mark.parametrize("language", ["en", "zh"])
def test_type_shrinks_before_text_is_hidden(new_user, language):
    user = new_user(language)
    panel, sizes = begin(user, 3, 4).panel, set()  # the fullest step
    for height in range(768, 500, -12):
        user.window.resize(1366, height)
        wait_for_all_the_text(user, or_else=lambda: panel.text.font().pixelSize() == SMALLEST_TYPE)
        sizes.add(panel.text.font().pixelSize())
    assert len(sizes) > 2


def test_every_control_that_a_lesson_can_name_exists(user):
    parts = [user.bench.toolbar.parts, *(each.parts for each in user.bench.sidebar.sections)]
    assert set(get_args(Control)) == {"cost", "advice"}.union(*parts)


def test_the_offer_is_on_the_empty_canvas_only(user):
    guide = user.window.guide
    user.click(1, 1)
    user.frame()
    assert not guide.offer.isVisible()
    user.key("Ctrl+Z")
    user.press(guide.offer)
    assert guide.attempt.lesson.number == 1 and not guide.offer.isVisible()


def test_tasks_can_be_done_with_the_mouse(user):
    begin(user, 1)
    choose(user)
    user.click(20, 0.8, RIGHT)
    assert is_done(user)
    begin(user, 2)
    choose(user)
    user.drag((2.5, 0.2), (4.5, 0.2), (7, 0.2), each=user.frame)
    assert not is_done(user), "passing over the goal is not reaching it"
    user.drag((7, 0.2), (4.5, 0.2))
    assert is_done(user)


def test_tasks_can_be_done_with_the_keyboard(user):
    guide = begin(user, 1, 2)
    choose(user)
    weights = user.bench.sidebar.model.weights
    user.type(weights.fields[0], "2")
    assert not is_done(user)
    user.type(weights.bias, "-9")
    assert is_done(user)
    user.key("PgDown")
    task = guide.panel.task
    assert task.answer.hasFocus()
    for wrong in ("0.4", "half"):
        user.type(task.answer, wrong)
        assert not is_done(user) and task.reply.isVisible()
    user.type(task.answer, "1/2")
    assert is_done(user) and not task.reply.isVisible()
    user.key("PgDown", "D")
    assert guide.attempt.index == 3 and heading(user) == "Shown"


def test_keys_do_not_train_in_a_step_without_play(user):
    guide = begin(user, 2, 5)
    user.key("Space", "Right")
    assert (user.session.playing, user.session.step) == (False, 0)
    guide.leave()
    assert user.bench.commands.play.isEnabled()


def test_the_given_points_are_locked_until_the_task_is_done(user):
    begin(user, 2)
    choose(user)
    user.click(9, 1, RIGHT)
    assert len(user.points) == 8
    user.type(user.bench.sidebar.model.weights.bias, "-4.5")
    assert is_done(user)
    user.click(9, 1, RIGHT)
    assert len(user.points) == 9


def test_each_new_try_stops_where_the_step_says(user):
    begin(user, 6, 4)
    user.train(100)
    assert not is_done(user)
    user.key("R")
    assert user.session.view.pace.stop_at == 20


def test_leaving_gives_back_the_work_and_its_undo_history(user):
    user.click(-2, 1)
    user.click(3, -1, RIGHT)
    user.train(5)
    user.key("1", "B")
    before, sidebar = user.session.workspace, user.bench.sidebar.geometry()
    begin(user, 1)
    choose(user)
    user.click(20, 1, RIGHT)
    guide = begin(user, 6, 3)
    choose(user)
    user.key("Space")
    user.bench.sidebar.rate.field.setFocus()
    QTest.keyClicks(user.bench.sidebar.rate.field, "7")
    user.press(guide.panel.close_button)
    user.settle()
    assert user.session.run is before.run and user.session.view == before.view
    assert (user.session.pointer.tool, user.session.pointer.chosen_class) == ("brush", True)
    assert user.bench.sidebar.isVisible() and user.bench.sidebar.geometry() == sidebar
    user.key("Ctrl+Z")
    assert len(user.points) == 1


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_leaving_shows_a_table_s_sliders_only_if_they_were_asked_for(user, is_asked_for):
    user.example("Palmer penguins")
    if is_asked_for:
        user.key("Q")
    user.press(begin(user, 2).panel.close_button)
    user.settle()
    assert user.session.pointer.tool == "predict"
    assert user.bench.data_card.pages["data"].below.isVisible() == is_asked_for


def test_leaving_gives_back_the_class_of_each_mouse_button(user):
    user.press(user.bench.toolbar.add_class)
    user.key("1", "2")
    user.press(begin(user, 2).panel.close_button)
    user.settle()
    user.click(-2, 1)
    user.click(3, -1, RIGHT)
    assert user.points.y.tolist() == [2, 1]


def test_leaving_ends_a_demonstration(user, monkeypatch):
    monkeypatch.setattr(demonstration, "GLIDE_MS", 60_000)
    before = user.session.run
    guide = begin(user, 2)
    user.key("D")
    guide.leave()
    user.settle()
    assert user.session.run is before


def test_new_work_ends_the_lesson(user):
    guide = begin(user, 3)
    user.menu("File", "New")
    assert guide.attempt is None and not len(user.points)


def test_progress_is_remembered_and_can_be_forgotten(new_user):
    first = new_user()
    first.type(begin(first, 5).panel.task.answer, "3")
    first.key("PgDown", "D")
    user = new_user()
    user.menu("Lessons", "5  One step by hand  (1/7)")
    assert user.window.guide.attempt.index == 2
    dots = user.window.guide.panel.steps.dots[:3]
    assert [dot.outcome for dot in dots] == ["solved", "shown", "open"]
    user.menu("Lessons", "Forget my progress")
    user.menu("Lessons", "5  One step by hand")
    assert user.window.guide.attempt.index == 0


def test_a_change_of_language_keeps_the_step_as_it_is(user):
    guide = begin(user, 1, 4)
    user.type(guide.panel.task.answer, "0.82")
    run = user.session.run
    user.window.appearance.set_language("zh")
    user.settle()
    panel = guide.panel
    assert panel.title.text() == "把 f 看作概率" and panel.isVisible()
    assert panel.task.answer.text() == "0.82" and "及格的概率" in panel.task.reply.words
    assert user.session.run is run and not user.bench.toolbar.parts["play"].isVisible()


def test_a_teachers_file_opens_from_the_menu(user, tmp_path, monkeypatch):
    path = tmp_path / "exam.toml"
    monkeypatch.setattr(prompts, "pick_file", lambda *_: path)
    path.write_text(EXAMPLE.replace("alpha = 0.3", "alfa = 0.3"), encoding="utf-8")
    user.menu("Lessons", "Open a lesson file…")
    user.settle()
    assert "step 1, settings" in user.window.notices.current.text
    assert user.window.guide.attempt is None
    path.write_text(EXAMPLE, encoding="utf-8")
    user.menu("Lessons", "Open a lesson file…")
    user.settle()
    assert user.window.guide.panel.lesson_title.text() == "Passing the exam"


def test_a_wide_listing_keeps_its_type_when_the_scroll_bar_comes(user):
    """Smaller type would send the bar away again, and so on until the stack overflows."""
    guide, sizes, bars = user.window.guide, {}, set()
    for length in range(76, 90):  # For some of them, the bar's width decides between two sizes.
        code = "x" * length + "\\nx" * 29
        step = f'[[step]]\ntitle = "a"\ntext = "b"\ndata = "d"\ncode = "{code}"'
        data = "[data.d]\nclass0 = [[0, 0]]\nclass1 = [[1, 1]]"
        guide.open(parse_lesson(f'title = "c"\n{data}\n{step}'.encode()))
        for height in range(760, 539, -20):
            user.window.resize(1366, height)
            user.frame()
            user.settle()
            listing = guide.panel.code
            assert listing.sizeHint().width() <= listing.width()
            sizes.setdefault(length, set()).add(listing.font().pixelSize())
            bars.add(guide.panel.scroll_area.verticalScrollBar().isVisible())
    assert bars == {True, False} and all(len(each) == 1 for each in sizes.values())


def test_text_stays_text():
    shown = rich_text('<img src="a.png"> &amp; **bold** *x* 2 * 3 * 4')
    assert "<img" not in shown and "&amp;amp; <b>bold</b> <i>x</i> 2 * 3 * 4" in shown
    assert "甲，乙 a b" in rich_text("甲，\n乙 a\nb")


def test_any_lesson_that_loads_can_be_shown(user):
    guide = user.window.guide

    @settings(seeded, max_examples=80)
    @given(damaged_examples())
    def show(content):
        lesson = None
        with suppress(InputError):
            lesson = parse_lesson(content)
        for index in range(len(lesson.steps) if lesson else 0):
            guide.open(lesson, index)
            user.frame()
            guide.show_me()
            user.frame()
            assert user.window.notices.current is None and user.window.width() == 1366

    show()


def test_any_formula_that_is_accepted_can_be_drawn(user):
    widget = TypesetFormulas()

    @settings(seeded, max_examples=200)
    @given(tex)
    def draw(formula):
        with suppress(InputError):
            check_tex(formula)
            widget.show_formulas([formula])
            widget.resize(300, widget.heightForWidth(300))
            assert widget.grab().height() < 2_000

    draw()
