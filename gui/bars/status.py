"""The state in plain words, and advice with its fix."""

from PySide6.QtWidgets import QWidget

from engine.advice import Advice
from engine.messages import tr
from engine.wording.names import class_name
from gui.bars.message import STRIP_HEIGHT, Message
from gui.look import theme
from gui.look.icons import icon
from gui.state.session import Session
from gui.widgets.basic import button, holder, label, row, set_tone


def describe_state(session: Session) -> str:
    problem, run, stop_at = session.problem, session.run, session.stop_at
    counts = problem.split.class_counts
    if not any(counts):
        if len(counts) > 2:
            return tr("Add points of each class, or pick an example.")
        return tr("Add points of both classes, or pick an example.")
    if not problem.split.trainable:
        is_chosen = not counts[session.pointer.chosen_class]
        missing = session.pointer.class_for(is_other=not is_chosen)
        how = (
            tr("Click to add points of {name}.")
            if is_chosen
            else tr("Right-click to add points of {name}.")
        )
        return how.format(name=class_name(problem.dataset.names, missing))
    if session.cursor is not None:
        return tr("Looking back. Play or an edit goes on from here.")
    if session.playing and session.racing:
        return tr("Racing…")
    if run.ending == "diverged":
        return tr("Stopped.")
    if session.goal:
        return tr("Training to step {step:,}…").format(step=session.goal)
    if run.ending == "converged":
        return (
            tr("Converged. Change anything and it goes on.")
            if session.playing
            else tr("Converged.")
        )
    if session.playing:
        return tr("No cost is left.") if run.ending and stop_at is None else tr("Training…")
    if run.step and run.step == stop_at:
        return tr("Stopped at the chosen step.")
    return tr("Paused.") if run.step else tr("Ready. Press Play.")


class StatusLine(QWidget):
    """Always the same height, so that advice never moves the plots."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.shows_advice = True
        self.instruction = ""  # stands in for the state of training, while that cannot start
        self.state, self._icon, self.advice = label(bold=True), label(), Message()
        self.fix = button("", self._follow, small=True)
        inside = row(self._icon, self.advice, self.advice.more, self.fix, margins=(8, 0, 3, 0))
        inside.setStretch(1, 1)
        self._note = holder(inside, "note")
        self._row = row(self.state, self._note, None, spacing=12)
        self._row.setStretch(1, 1000)
        self.setLayout(self._row)
        self._has_notices = False
        self.setFixedHeight(theme.current().px(STRIP_HEIGHT))
        self._note.hide()

    def take_in(self, notice_bar: QWidget) -> None:
        self._has_notices = True
        self._row.addWidget(notice_bar)

    def show_state(self, shown: bool) -> None:
        self.state.setVisible(shown)
        self.setVisible(shown or self._has_notices)

    def refresh(self) -> None:
        self.state.setText(self.instruction or describe_state(self._session))
        advice = self._session.advice if self.shows_advice and not self.state.isHidden() else None
        self._note.setVisible(advice is not None)
        if advice and (advice.text, advice.fix_label) != (self.advice.text(), self.fix.text()):
            self._show(advice)

    def _show(self, advice: Advice) -> None:
        look = theme.current()
        set_tone(self._note, advice.tone)
        set_tone(self.advice, advice.tone)
        picture = (
            icon("check", look.success)
            if advice.tone == "success"
            else icon("warning", look.warning)
        )
        self._icon.setPixmap(picture.pixmap(look.px(18)))
        self.advice.setText(advice.text)
        self.fix.setText(advice.fix_label)
        self.fix.setAccessibleName(advice.fix_label)
        self.fix.setVisible(bool(advice.fix_label))

    def _follow(self) -> None:
        if self._session.advice:
            self._session.follow(self._session.advice)
