"""All that a user can do. Widgets and menus are found by their kind, so new ones are tried too."""

import csv
import fnmatch
from collections import deque
from contextlib import suppress
from itertools import product
from unittest import mock

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)

from engine.files.loading import Request
from engine.lessons import built_in_lessons
from engine.lessons.homework.marking import mark_folder, tasks_of
from engine.messages import InputError
from engine.problem.rules import headings
from engine.tables import ColumnChoice
from engine.view import PanelName
from gui.documents import prompts
from gui.layout.cards import Page, PageSwitch
from gui.lessons.homework.handing_in import NameDialog
from gui.lessons.player.choices import ChoiceButton
from gui.lessons.player.panel import LessonPanel
from gui.panels.code.panel import CodePanel
from gui.panels.code.runner import Runner
from gui.panels.data.axes import DataAxes
from gui.panels.data.plot import DataPlot
from gui.panels.data.predict.case_fields import CaseFields
from gui.panels.points.table import PointsTable
from gui.plots.plot import Plot
from gui.settings.column_list import ColumnList
from gui.settings.features import FeaturesSection
from gui.settings.holdout import CrossValidationRows, HoldoutSection
from gui.widgets.number_field import NumberField
from gui.widgets.number_table import NumberTable
from gui.widgets.slider import Slider
from tests.engine.code.solutions import LOOPS, VECTORISED, edited
from tests.engine.files.test_saved_file_fuzz import SAVED, mutated
from tests.gui.anything.watcher import Watcher
from tests.gui.user import LEFT, MIDDLE, RIGHT, wait_until

KEYS = """
    Space Space Space Right Left R F K L 0 1 2 3 4 V P B E N Q Q U Shift+U Z A D M T O Esc F9
    Return Del + - Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+0 Shift+Left Shift+Up Ctrl+Shift+Right Ctrl+Down
""".split()  # noqa: SIM905
NUMBERS = "0 1 2 7 50 -3 0.5 0.999 1e-300 1e-9 1e6 1e12 1e99 -1e100 1e308 nan x".split()  # noqa: SIM905
TEXTS = ["", "0.5", "50%", "a", "{cost}", "{", "<b>", '"', "\\", "=1+1", "$x^2$", "*"]
CELLS = [0, 1, 2, -1.5, 1e-9, 2024, 1e9, 1e9 + 1, -1e24, 1e-200, "NA"]
DOINGS = {}


def doing(weight):
    def listed(method):
        DOINGS[method] = weight
        return method

    return listed


class NotNow(Exception):
    """There is nothing to do it with."""


def need(thing):
    if not thing:
        raise NotNow
    return thing


class Hands:
    def __init__(self, folder, is_steady, faults):
        self.folder, self.is_steady, self.faults = folder, is_steady, faults
        self.chance, self.last_few = None, deque(maxlen=10)
        self.start()

    def start(self):
        self.user = Watcher(self.is_steady, self.faults)
        self.user.unfold()

    @property
    def window(self):
        return self.user.window

    def act(self, chance):
        """Returns the name of what was done."""
        self.chance = chance
        while True:
            (method,) = chance.choices(list(DOINGS), DOINGS.values())
            if QApplication.activePopupWidget():
                method = Hands.use_the_popup
            elif self.dialogs():
                method = Hands.use_the_dialog
            self.last_few.append(method.__name__)
            with suppress(NotNow):
                method(self)
                self.finish_tasks()
                self.let_code_finish()
                return method.__name__
            self.last_few.pop()

    # Finding things

    def pick(self, kind, within=None):
        found = (within or self.user.bench).findChildren(kind)
        found = [each for each in found if each.isVisible() and each.isEnabled()]
        # The editor's preview is a picture of controls, which no user can reach.
        found = [each for each in found if not each.window().testAttribute(Qt.WA_DontShowOnScreen)]
        return self.chance.choice(need(found))

    def pixel(self, plot):
        rect = plot.viewport_map.rect.adjusted(1, 1, -1, -1)
        across, down = (self.chance.randint(0, 20) / 20 for _ in "xy")
        return (rect.topLeft() + QPointF(across * rect.width(), down * rect.height())).toPoint()

    def dialogs(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

    def finish_tasks(self):
        wait_until(lambda: not self.window.files.tasks.worker.busy)
        wait_until(lambda: not self.window.files.tasks.running)
        if not (self.dialogs() or QApplication.activePopupWidget()):
            self.user.activate()

    def answer_questions(self, patch):
        """Those that would stop everything until they are answered."""
        patch.setattr(prompts, "pick_file", self.file_to_read)
        patch.setattr(prompts, "file_to_write", self.file_to_write)
        patch.setattr(prompts, "pick_folder", lambda *_: self.folder)
        patch.setattr(prompts, "save_changes", lambda *_: "discard")
        patch.setattr(prompts, "changed_on_disk", lambda *_: "replace")
        patch.setattr(prompts, "discard_copies", lambda *_: True)
        patch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(self.some_code_file()), ""))
        patch.setattr(NameDialog, "exec", lambda dialog: self.give_a_name(dialog))

    def file_to_read(self, _parent, _title, _folder, _kind, patterns):
        files = sorted(self.folder.iterdir())
        files = [f for f in files if any(fnmatch.fnmatch(f.name, p) for p in patterns.split())]
        return self.chance.choice(files) if files else None

    def file_to_write(self, _parent, _title, _proposed, kinds):
        return self.folder / (self.chance.choice("ab") + self.chance.choice(list(kinds)))

    def give_a_name(self, dialog):
        dialog.name.setText("Student 1")
        return QDialog.DialogCode.Accepted

    # The plots

    @doing(6)
    def click(self):
        plot = self.pick(DataPlot)
        modifier = Qt.ShiftModifier if self.chance.random() < 0.15 else Qt.NoModifier
        button = self.chance.choice([LEFT, RIGHT])
        QTest.mouseClick(plot.viewport(), button, modifier, self.pixel(plot))

    @doing(4)
    def drag_in_any_plot(self):
        plot = self.pick(Plot)
        way = [self.pixel(plot) for _ in range(self.chance.randint(1, 3))]
        self.user.drag_pixels(plot.viewport(), way, self.chance.choice([LEFT, LEFT, RIGHT, MIDDLE]))

    @doing(3)
    def drag_a_point(self):
        plot, index = self.pick(DataPlot), self.chance.randrange(need(len(self.user.points)))
        start = plot.viewport_map.point(*(float(each[index]) for each in plot.editor.positions()))
        need(plot.viewport_map.rect.contains(start))
        way = [start.toPoint(), self.pixel(plot)]
        self.user.drag_pixels(plot.viewport(), way, each=self.user.frame)

    @doing(3)
    def hover_and_wheel(self):
        plot = self.pick(Plot)
        pixel, turn = self.pixel(plot), self.chance.choice([0, 0, 120, -120, 9_000, -9_000])
        QTest.mouseMove(plot.viewport(), pixel)
        wheel = (QPoint(), QPoint(0, turn), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
        QApplication.sendEvent(plot.viewport(), QWheelEvent(pixel, pixel, *wheel))

    @doing(1)
    def double_click_a_plot(self):
        """This gives it the whole window, or gives that back."""
        plot = self.pick(Plot)
        QTest.mouseDClick(plot.viewport(), LEFT, pos=self.pixel(plot))
        QTest.mouseRelease(plot.viewport(), LEFT, pos=self.pixel(plot))

    @doing(2)
    def place_the_probe(self):
        self.pick(DataPlot)
        self.user.bench.commands.tools["predict"].trigger()
        self.user.frame()
        self.click()
        self.user.bench.commands.tools["point"].trigger()

    # Any control

    @doing(5)
    def press_a_key(self):
        target = self.pick(self.chance.choice([Plot, Plot, Plot, NumberTable]))
        target.setFocus()
        QTest.keySequence(target, QKeySequence(self.chance.choice(KEYS)))

    @doing(3)
    def play(self):
        need(self.user.bench.commands.play.isEnabled())
        self.user.session.set_view(speed=self.chance.choice(["max", "auto"]))
        self.user.session.play()

    @doing(0.4)
    def set_up_a_blow_up(self):
        """The last steps before one hold the largest numbers that a panel ever gets."""
        need(self.user.bench.commands.play.isEnabled())
        self.user.session.change(alpha=self.chance.choice([1.0, 1e6]), lam=1e6)
        self.play()

    @doing(1)
    def put_l1_to_work(self):
        """Chance alone would seldom pair it with a λ."""
        model = self.user.unfold().model
        need(model.penalty.isVisible() and model.penalty.isEnabled())
        self.user.choose(model.penalty, "L1")
        self.user.type(model.lam, self.chance.choice(["0.001", "1", "5", "50"]))

    @doing(3)
    def slide(self, within=None):
        slider = self.pick(Slider, within)
        way = [self.chance.randint(0, 20) / 20 for _ in range(self.chance.randint(1, 3))]
        self.user.slide(slider, *way, each=self.user.frame)

    @doing(1)
    def scrub(self):
        self.slide(self.user.bench.timeline)

    @doing(4)
    def type_a_number(self, within=None):
        field = self.pick(NumberField, within)
        self.user.type(field, self.chance.choice(NUMBERS))

    def type_words(self, within):
        field = self.pick(self.chance.choice([QLineEdit, QLineEdit, QPlainTextEdit]), within)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, self.chance.choice(TEXTS + NUMBERS[:8]))

    @doing(4)
    def choose(self, within=None):
        choices = self.pick(QComboBox, within)
        choices.setCurrentIndex(self.chance.randrange(need(choices.count())))
        choices.activated.emit(choices.currentIndex())

    @doing(5)
    def press_any_button(self, within=None):
        button = self.pick(QAbstractButton, within)
        if menu := hasattr(button, "menu") and button.menu():
            self.go_through(menu)
        else:
            button.click()

    def use_a_control_of(self, part):
        ways = [self.slide, self.type_a_number, self.choose, self.press_any_button]
        for way in self.chance.sample(ways, len(ways)):
            with suppress(NotNow):
                return way(part)
        raise NotNow

    @doing(4)
    def use_any_menu(self):
        self.go_through(self.window.menuBar())

    def go_through(self, menu):
        if isinstance(menu, QMenu):
            menu.aboutToShow.emit()
        actions = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
        action = self.chance.choice(need(actions))
        if inner := [m for m in self.window.findChildren(QMenu) if m.menuAction() is action]:
            self.go_through(inner[0])
        else:
            # One has a doing of its own, and the other takes seconds.
            need(action.menuRole() != QAction.MenuRole.QuitRole and "GIF" not in action.text())
            action.trigger()

    def use_the_popup(self):
        popup = QApplication.activePopupWidget()
        with suppress(NotNow):
            (self.go_through if isinstance(popup, QMenu) else self.use_a_control_of)(popup)
        popup.close()

    def use_the_dialog(self):
        dialog, luck = self.dialogs()[-1], self.chance.random()
        if luck < 0.25:
            dialog.reject()
        elif luck < 0.45:
            self.type_words(dialog)
        elif luck < 0.5:
            tabs = self.pick(QTabBar, dialog)
            tabs.setCurrentIndex(self.chance.randrange(tabs.count()))
        else:
            self.use_a_control_of(dialog)

    # Three or more classes

    @doing(3)
    def add_or_remove_a_class(self):
        toolbar = self.user.bench.toolbar
        button = self.chance.choice([toolbar.add_class, toolbar.add_class, toolbar.remove_class])
        need(button.isVisible() and button.isEnabled())
        button.click()
        self.user.frame()
        with suppress(NotNow):
            self.click()

    @doing(3)
    def switch_softmax(self):
        self.choose(self.user.bench.sidebar.classes)

    # Tables of many features, and reading their models

    @doing(12)
    def tick_a_feature_or_open_its_options(self):
        """Those are its categories, reference level and interactions."""
        columns = self.pick(ColumnList)
        item = columns.item(self.chance.randrange(columns.count()))
        columns.scrollToItem(item)
        area = columns.visualItemRect(item)
        place = QPoint(self.chance.choice([10, area.right() - 8]), area.center().y())
        QTest.mouseClick(columns.viewport(), LEFT, pos=place)

    @doing(8)
    def shape_a_column(self):
        """Mostly with values that it holds. A dialog that refuses stays for the next action."""
        section, chance = self.pick(FeaturesSection), self.chance
        column = chance.randrange(section.columns.count())
        actions = (menu := section.options(column)).actions()
        first = next(n for n, each in enumerate(actions) if each.isSeparator())
        chance.choice([each for each in actions[first:] if not each.isSeparator()]).trigger()
        menu.deleteLater()
        for dialog in self.dialogs():
            with suppress(NotNow):
                self.choose(dialog)
            with suppress(NotNow):
                field = self.pick(QLineEdit, dialog)
                held = repr(float(chance.choice(need(self.user.points.x[column].tolist()))))
                QTest.keyClicks(field, chance.choice(["", "", held, held, "-1", "0.5"]))
            dialog.ok.click()

    @doing(6)
    def choose_the_axes(self):
        self.use_a_control_of(self.pick(DataAxes))

    @doing(6)
    def move_the_slice(self):
        self.use_a_control_of(self.pick(CaseFields))

    @doing(3)
    def switch_an_overlay(self):
        switches = self.user.bench.commands.switches
        switches[
            self.chance.choice([*switches, "band", "resampled", "by_score", "size_by_influence"])
        ].trigger()

    @doing(4)
    def show_a_panel(self):
        self.user.session.set_view(panel=self.chance.choice(PanelName.__args__))

    @doing(8)
    def use_the_panel(self):
        """Such as taking a λ or the cheapest threshold, or typing the cost of a mistake."""
        page = self.pick(Page, self.user.bench.tabbed_card)
        self.use_a_control_of(page.below or page)

    @doing(2)
    def turn_a_page(self):
        """Or switch the statistics, which stand beside the pages."""
        self.press_any_button(self.pick(PageSwitch, self.user.bench.tabbed_card))

    @doing(2)
    def type_in_a_cell(self):
        self.user.session.set_view(panel="points")
        self.user.frame()
        table = self.pick(PointsTable)
        column = self.chance.randint(0, len(self.user.session.problem.settings.features))
        place = QPoint(table.columnViewportPosition(column) + 5, self.chance.randint(5, 60))
        QTest.mouseDClick(table.viewport(), LEFT, pos=place)
        QTest.mouseRelease(table.viewport(), LEFT, pos=place)
        if not QApplication.activePopupWidget():
            self.type_a_number(table)

    # The student's own code

    def some_code(self):
        slip = self.chance.choice(
            [(), (), ("J / count", "J"), ("w -=", "w *= 9 +"), ("return", "(")]
        )
        return edited(self.chance.choice([LOOPS, LOOPS + VECTORISED]), *slip)

    def some_code_file(self):
        (self.folder / "lab.py").write_text(self.some_code())
        return self.folder / "lab.py"

    def let_code_finish(self):
        """With the clocks stopped, the child's pace must not matter either."""
        runner = self.window.driver.analyses.findChild(Runner)
        if runner and self.is_steady:
            wait_until(lambda: runner.is_settled or self.faults)

    @doing(2)
    def write_code(self):
        self.user.session.set_view(panel="code", stop_at=self.user.session.view.pace.stop_at or 50)
        self.user.frame()
        panel = self.pick(CodePanel)
        if not panel.editor.isReadOnly():
            panel.editor.selectAll()
            panel.editor.insertPlainText(self.some_code())
        QTest.keyClick(panel.editor, self.chance.choice([Qt.Key_Tab, Qt.Key_Return, Qt.Key_Space]))
        self.chance.choice([panel.check, panel.watch, panel.watch, panel.open]).click()

    # Testing on unseen points

    @doing(3)
    def hold_out_by_a_rule(self):
        section, points = self.pick(HoldoutSection), self.user.points
        need(section.kind.isVisible() and section.kind.isEnabled() and len(points))
        self.user.choose(section.kind, section.kind.itemText(section.kind.count() - 1))
        self.choose(section.rule)
        if section.rule.number.isVisible():
            value = self.chance.choice(points.x[section.rule.column.value].tolist())
            self.user.type(section.rule.number, repr(value))

    @doing(3)
    def hold_out_a_second_file(self):
        """Some of the open points, at times with a class that is new."""
        section, points = self.pick(HoldoutSection), self.user.points
        need(section.kind.isVisible() and len(points) and not self.user.session.points_locked)
        names = points.table.dataset.names
        lines = [[*headings(names.columns), names.label or "y"]]
        for index in self.chance.choices(range(len(points)), k=6):
            cells = [
                "" if np.isnan(value) else each.levels[int(value)] if each.levels else value
                for each, value in zip(names.columns, points.x[:, index].tolist(), strict=True)
            ]
            label = names.classes[points.y[index]] or points.y[index]
            lines.append([*cells, "new" if self.chance.random() < 0.03 else label])
        with (path := self.folder / "test.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(lines)
        with mock.patch.object(prompts, "pick_file", return_value=path):
            self.user.choose(section.kind, section.kind.itemText(1))

    @doing(2)
    def cross_validate(self):
        field = self.pick(NumberField, self.pick(CrossValidationRows))
        self.user.type(field, self.chance.choice(["2", "3", "5", ""]))

    # Lessons

    @doing(2)
    def open_a_lesson(self):
        lesson = self.chance.choice(built_in_lessons())
        self.window.guide.open(lesson, self.chance.randrange(len(lesson.steps)))

    @doing(3)
    def leave_the_lesson(self):
        need(self.window.guide.attempt)
        self.window.guide.leave()

    @doing(35)
    def do_the_lesson(self):
        panel = self.pick(LessonPanel)
        luck = self.chance.random()
        if luck < 0.4:
            self.pick(ChoiceButton, panel).click()
        elif luck < 0.6:
            self.type_words(panel)
            self.window.guide.submit()
        else:
            self.press_any_button(panel)

    @doing(0.7)
    def add_the_scene_to_a_lesson(self):
        self.window.teaching.edit().add_scene()

    @doing(1)
    def save_the_scenes_and_open_them_as_a_lesson(self):
        teaching = self.window.teaching
        need(teaching.author.step)
        try:
            self.window.files.saver.save(teaching.author.draft, choose_name=True)
        except InputError as unfinished_question:
            raise NotNow from unfinished_question
        self.finish_tasks()
        self.open_own_file(teaching.author.draft.file.path)
        assert len(self.window.guide.attempt.lesson.steps) == len(teaching.author.draft.lesson.step)

    @doing(5)
    def hand_in_be_marked_and_go_on(self):
        guide = self.window.guide
        need(tasks_of(lesson := need(guide.attempt).lesson))
        self.user.session.pause()
        self.user.frame()
        attempts = guide.sitting(lesson).attempts
        solved = [n in attempts and attempts[n].log.outcome == "solved" for n in tasks_of(lesson)]
        answers = self.window.teaching.homework.current
        self.window.files.saver.save(answers, choose_name=True)
        self.finish_tasks()
        (row,) = [
            row for row in mark_folder(lesson, self.folder) if row.file == answers.file.path.name
        ]
        assert row.marks is not None and [mark.is_solved for mark in row.marks] == solved, row
        self.open_own_file(answers.file.path)

    # Other work

    def open_own_file(self, path):
        self.window.notices.clear_errors()
        self.window.files.open(path)
        self.finish_tasks()
        self.user.frame()
        assert not [notice.text for notice in self.window.notices.stack if notice.tone == "error"]

    @doing(1.5)
    def choose_an_example_or_a_race(self):
        commands = self.user.bench.commands
        menu = self.chance.choice([commands.examples, commands.examples, commands.races])
        need(menu.menuAction().isEnabled())
        self.go_through(menu)

    def open_table(self, lines, choice=None):
        (path := self.folder / "table.csv").write_text("\n".join(lines))
        self.window.files.opener.open(path, request=Request(file=path, choice=choice, play=True))

    @doing(0.7)
    def open_an_awkward_table(self):
        cell, count = self.chance.choice, self.chance.randint(0, 8)
        rows = (f"{cell(CELLS)},{cell(CELLS)},{cell('01')}" for _ in range(count))
        self.open_table(["a,b,label", "1,2,0", "2,1,1", *rows])

    @doing(2)
    def open_a_wide_table(self):
        random, columns = np.random.default_rng(self.chance.randrange(999)), "abcdef"
        columns = columns[: random.integers(2, 7)]
        classes = self.chance.choice([2, 2, 2, 3, 5])
        lines = [",".join([*columns, "size", "kind", "sex", "label"])]
        for index in range(40):
            numbers = random.normal(index % classes, size=len(columns)) * 10.0 ** np.arange(
                len(columns)
            )
            levels = (["1", "2", "3"], ["red", "green", "blue", "NA"], ["f", "m"])
            lines.append(
                ",".join([*map(str, numbers), *map(random.choice, levels), f"{index % classes}"])
            )
        names = [*columns, "size", "kind", "sex"]
        self.open_table(
            lines,
            ColumnChoice(
                x=tuple(self.chance.sample(names, random.integers(1, 6))),
                y="label",
                all_classes=True,
            ),
        )

    @doing(0.4)
    def open_a_grouped_table(self):
        rows = (f"{x},{sex},{self.chance.randint(0, 9)},9" for x, sex in product("123", "fm"))
        choice = ColumnChoice(x=("dose", "sex"), y="dead", trials="n")
        self.open_table(["dose,sex,dead,n", *rows], choice)

    @doing(0.7)
    def open_a_saved_file_with_a_changed_view(self):
        original = self.chance.choice(sorted(SAVED.glob("version[23]-*.logitlab"))).read_bytes()
        (path := self.folder / "changed.logitlab").write_bytes(
            mutated(original, self.chance, "view")
        )
        self.window.files.open(path)

    @doing(1)
    def save_and_open_again(self):
        files, session = self.window.files, self.user.session
        session.pause()
        self.user.frame()
        before = session.snapshot.model.parameters.tobytes(), session.step, session.view
        files.saver.save(files.documents.shown, choose_name=True)
        self.finish_tasks()
        self.open_own_file(files.documents.shown.file.path)
        assert (session.snapshot.model.parameters.tobytes(), session.step, session.view) == before

    @doing(0.5)
    def resize(self):
        self.window.resize(self.chance.choice([900, 1100, 1366]), self.chance.choice([640, 768]))

    @doing(0.2)
    def quit_and_start_again(self):
        assert self.window.close()
        self.user.leave()
        self.start()
        self.window.files.recovery_offer.offer()
