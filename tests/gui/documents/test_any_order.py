"""A state machine for the rule that no work is dropped or overwritten unasked and uncopied.

Every point that it draws has a place of its own. The oracle knows nothing of the app's
bookkeeping: each such point must be on screen, in a file or in a kept copy, unless the user gave
it up in answer to a question. Nothing depends on the clock: writes are slow only while a gate is
shut, and copies are made when the machine says. So a seed replays, and a failure shrinks.

LOGITLAB_RUNS sets how many runs it makes, and LOGITLAB_SEED which.
"""

import os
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
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.files.opening import open_saved
from engine.lessons import find_lesson
from gui.documents import prompts, recovery, safe_writing
from gui.documents.document import Document
from gui.documents.recovery_copies import free_copies
from tests.gui.stand_ins import let_copies_finish, slow_export
from tests.gui.user import User, wait_until

FIRST_MARK = 1_000_000
windows = st.sampled_from([0, 0, 0, 1])
names = st.sampled_from(["a", "a", "b"])
changes = st.sampled_from(["save", "save", "discard", "cancel"])
conflicts = st.sampled_from(["rename", "replace", "cancel"])


def marks_of(workspace):
    x = workspace.run.problem.points.x[0]
    return set(x[x >= FIRST_MARK].tolist())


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
        self.users = {}
        self.gates = {}
        self.hidden = {}  # by window: the marks that a lesson has put aside
        self.owed = set()  # the marks that must not be lost
        self.exports = []
        self.drawn = 0
        self.fresh_names = 0
        self.name, self.changes, self.conflict = None, "cancel", "cancel"

    def teardown(self):
        for user in self.users.values():
            user.leave()
        self.patch.undo()
        shutil.rmtree(self.folder)

    def user(self, window):
        if window not in self.users:
            self.users[window] = User()
        return self.users[window]

    def path(self, name):
        return self.folder / f"{name}.logitlab"

    def answer_changes(self, parent, _name):
        if self.changes == "discard":
            window = next(key for key, user in self.users.items() if user.window is parent)
            in_lesson = parent.guide.attempt is not None
            self.owed -= self.hidden[window] if in_lesson else marks_of(parent.session.workspace)
        return self.changes

    def answer_conflict(self, _parent, name):
        if self.conflict == "replace":
            self.give_up(self.folder / name)
        return self.conflict

    def answer_name(self, *_):
        name, self.name = self.name, None
        if name is None:
            self.fresh_names += 1
            name = f"fresh{self.fresh_names}"
        self.give_up(self.path(name))  # The system's dialog asks before it replaces a file.
        return self.path(name)

    def give_up(self, path):
        if path.exists():
            self.owed -= marks_of(open_saved(path))

    @rule(window=windows, how_many=st.integers(1, 2))
    def draw(self, window, how_many):
        session = self.user(window).session
        for _ in range(0 if session.points_locked else how_many):
            self.drawn += 1
            problem = session.problem
            place = np.full((len(problem.points.x), 1), float(FIRST_MARK + self.drawn))
            session.edit_points(problem.with_added(place, self.drawn % 2 == 0))
            self.owed.add(FIRST_MARK + self.drawn)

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
        if guide.attempt is None:
            self.hidden[window] = marks_of(user.session.workspace)
        if guide.attempt and step:
            guide.leave()
        else:
            guide.open(find_lesson("2"), step)
            user.session.lock_points(False)

    @rule(window=windows, oldest=st.booleans(), answer=changes)
    def restore(self, window, oldest, answer):
        self.changes = answer
        copies = sorted(free_copies(), key=lambda copy: sorted(marks_of(open_saved(copy.path))))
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
        for user in self.users.values():
            found |= marks_of(user.session.workspace)
        for path in self.folder.rglob("*.logitlab"):
            found |= marks_of(open_saved(path))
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


@pytest.mark.parametrize("fault", ["never asks", "never compares"])
def test_the_oracle_notices_lost_work(new_user, monkeypatch, fault):
    machine = AnyOrder()

    def do(command, **arguments):
        command(**arguments)
        machine.nothing_is_lost()

    try:
        do(machine.draw, window=0, how_many=1)
        do(machine.save_as, window=0, name="a")
        do(machine.open, window=1, name="a", answer="cancel")
        do(machine.draw, window=0, how_many=1)
        if fault == "never asks":
            monkeypatch.setattr(Document, "is_at_risk", False)
        else:
            do(machine.save, window=0, conflict="cancel")
            monkeypatch.setattr(safe_writing, "last_change", lambda _: None)
        with pytest.raises(AssertionError):
            do(machine.start_something_else, window=0, what="new", answer="cancel")
            do(machine.save, window=1, conflict="cancel")
    finally:
        machine.teardown()
