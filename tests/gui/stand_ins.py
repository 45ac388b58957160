"""Stand-ins for the system's dialogs and for a slow disk, and a look at what is on that disk."""

import threading

from engine.files import saving
from engine.files.opening import open_saved
from gui.documents import prompts
from tests.gui.user import wait_until


class Dialogs:
    """Gives the answers that a test has set, and notes the questions."""

    def __init__(self, monkeypatch):
        self.path = None
        self.changes = "cancel"
        self.conflict = "cancel"
        self.asked = []
        self.proposed = None
        monkeypatch.setattr(prompts, "file_to_write", self.file_to_write)
        monkeypatch.setattr(prompts, "file_to_open", self.file_to_open)
        monkeypatch.setattr(prompts, "save_changes", self.save_changes)
        monkeypatch.setattr(prompts, "changed_on_disk", self.changed_on_disk)

    def file_to_write(self, _window, _title, proposed, _kinds):
        self.proposed = proposed
        return self.path

    def file_to_open(self, _window, folder, tables_only):
        self.proposed = folder
        return self.path

    def save_changes(self, _window, _name):
        self.asked.append("changes")
        return self.changes

    def changed_on_disk(self, _window, _name):
        self.asked.append("conflict")
        return self.conflict

    def use(self, user, path, *titles):
        """A command of the File menu, with this path for its dialog."""
        self.path = path
        user.menu("File", *titles)
        user.settle()
        return path


class Gate:
    """Holds up a job until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def open(self):
        self.opened.set()

    def hold(self, progress):
        self.reached.set()
        while not self.opened.wait(0.002):
            progress(0.5)


def slow_export(user, path):
    """Puts a write on the queue that lasts until its gate is opened."""
    gate = Gate()

    def task():
        yield gate.hold
        yield lambda _: path.write_text("exported")

    user.window.files.tasks.write("Exporting…", task())
    return gate


def slow_saves(monkeypatch):
    gate, real_save = Gate(), saving.save

    def save(workspace, path, progress):
        gate.hold(progress)
        real_save(workspace, path, progress)

    monkeypatch.setattr(saving, "save", save)
    return gate


def let_copies_finish(user):
    recovery = user.window.files.recovery
    recovery.update()
    wait_until(lambda: not recovery.tasks.running)


def points_in(path):
    return len(open_saved(path).run.problem.points)


def copied_point_counts(user_folder):
    return sorted(map(points_in, user_folder.glob("unsaved/*.logitlab")))
