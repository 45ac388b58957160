"""A state machine that does anything a user can, in any order.

LOGITLAB_ACTIONS sets roughly how many actions it makes, and LOGITLAB_SEED which.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import hypothesis
import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QLineEdit
from scipy.special import expit

from engine.files.loading import Request
from engine.messages import InputError
from engine.wording import decimals
from gui.controls.number_field import NumberField
from gui.controls.slider import Slider
from gui.controls.widgets import Choices
from gui.files import prompts
from gui.plots.canvas import Canvas
from gui.plots.plot import Plot
from tests.window.user import LEFT, MIDDLE, RIGHT, User, wait_until

ACTIONS_PER_WINDOW = 100
KEYS = """
    Space Space Space Right Left R F K L 0 1 4 P B E N Return Del + - Ctrl+Z Ctrl+Z Ctrl+Y
    Ctrl+0 Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5 Shift+Left Shift+Up Ctrl+Shift+Right Ctrl+Down
"""
NUMBERS = "0 1 2 7 50 -3 0.5 0.999 1e-300 1e-9 1e6 1e12 1e99 -1e100 1e308 nan x"
CELLS = [0, 1, 2, -1.5, 1e-9, 2024, 1e9, 1e9 + 1, -1e24, 1e-200, "NA"]

shares = st.integers(0, 20).map(lambda n: n / 20)
spots = st.tuples(shares, shares)
picks = st.integers(0, 59)


def expected_cost(problem, model):
    """The cost by the textbook, and how much rounding in z could move it."""
    settings, (x, y) = problem.settings, problem.split.training
    x = x.astype(np.longdouble)
    terms = np.ones((len(model.w), len(y)), dtype=np.longdouble)
    for term, factors in zip(terms, model.terms.products, strict=True):
        for column, level in factors:
            term *= x[column] if level is None else x[column] == level
    w = model.w.astype(np.longdouble)
    z = w @ terms + model.b
    if settings.loss == "squared":
        cost = np.mean((expit(z) - y) ** 2) / 2
    else:
        cost = np.mean(np.logaddexp(0, np.where(y, -z, z)))
    penalised = w * terms.std(axis=1) if settings.standardize else w
    cost += settings.lam / (2 * len(y)) * (penalised @ penalised) if settings.lam else 0
    return float(cost), 1e-13 * float((np.abs(w) @ np.abs(terms)).max() + abs(model.b))


class Watcher(User):
    """Never asks for a frame, so a window that fails to draw one is caught."""

    def __init__(self):
        super().__init__()
        self.shown = self.session.snapshot
        self.is_behind = False
        self.session.changed.connect(self.note_change)
        self.window.driver.frame.connect(self.note_frame)

    def note_change(self):
        self.is_behind = True

    def note_frame(self):
        self.shown, self.is_behind = self.session.snapshot, False

    def frame(self):
        QApplication.processEvents()
        wait_until(lambda: Anything.faults or self.is_up_to_date())

    def is_up_to_date(self):
        session, driver = self.session, self.window.driver
        if self.is_behind or self.shown.step < 0 or self.shown.problem != session.problem:
            return False
        return driver.training or self.shown.step == session.step


class Anything(RuleBasedStateMachine):
    faults = []  # noqa: RUF012
    drawn = []  # noqa: RUF012
    actions = 0

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        os.environ["LOGITLAB_HOME"] = str(self.folder)
        self.faults.clear()
        self.start()

    def start(self):
        self.user = Watcher()
        self.user.unfold()

    def teardown(self):
        self.user.leave()
        shutil.rmtree(self.folder)

    def pick(self, kind, number):
        found = [w for w in self.user.bench.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return found[number % len(found)] if found else None

    def pixel(self, plot, spot):
        rect = plot.viewport_map.rect.adjusted(1, 1, -1, -1)
        return (rect.topLeft() + QPointF(spot[0] * rect.width(), spot[1] * rect.height())).toPoint()

    def trigger(self, actions, number):
        actions = [each for each in actions if each.isEnabled() and not each.isSeparator()]
        actions[number % len(actions)].trigger()

    @rule(spot=spots, button=st.sampled_from([LEFT, RIGHT]), shifted=st.integers(0, 5))
    def click(self, spot, button, shifted):
        plot, modifier = self.user.plot, Qt.ShiftModifier if shifted == 5 else Qt.NoModifier
        QTest.mouseClick(plot.viewport(), button, modifier, self.pixel(plot, spot))

    @rule(
        number=picks,
        way=st.lists(spots, min_size=1, max_size=3),
        button=st.sampled_from([LEFT, RIGHT, MIDDLE]),
    )
    def drag_in_any_plot(self, number, way, button):
        plot = self.pick(Plot, number)
        self.user.drag_pixels(plot.viewport(), [self.pixel(plot, spot) for spot in way], button)

    @precondition(lambda self: len(self.user.points))
    @rule(number=picks, spot=spots)
    def drag_a_point(self, number, spot):
        plot, index = self.user.plot, number % len(self.user.points)
        start = self.user.pixel(*(float(each[index]) for each in plot.editor.positions()))
        if plot.viewport_map.rect.contains(start):
            self.user.drag_pixels(
                plot.viewport(), [start, self.pixel(plot, spot)], each=self.user.frame
            )

    @rule(number=picks, spot=spots, turn=st.sampled_from([0, 120, -120, 9_000, -9_000]))
    def hover_and_wheel(self, number, spot, turn):
        plot = self.pick(Plot, number)
        pixel = self.pixel(plot, spot)
        QTest.mouseMove(plot.viewport(), pixel)
        wheel = (QPoint(), QPoint(0, turn), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
        QApplication.sendEvent(plot.viewport(), QWheelEvent(pixel, pixel, *wheel))

    @rule(key=st.sampled_from(KEYS.split()))
    def press_a_key(self, key):
        self.user.plot.setFocus()
        QTest.keySequence(self.user.plot, QKeySequence(key))

    @rule(speed=st.sampled_from(["max", "auto"]))
    def play(self, speed):
        self.user.session.set_view(speed=speed)
        self.user.session.play()

    @rule(number=picks, way=st.lists(shares, min_size=1, max_size=2))
    def slide(self, number, way):
        if slider := self.pick(Slider, number):
            self.user.slide(slider, *way)

    @rule(share=shares)
    def scrub(self, share):
        self.user.slide(self.user.bench.timeline.slider, share)

    @rule(number=picks, text=st.sampled_from(NUMBERS.split()))
    def type_a_number(self, number, text):
        if field := self.pick(NumberField, number):
            self.user.type(field, text)

    @rule(number=picks, option=picks)
    def choose(self, number, option):
        if choices := self.pick(Choices, number):
            self.user.choose(choices, choices.itemText(option % choices.count()))

    @rule(number=picks)
    def press_any_button(self, number):
        button = self.pick(QAbstractButton, number)
        if not (hasattr(button, "menu") and button.menu()):
            button.click()

    @rule(number=picks, kind=st.sampled_from(["examples", "examples", "races", "switches"]))
    def use_a_menu(self, number, kind):
        group = getattr(self.user.bench.commands, kind)
        self.trigger(group.values() if kind == "switches" else group.actions(), number)

    @rule(number=picks)
    def switch_lesson(self, number):
        menu = self.user.bench.lessons_menu
        menu.aboutToShow.emit()
        if number % 3 or menu.isEmpty():
            self.user.window.guide.leave()
        else:
            self.trigger(menu.actions(), number // 3)

    @rule(rows=st.lists(st.tuples(*[st.sampled_from(CELLS)] * 2, st.booleans()), max_size=8))
    def import_a_table(self, rows):
        lines = ["a,b,label", "1,2,0", "2,1,1", *(f"{a},{b},{y:d}" for a, b, y in rows)]
        (path := self.folder / "table.csv").write_text("\n".join(lines))
        self.user.window.files.open(path)
        self.finish_tasks()

    @rule(columns=st.integers(3, 6), seed=picks)
    def import_a_wide_table(self, columns, seed):
        random = np.random.default_rng(seed)
        lines = [",".join([*"abcdef"[:columns], "kind", "label"])]
        for index in range(30):
            numbers = random.normal(size=columns) * 10.0 ** np.arange(columns)
            kind = random.choice(["red", "green", "blue", "NA"])
            lines.append(",".join([*map(str, numbers), kind, str(index % 2)]))
        (path := self.folder / "wide.csv").write_text("\n".join(lines))
        self.user.window.files.opener.open(path, request=Request(file=path, play=True))
        self.finish_tasks()

    @rule(what=st.integers(0, 29))
    def change_more_rarely(self, what):
        window, path = self.user.window, self.folder / "work.logitlab"
        if what < 8:
            prompts.file_to_write = lambda *_: path
            window.files.save(choose_name=True)
            self.finish_tasks()
            assert window.files.document.shown.file.path == path
            window.files.open(path)
            self.finish_tasks()
            assert all(notice.tone != "error" for notice in window.notices.stack)
        elif what == 8:
            window.appearance.set_language("zh" if window.appearance.language == "en" else "en")
        elif what == 9:
            window.appearance.set_theme("dark" if window.appearance.theme != "dark" else "light")
        elif what == 10:
            window.appearance.toggle_presenting()
        elif what == 11:
            window.exports.copy_picture("all")
            self.finish_tasks()
        elif what == 12:
            assert window.close()
            self.user.leave()
            self.start()
            self.user.window.files.kept.offer()
        elif what < 16:
            window.resize(900 + 200 * (what - 13), 640)

    def finish_tasks(self):
        wait_until(lambda: not self.user.window.files.tasks.running)
        for dialog in self.user.window.findChildren(QDialog):
            dialog.reject()
        self.user.activate()

    @invariant()
    def the_screen_is_right(self):
        user = self.user
        Anything.actions += 1
        self.drawn.clear()
        user.window.grab()  # Qt may repaint at any time, also before the next frame.
        user.frame()
        assert not self.faults
        notice = user.window.notices.current
        assert not (notice and re.search(r"[a-z](Error|Warning): ", notice.text))

        readout, snapshot = user.bench.readout, user.shown
        widgets = (*user.bench.findChildren(QLabel), *user.bench.findChildren(QLineEdit))
        texts = [*self.drawn, readout.equation, *(each.text() for each in widgets)]
        assert not re.search(r"\b(nan|inf)\b(?!”)", " ".join(texts))  # A refusal may quote it.
        assert not np.isnan(snapshot.model.parameters).any()
        if snapshot.evaluation:
            with np.errstate(over="ignore"):
                cost, rounding = expected_cost(snapshot.problem, snapshot.model)
            assert readout.figures[0][1] == decimals(snapshot.evaluation.cost)
            assert snapshot.evaluation.cost == pytest.approx(cost, rel=1e-6, abs=rounding)


def test_anything_a_user_does_leaves_a_true_screen(new_user, monkeypatch):
    def on_error(_kind, error, _trace):
        if not isinstance(error, InputError):
            Anything.faults.append(error)
            sys.__excepthook__(_kind, error, _trace)

    def on_message(_kind, _context, text):
        if "This plugin does not support" not in text:
            Anything.faults.append(text)

    real_text = Canvas.text
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda c, text, *a, **k: Anything.drawn.append(text) or real_text(c, text, *a, **k),
    )
    monkeypatch.setattr(prompts, "save_changes", lambda *_: "discard")
    monkeypatch.setattr(prompts, "pick_file", lambda *_: None)
    monkeypatch.setattr(prompts, "file_to_write", prompts.file_to_write)
    monkeypatch.setattr(sys, "excepthook", on_error)
    wanted = int(os.environ.get("LOGITLAB_ACTIONS", 300))
    seed = int(os.environ.get("LOGITLAB_SEED", 0))
    settings = hypothesis.settings(
        max_examples=4,
        stateful_step_count=ACTIONS_PER_WINDOW,
        deadline=None,
        database=None,
        # Training runs against the clock, so a failure cannot be replayed to shrink it.
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
    )
    previous = qInstallMessageHandler(on_message)
    try:
        while Anything.actions < wanted:
            run_state_machine_as_test(hypothesis.seed(seed)(lambda: Anything()), settings=settings)
            seed += 1
    finally:
        qInstallMessageHandler(previous)
        print(f"{Anything.actions} actions, up to seed {seed}")
