"""Scrubbing through a run."""

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.actions.session_actions import Actions
from gui.state.session import Session
from gui.widgets.basic import label, row, tool_button
from gui.widgets.number_field import NumberField
from gui.widgets.slider import Slider


class Timeline(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.slider = Slider(
            tr("Timeline"), self._scrub, tr("Drag to revisit any step. Diamonds mark edits.")
        )
        self.field = NumberField(
            tr("Current step"),
            self._go_to,
            tr("Type a step to go back to it, or to train up to it"),
            whole=True,
            width=96,
        )
        back, forward = (tool_button(each, small=True) for each in (actions.back, actions.step))
        layout = row(
            back, forward, self.slider, 6, label(tr("step"), "muted"), self.field, spacing=4
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        session, last = self._session, self._session.run.step
        self.slider.setEnabled(last > 0)
        self.slider.show_share(session.step / last if last else 0)
        self.slider.show_diamonds([step / last for step in session.run.edit_steps(last / 120)])
        self.field.show_text(f"{session.step:,}")

    def _go_to(self, step: float) -> None:
        may_train = self._actions.play.isEnabled()  # A lesson may be waiting for a prediction.
        (self._session.go_to if may_train else self._session.seek)(int(step))

    def _scrub(self, share: float, gesture: object) -> None:
        session = self._session
        step = round(share * session.run.step)
        if gesture is None and step == session.step:
            # On a short run, a key press moves the handle by less than a step.
            step += 1 if share * session.run.step > step else -1
        session.seek(step)
