"""How three or more classes are told apart."""

from functools import partial

from engine.messages import tr
from engine.problem.choosing import with_choices
from engine.wording.names import multiclass_titles
from gui.settings.section import Section
from gui.settings.term_changes import TermChanges
from gui.state.session import Session
from gui.widgets.basic import Choices, label


class ClassesSection(Section):
    def __init__(self, session: Session, changes: TermChanges) -> None:
        super().__init__(session)
        tip = tr(
            "Softmax shares one probability among the classes. One against the rest trains a "
            "two-class model for each, so a place can be claimed by none, or by two."
        )
        self.multiclass = Choices(
            tr("Classes"),
            multiclass_titles(),
            lambda name: changes.make(partial(with_choices, multiclass=name)),
            tip,
        )
        self.title = label(tr("Classes"), bold=True)
        self.add("multiclass", self.title, self.multiclass)

    @property
    def applies(self) -> bool:
        return self.session.problem.class_count > 2

    def refresh(self) -> None:
        self.multiclass.show_value(self.session.problem.settings.multiclass)
