"""A user who never asks for a frame, so that a window which fails to draw one is caught."""

import math
from functools import partial

from PySide6.QtWidgets import QApplication

from gui.state.analyses import Analyses
from tests.gui.user import User, wait_until

NEVER_MS = 10**9


def stop_the_clocks(patch):
    """Nothing then depends on time: analyses are done at once, and training is dealt out."""
    for name, value in {
        "state.driver.Analyses": partial(Analyses, threaded=False),
        "state.pace.FRAME": 0.001,
        "state.pace.FrameClock.turn_deadline": lambda *_: math.inf,
        "notices.BRIEF_MS": NEVER_MS,
        "documents.recovery.INTERVAL_MS": NEVER_MS,
        "panels.data.input.editing.SPRAY_MS": NEVER_MS,
        "panels.code.runner.MOST_STEPS": 20,  # Each of the child's runs is waited for.
        "lessons.player.panel.SECONDS_BETWEEN_NUMBERS": 0,
        "lessons.player.demonstration.GLIDE_MS": 0,
    }.items():
        patch.setattr(f"gui.{name}", value)


class Allowance:
    """Takes the place of `Pace`."""

    def __init__(self):
        self.grant(0)

    def grant(self, steps):
        self._steps, self.is_spent = steps, False

    def start(self, _now):
        pass

    def take(self, _rate, _now):
        steps, self._steps, self.is_spent = self._steps, 0, not self._steps
        return steps


class Watcher(User):
    def __init__(self, is_steady, faults):
        super().__init__()
        self.faults, self.shown, self.is_behind = faults, self.session.snapshot, False
        self.allowance = Allowance() if is_steady else None
        if self.allowance:
            self.window.driver._pace = self.allowance
        self.session.changed.connect(self.note_change)
        self.window.driver.frame.connect(self.note_frame)

    def note_change(self):
        self.is_behind = True

    def note_frame(self):
        self.shown, self.is_behind = self.session.snapshot, False

    def frame(self, steps=1):
        """With the clocks stopped, a run that is playing makes so many steps."""
        QApplication.processEvents()
        wait_until(lambda: self.faults or self.is_up_to_date())
        if self.allowance and self.window.driver.training:
            self.allowance.grant(steps)
            # They come in one turn, and one of Newton's on the digits can take half a second.
            wait_until(lambda: self.faults or self.has_trained(), seconds=30 + steps)
            self.allowance.grant(0)

    def has_trained(self):
        return (self.allowance.is_spent or not self.window.driver.training) and self.is_up_to_date()

    def is_up_to_date(self):
        session, driver = self.session, self.window.driver
        if self.is_behind or self.shown.step < 0 or self.shown.problem != session.problem:
            return False
        if self.allowance:
            is_working = driver._job or driver._dirty or session.single_steps
            return not is_working and self.shown.step == session.step
        return driver.training or self.shown.step == session.step
