"""The settings, with the advanced ones folded away."""

from collections.abc import Collection

from PySide6.QtWidgets import QSizePolicy, QToolButton

from engine.messages import tr
from gui.actions.session_actions import Actions
from gui.look import theme
from gui.settings.classes import ClassesSection
from gui.settings.features import FeaturesSection
from gui.settings.holdout import HoldoutSection
from gui.settings.model import ModelSection
from gui.settings.rate import RateSection
from gui.settings.runs import RunsSection
from gui.settings.section import Section
from gui.settings.term_changes import TermChanges
from gui.settings.training import OptimizerSection
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import Frame, column, fold_button, holder, scroll_area


class Sidebar(Frame):
    def __init__(self, session: Session, analyses: Analyses, actions: Actions) -> None:
        super().__init__("card")
        self._session = session
        self._only: Collection[str] | None = None
        self.changes = TermChanges(session, analyses)
        self.rate, self.model = RateSection(session), ModelSection(session, self.changes)
        self.optimizer = OptimizerSection(session)
        self.holdout = HoldoutSection(session, analyses, self.changes)
        self.features = FeaturesSection(session, self.changes)
        self.classes = ClassesSection(session, self.changes)
        self._plain = [self.rate, self.classes, self.features]
        self.runs = RunsSection(session, actions)
        self.folds: dict[str, tuple[QToolButton, Section]] = {
            "model": (self._fold(tr("Model")), self.model),
            "optimizer": (self._fold(tr("Optimiser")), self.optimizer),
            "holdout": (self._fold(tr("Hold-out set")), self.holdout),
            "runs": (self._fold(tr("Compare runs")), self.runs),
        }
        self.sections = [*self._plain, *(section for _, section in self.folds.values())]
        folds = (widget for fold in self.folds.values() for widget in fold)
        contents = holder(column(*self._plain, *folds, None, margins=(10, 8, 10, 8)), "scrolled")
        scroll = scroll_area(contents, sideways=False)
        self.setLayout(column(scroll, self.changes, margins=(0, 2, 1, 2)))
        self.setFixedWidth(theme.current().px(244))
        self.show_only(None)

    @property
    def unfolded(self) -> list[str]:
        return [name for name, (header, _) in self.folds.items() if header.isChecked()]

    def unfold(self, names: Collection[str]) -> None:
        for name, (header, _) in self.folds.items():
            header.setChecked(name in names)

    def show_only(self, names: Collection[str] | None) -> None:
        """These rows alone, without folds; or with None, everything."""
        self._only = names
        for section in self.sections:
            for name, part in section.parts.items():
                part.setHidden(names is not None and name not in names)
        self._show_sections()

    @property
    def is_empty(self) -> bool:
        return all(section.isHidden() for section in self.sections) and self._only is not None

    def refresh(self) -> None:
        self._show_plain_sections()
        for section in self.sections:
            if not section.isHidden():
                section.refresh()

    def _fold(self, title: str) -> QToolButton:
        header = fold_button(title)
        header.setToolTip("")
        header.setFont(theme.font(bold=True))
        header.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        header.toggled.connect(self._show_sections)
        return header

    def _show_plain_sections(self) -> None:
        """Those without a fold."""
        for section in self._plain:
            is_wanted = self._only is None or not section.parts.keys().isdisjoint(self._only)
            section.setVisible(is_wanted and section.applies)

    def _show_sections(self) -> None:
        only = self._only
        self._show_plain_sections()
        for header, section in self.folds.values():
            header.setHidden(only is not None)
            section.setHidden(
                not header.isChecked() if only is None else section.parts.keys().isdisjoint(only)
            )
        self._session.request_frame()
