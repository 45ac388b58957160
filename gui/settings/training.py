"""How it is fitted: the optimiser, its batches, and when to stop."""

from engine.messages import tr
from engine.wording.names import optimizer_titles
from gui.notices import telling_refusals
from gui.settings.section import Section, titled
from gui.state.session import Session
from gui.widgets.basic import Choices
from gui.widgets.number_field import NumberField


class OptimizerSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.optimizer = Choices(
            tr("Method"), optimizer_titles(), self._choose, tr("The rule for each step")
        )
        self.batch = NumberField(
            tr("Batch size"),
            lambda size: session.change(batch=size),
            tr("How many points each step looks at. They are reshuffled every epoch."),
            whole=True,
            blank=(tr("all"), lambda: session.change(batch=0)),
        )
        self.stop_at = NumberField(
            tr("Stop at step"),
            lambda step: session.set_view(stop_at=step),
            tr("Pause after exactly this many steps"),
            whole=True,
            blank=(tr("never"), lambda: session.set_view(stop_at=None)),
        )
        self.add("optimizer", titled(self.optimizer, stretch=True))
        self.add("batch", titled(self.batch))
        self.add("stop", titled(self.stop_at))

    def refresh(self) -> None:
        settings, stop_at = self.session.problem.settings, self.session.view.pace.stop_at
        self.optimizer.show_value(settings.optimizer)
        self.batch.show_text(f"{settings.batch:,}" if settings.batch else "")
        self.parts["batch"].setEnabled(settings.first_order)
        self.stop_at.show_text("" if stop_at is None else f"{stop_at:,}")

    def _choose(self, name: str) -> None:
        with telling_refusals(self):
            self.session.change(optimizer=name)
        self.refresh()
