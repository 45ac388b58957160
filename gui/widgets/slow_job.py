"""Progress and Stop for background work, which show only once it has proved slow."""

from typing import Any

from PySide6.QtWidgets import QProgressBar, QWidget

from engine.messages import tr
from gui.state.background import Background
from gui.widgets.basic import Stretched, button, label, row


class SlowJob(QWidget):
    def __init__(self, job: Background[Any], doing: str) -> None:
        super().__init__()
        self._job, self._doing = job, doing
        self.title = label(doing, "muted")
        self.bar = QProgressBar(textVisible=False)
        self.stop = button(tr("Stop"), job.stop, small=True)
        self.again = button(tr("Start again"), job.resume, small=True)
        parts = self.title, Stretched(self.bar, 100), None, self.stop, self.again
        self.setLayout(row(*parts, margins=(8, 0, 6, 2)))
        self.hide()

    def refresh(self) -> None:
        share, is_stopped = self._job.slow_progress(), self._job.is_stopped
        self.setVisible(share is not None or is_stopped)
        self.title.setText(tr("Stopped.") if is_stopped else self._doing)
        self.again.setVisible(is_stopped)
        self.stop.setVisible(not is_stopped)
        self.bar.setVisible(not is_stopped)
        # A solver cannot tell how far it has come, and then the bar only shows that it is busy.
        self.bar.setMaximum(100 if share else 0)
        self.bar.setValue(round(100 * (share or 0)))
