"""The lesson's place in the workbench: its panel, with the step's settings beneath."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QScrollArea

from engine.lessons.judging.attempt import Attempt
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from gui.layout.workbench import Workbench
from gui.lessons.player.panel import LessonPanel
from gui.lessons.player.requests import Requests
from gui.look import theme
from gui.widgets.basic import column, holder

WIDTH = 404
WIDTH_WITH_CODE = 620
# While a prediction is asked for, the rest would invite trying it first.
CONTROLS_WHILE_PREDICTING = {"play", "tools", "examples", "cost"}
# Of the column's height. Past it the settings scroll.
SETTINGS_SHARE = 0.4


class Dock(QObject):
    """Side by side, the panel and the settings would leave a laptop too little room for plots."""

    def __init__(self, bench: Workbench, guide: Requests) -> None:
        super().__init__(bench)
        self._bench, sidebar = bench, bench.sidebar
        self._home = bench.middle.indexOf(sidebar), sidebar.maximumWidth()
        self._sidebar_limits = sidebar.minimumHeight(), sidebar.maximumHeight()
        scroll = sidebar.findChild(QScrollArea)
        self._settings = (scroll and scroll.widget()) or sidebar
        self._width = 0
        self._arrangement: object = None
        self.panel = LessonPanel(guide)
        self._column = holder(column(self.panel, sidebar))
        bench.middle.addWidget(self._column)
        for watched in (self._settings, self._column):
            watched.installEventFilter(self)

    def show_step(self, attempt: Attempt) -> None:
        has_code = any(step.code for step in attempt.lesson.steps)
        width = WIDTH_WITH_CODE if has_code and not attempt.task.code else WIDTH
        # On a projector it grows half as much as the type, since the plots need the room too.
        self._width = (width + theme.current().px(width)) // 2
        controls: frozenset[str] = attempt.step.controls
        if attempt.is_predicting:
            controls &= CONTROLS_WHILE_PREDICTING
        self._bench.show_only(controls)
        self._allow_training("play" in controls and not attempt.is_predicting)
        asking = tr("Choose a prediction first.")
        self._bench.status.instruction = asking if attempt.is_predicting else ""
        self._arrange()
        self.panel.show_step(attempt)

    def refresh(self, snapshot: Snapshot, training: bool, in_motion: bool) -> None:
        self._arrange()
        if self.panel.isVisibleTo(self._bench):
            self.panel.refresh(snapshot, training, in_motion)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The settings get the height that they need, whenever that changes."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            room = round(self._column.height() * SETTINGS_SHARE)
            height = min(self._settings.sizeHint().height() + 6, room)
            self._bench.sidebar.setMinimumHeight(height)
            self._bench.sidebar.setMaximumHeight(
                self._sidebar_limits[1] if self.panel.isHidden() else height
            )
        return False

    def take_down(self) -> None:
        for watched in (self._settings, self._column):
            watched.removeEventFilter(self)
        bench, (place, width) = self._bench, self._home
        bench.middle.insertWidget(place, bench.sidebar)
        bench.sidebar.setFixedWidth(width)
        bench.sidebar.setMinimumHeight(self._sidebar_limits[0])
        bench.sidebar.setMaximumHeight(self._sidebar_limits[1])
        bench.show_only(None)
        bench.status.instruction = ""
        self._allow_training(True)
        self._column.hide()
        self._column.deleteLater()
        self.deleteLater()

    def _arrange(self) -> None:
        """Without the text, the settings have their usual width."""
        bench, has_text = self._bench, self._bench.shows_lesson_text
        is_shown = bench.enlarged is None and (has_text or bench.has_settings)
        arrangement = (is_shown, has_text, self._width)
        if arrangement != self._arrangement:
            self._arrangement = arrangement
            self._column.setVisible(is_shown)
            self.panel.setVisible(has_text)
            for widget in (self._column, bench.sidebar):
                widget.setFixedWidth(self._width if has_text else self._home[1])

    def _allow_training(self, allowed: bool) -> None:
        """Without its buttons on show, a stray key would start what nothing seems to stop."""
        commands = self._bench.commands
        for action in (commands.play, commands.step, commands.reset, commands.races.menuAction()):
            action.setEnabled(allowed)
