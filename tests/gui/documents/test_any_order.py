"""A state machine for the rule that no work is dropped or overwritten unasked and uncopied.

Every point that it draws, scene that it adds to a draft and answer that it types has a number of
its own, a mark. The oracle knows nothing of the app's bookkeeping: each mark must be on screen, in
a file or in a recovery copy, unless the user gave it up in answer to a question; and no hand-in
passes to another student unasked.

Nothing depends on the clock: writes are slow only while a gate is shut, and copies are made when
the machine says. So a seed replays, and a failure shrinks.

LOGITLAB_RUNS sets how many runs it makes, and LOGITLAB_SEED which.
"""

import json
import os
import re
import shutil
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
from msgspec import structs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.files.opening import open_saved
from engine.lessons import find_lesson, read_lesson
from gui.documents import prompts, recovery, safe_writing
from gui.documents.document import Document
from gui.documents.recovery_copies import free_copies
from gui.lessons.commands import TeachingCommands
from gui.lessons.homework import handing_in
from tests.engine.lessons.classroom import ASSIGNMENT
from tests.gui.stand_ins import let_copies_finish, slow_export
from tests.gui.user import User, wait_until

FIRST_MARK = 1_000_000
SUFFIXES = (".logitlab", ".toml", ".draft", ".handin")
HOMEWORK = read_lesson(ASSIGNMENT)
windows = st.sampled_from([0, 0, 0, 1])
names = st.sampled_from(["a", "a", "b"])
names_or_cancel = st.sampled_from(["a", "b", "cancel", None])  # None is a new name
changes = st.sampled_from(["save", "save", "discard", "cancel"])
conflicts = st.sampled_from(["rename", "replace", "cancel"])


def marks_of(workspace):
    x = workspace.run.problem.points.x[0]
    return set(x[x >= FIRST_MARK].tolist())


def marks_in(path):
    if path.suffix == ".logitlab":
        return marks_of(open_saved(path))
    return set(map(int, re.findall(r'"(1\d{6})"', path.read_text("utf-8"))))


def drafted(window):
    return {int(step.title) for step in window.teaching.author.draft.lesson.step}


def answered(window):
    return set(map(int, window.guide.sitting(HOMEWORK).attempt(0).log.answers))


def is_in_homework(window):
    return window.guide.attempt is not None and window.guide.attempt.lesson.assignment


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.patch = pytest.MonkeyPatch()
        self.patch.setenv("LOGITLAB_HOME", str(self.folder))
        self.patch.setattr(recovery, "INTERVAL_MS", 10**9)
        self.patch.setattr(prompts, "save_changes", self.answer_changes)
        self.patch.setattr(prompts, "changed_on_disk", self.answer_conflict)
        self.patch.setattr(prompts, "file_to_write", self.answer_name)
        self.patch.setattr(handing_in, "ask_name", lambda *_: self.student)
        self.patch.setattr(TeachingCommands, "edit", lambda _: None)
        self.student = "Student 1"
        self.hand_ins = {}  # by path: the contents last seen
        self.agreed = set()  # the paths that the user has agreed to replace
        self.users = {}
        self.gates = {}
        self.hidden = {}  # by window: the marks that a lesson has put aside
        self.owed = set()  # the marks that must not be lost
        self.exports = []
        self.last_mark = FIRST_MARK
        self.fresh_names = 0
        self.name, self.changes, self.conflict = None, "cancel", "cancel"

    def teardown(self):
        for user in self.users.values():
            user.leave()
        self.patch.undo()
        shutil.rmtree(self.folder)

    def user(self, window):
        if window not in self.users:
            self.users[window], self.hidden[window] = User(), set()
        return self.users[window]

    def path(self, name, suffix=".logitlab"):
        return self.folder / f"{name}{suffix}"

    def new_mark(self):
        self.last_mark += 1
        self.owed.add(self.last_mark)
        return self.last_mark

    def answer_changes(self, parent, document):
        name = document.name
        if self.changes == "discard":
            window = next(key for key, user in self.users.items() if user.window is parent)
            if name.endswith(("My lesson", ".toml")):
                self.owed -= drafted(parent)
            elif name.endswith(("Homework 1", ".handin")):
                self.owed -= answered(parent)
            elif parent.guide.attempt:
                self.owed -= self.hidden[window]
            else:
                self.owed -= marks_of(parent.session.workspace)
        return self.changes

    def answer_conflict(self, _parent, name):
        if self.conflict == "replace":
            self.give_up(self.folder / name)
        return self.conflict

    def answer_name(self, _parent, _title, proposed, _kinds):
        name, self.name = self.name, None
        if name == "cancel":
            return None
        if name is None:
            self.fresh_names += 1
            name = f"fresh{self.fresh_names}"
        path = self.path(name, proposed.suffix)
        self.give_up(path)  # The system's dialog asks before it replaces a file.
        return path

    def give_up(self, path):
        self.agreed.add(path)
        if path.exists():
            self.owed -= marks_in(path)

    @rule(window=windows, how_many=st.integers(1, 2))
    def draw(self, window, how_many):
        session = self.user(window).session
        for _ in range(0 if session.points_locked else how_many):
            mark, problem = self.new_mark(), session.problem
            place = np.full((len(problem.points.x), 1), float(mark))
            session.edit_points(problem.with_added(place, mark % 2 == 0))

    @rule(window=windows, back=st.booleans())
    def undo_or_redo(self, window, back):
        session = self.user(window).session
        before, work = marks_of(session.workspace), session.work_id
        if back:
            session.undo()
        else:
            session.redo()
        if session.work_id is work:  # Taking back one's own point loses nothing.
            self.owed -= before - marks_of(session.workspace)

    @rule(window=windows, conflict=conflicts)
    def save(self, window, conflict):
        self.conflict = conflict
        self.user(window).menu("File", "Save")

    @rule(window=windows, name=names)
    def save_as(self, window, name):
        self.name = name
        self.user(window).menu("File", "Save as…")

    @rule(window=windows, name=names, answer=changes)
    def open(self, window, name, answer):
        self.changes = answer
        self.user(window).window.files.open(self.path(name))

    @rule(window=windows, what=st.sampled_from(["new", "example", "paste"]), answer=changes)
    def start_something_else(self, window, what, answer):
        user, self.changes = self.user(window), answer
        if what == "new":
            user.menu("File", "New")
        elif what == "example":
            user.window.files.opener.load_example("blobs")
        else:
            QApplication.clipboard().setText("a\tb\ty\n1.5\t3\t0\n2.5\t1\t1\n4\t7\t0\n")
            user.menu("Edit", "Paste a table")

    @rule(window=windows, step=st.integers(0, 2))
    def enter_or_leave_a_lesson(self, window, step):
        user = self.user(window)
        guide = user.window.guide
        if guide.attempt and step:
            guide.leave()
        else:
            guide.open(find_lesson("2"), step)
            user.session.lock_points(False)

    @rule(window=windows)
    def add_to_the_draft(self, window):
        author = self.user(window).window.teaching.author
        author.capture()
        author.retype_step(structs.replace(author.step, title=str(self.new_mark())))

    @rule(window=windows, name=names_or_cancel, conflict=conflicts)
    def save_the_draft(self, window, name, conflict):
        window, self.name, self.conflict = self.user(window).window, name, conflict
        if drafted(window):
            window.files.saver.save(window.teaching.author.draft, choose_name=name is not None)

    @rule(window=windows, name=st.none() | names, answer=changes)
    def open_another_draft(self, window, name, answer):
        window, self.changes = self.user(window).window, answer
        author = window.teaching.author
        task = author.open(self.path(name, ".toml")) if name else author.start_afresh()
        window.files.tasks.start(None, task)

    @rule(window=windows, name=st.none() | names, answer=changes)
    def open_homework(self, window, name, answer):
        self.changes = answer
        self.user(window).window.files.open(self.path(name, ".handin") if name else ASSIGNMENT)

    @rule(window=windows)
    def answer_a_question(self, window):
        if not is_in_homework(self.user(window).window):
            self.open_homework(window, None, "save")
            self.let_things_happen(window)
        if is_in_homework(self.user(window).window):
            guide = self.user(window).window.guide
            guide.type_in(str(self.new_mark()))
            guide.submit()

    @rule(window=windows, student=st.integers(1, 2), name=names_or_cancel, conflict=conflicts)
    def hand_in(self, window, student, name, conflict):
        self.student, self.name, self.conflict = f"Student {student}", name, conflict
        if is_in_homework(self.user(window).window):
            self.user(window).menu("Lessons", "Hand in…")

    @rule(window=windows, oldest=st.booleans(), answer=changes)
    def restore(self, window, oldest, answer):
        self.changes = answer
        copies = sorted(free_copies(), key=lambda copy: sorted(marks_in(copy.path)))
        if copies:
            self.user(window).window.files.recovery_offer.restore(copies[0 if oldest else -1])

    @rule(window=windows)
    def begin_or_end_a_slow_export(self, window):
        if window in self.gates:
            self.gates.pop(window).open()
        else:
            self.exports.append(self.folder / f"export{len(self.exports)}.csv")
            self.gates[window] = slow_export(self.user(window), self.exports[-1])

    @precondition(lambda self: self.users)
    @rule(window=windows, answer=changes)
    def quit(self, window, answer):
        user, self.changes = self.user(window), answer
        if gate := self.gates.pop(window, None):
            QTimer.singleShot(0, gate.open)
        if user.window.close():
            self.users.pop(window).leave()

    @precondition(lambda self: self.users)
    @rule(window=windows)
    def crash_after_the_next_copy(self, window):
        user = self.user(window)
        let_copies_finish(user)
        if self.gates.pop(window, None):
            self.exports = [path for path in self.exports if path.exists()]
        self.users.pop(window).leave()

    def let_things_happen(self, window):
        files, gate = self.users[window].window.files, self.gates.get(window)
        QApplication.processEvents()
        if gate:
            wait_until(lambda: gate.reached.is_set() and not files.tasks.worker.busy)
        else:
            wait_until(lambda: not files.tasks.running)
        QApplication.processEvents()
        wait_until(lambda: not files.recovery.tasks.running)

    @invariant()
    def nothing_is_lost(self):
        for window in self.users:
            self.let_things_happen(window)
        found = set()
        for window, user in self.users.items():
            found |= marks_of(user.session.workspace) | drafted(user.window)
            if is_in_homework(user.window):
                found |= answered(user.window)
            if user.window.guide.attempt is None:
                self.hidden[window] = marks_of(user.session.workspace)
        for path in self.folder.rglob("*"):
            found |= marks_in(path) if path.suffix in SUFFIXES else set()
        for path in self.folder.glob("*.handin"):
            new, old = json.loads(path.read_bytes()), self.hand_ins.get(path)
            if new != old:
                assert path in self.agreed or new["name"] == old["name"]
                self.agreed.discard(path)
            self.hand_ins[path] = new
        assert self.owed <= found
        assert self.gates or all(path.exists() for path in self.exports)


def test_no_order_of_commands_loses_work(new_user):
    settings = hypothesis.settings(
        max_examples=int(os.environ.get("LOGITLAB_RUNS", 4)),
        stateful_step_count=40,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
    )
    seeded = hypothesis.seed(int(os.environ.get("LOGITLAB_SEED", 0)))
    run_state_machine_as_test(seeded(lambda: AnyOrder()), settings=settings)


@pytest.fixture
def do(new_user):
    machine = AnyOrder()

    def command(rule, /, window=0, **arguments):
        getattr(machine, rule)(window=window, **arguments)
        machine.nothing_is_lost()

    yield command
    machine.teardown()


@pytest.mark.parametrize("fault", ["never asks", "never compares"])
def test_the_oracle_notices_lost_work(do, monkeypatch, fault):
    do("draw", how_many=1)
    do("save_as", name="a")
    do("open", window=1, name="a", answer="cancel")
    do("draw", how_many=1)
    if fault == "never asks":
        monkeypatch.setattr(Document, "is_at_risk", False)
    else:
        do("save", conflict="cancel")
        monkeypatch.setattr(safe_writing, "last_change", lambda _: None)
    with pytest.raises(AssertionError):
        do("start_something_else", what="new", answer="cancel")
        do("save", window=1, conflict="cancel")


@pytest.mark.parametrize("work", ["add_to_the_draft", "answer_a_question"])
def test_the_oracle_notices_a_copy_that_is_never_refreshed(do, monkeypatch, work):
    monkeypatch.setattr(recovery.Recovery, "_is_copied", lambda self, each: each in self._held)
    do(work)
    do("start_something_else", what="new", answer="cancel")
    do(work)
    with pytest.raises(AssertionError):
        do("crash_after_the_next_copy")


def test_the_oracle_notices_a_hand_in_that_passes_to_another_student(do, monkeypatch):
    def rename_and_save(homework):
        homework.current.student = handing_in.ask_name()
        homework._files.saver.save(homework.current)

    monkeypatch.setattr(handing_in.Homework, "hand_in", rename_and_save)
    do("answer_a_question")
    do("hand_in", student=1, name="a", conflict="cancel")
    with pytest.raises(AssertionError):
        do("hand_in", student=2, name="b", conflict="cancel")
