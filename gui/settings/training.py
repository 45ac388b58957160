"""How it is fitted: the optimiser, its batches, when to stop, and what is held out."""

from engine.limits import MAX_HOLDOUT
from engine.messages import InputError, tr
from engine.wording import optimizer_titles, short
from gui.settings.section import Section, titled
from gui.state.session import Session
from gui.widgets.basic import Choices
from gui.widgets.number_field import NumberField
from gui.widgets.slider import Slider


class OptimizerSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.optimizer = Choices(
            tr("Method"),
            optimizer_titles(),
            lambda name: session.change(optimizer=name),
            tr("The rule for each step"),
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


class HoldoutSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        name = tr("Share (%)")
        tip = tr("These points are drawn hollow and never trained on, so they show overfitting.")
        self.share = NumberField(name, self._type_share, tip)
        self.slider = Slider(
            name, lambda share, gesture: session.change(gesture, holdout=round(share / 2, 2)), tip
        )
        self.seed = NumberField(
            tr("Seed"),
            lambda seed: session.change(seed=seed),
            tr("Decides the hold-out set and the order of mini-batches"),
            whole=True,
        )
        self.add("holdout", titled(self.share), self.slider)
        self.add("seed", titled(self.seed))

    def refresh(self) -> None:
        settings = self.session.problem.settings
        self.share.show_text(short(100 * settings.holdout))
        self.slider.show_share(2 * settings.holdout)
        self.seed.show_text(str(settings.seed))
        self.parts["seed"].setEnabled(
            bool(settings.holdout or (settings.batch and settings.first_order))
        )

    def _type_share(self, percent: float) -> None:
        if not 0 <= percent <= 100 * MAX_HOLDOUT:
            raise InputError(
                tr("The share must be from 0 to {most:g}%.").format(most=100 * MAX_HOLDOUT)
            )
        self.session.change(holdout=percent / 100)
